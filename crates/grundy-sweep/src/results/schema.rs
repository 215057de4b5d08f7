//! The database of a sweep, as `docs/sweeps.md` describes it.

use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::cell::{exact_float, of_float};
use crate::definition::Definition;

/// "GRND".
const APPLICATION: i32 = 0x4752_4e44;
const VERSION: i32 = 1;

/// Why a database cannot be used, to follow its name.
pub(super) struct Fault(pub(super) String);

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self(error.to_string())
    }
}

/// With no path, the database is a temporary file of SQLite's own.
pub(super) fn connect(path: Option<&Path>, may_create: bool) -> Result<Connection, Fault> {
    let create = if may_create { OpenFlags::SQLITE_OPEN_CREATE } else { OpenFlags::empty() };
    // A relative name could be one of SQLite's special ones, such as `:memory:` or `file:`.
    let path = path.map(|path| Path::new(".").join(path)).unwrap_or_default();
    let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | create)?;
    database.busy_timeout(Duration::from_secs(60))?;
    database.pragma_update(None, "trusted_schema", false)?;
    Ok(database)
}

/// The sweep that a database holds; `None` if the database is empty.
pub(super) fn definition(database: &Connection) -> Result<Option<Definition>, Fault> {
    let pragma = |name| database.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let tables: i64 =
        database.query_row("SELECT count(*) FROM sqlite_schema", [], |row| row.get(0))?;
    match (pragma("application_id")?, pragma("user_version")?) {
        (0, 0) if tables == 0 => return Ok(None),
        (APPLICATION, VERSION) => {}
        (APPLICATION, version) => {
            return Err(Fault(format!(
                "it has format version {version}, and this Grundy reads version {VERSION}"
            )));
        }
        _ => return Err(Fault("it is a database, but not of a sweep".into())),
    }
    let text: String = database.query_row("SELECT definition FROM sweep", [], |row| row.get(0))?;
    let definition: Definition = serde_json::from_str(&text)
        .map_err(|error| Fault(format!("its definition is damaged: {error}")))?;
    definition.fault().map_or(Ok(Some(definition)), |fault| Err(Fault(fault.into())))
}

/// Makes a database that has no shards that of this sweep, and refuses one that has another's.
pub(super) fn adopt(database: &mut Connection, wanted: &Definition) -> Result<(), Fault> {
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if let Some(own) = definition(&transaction)? {
        let Some(what) = own.difference(wanted) else { return Ok(()) };
        if transaction.prepare("SELECT 1 FROM shards")?.exists([])? {
            return Err(Fault(format!("it holds another sweep, which differs in its {what}")));
        }
        transaction.execute_batch(
            "DROP VIEW histograms; DROP TABLE counts; DROP TABLE positions;
             DROP TABLE shards; DROP TABLE jobs; DROP TABLE sweep;",
        )?;
    }
    let columns = wanted.columns.iter().format_with("", |column, f| {
        let kind = if column.expression == "g" { " TEXT" } else { "" };
        f(&format_args!(", \"{}\"{kind}", column.name.replace('"', "\"\"")))
    });
    transaction.execute_batch(&format!(
        "PRAGMA application_id = {APPLICATION};
         PRAGMA user_version = {VERSION};
         CREATE TABLE sweep (definition TEXT NOT NULL);
         CREATE TABLE jobs (job INTEGER NOT NULL, jobs INTEGER NOT NULL, PRIMARY KEY (job, jobs));
         CREATE TABLE shards (shard INTEGER PRIMARY KEY, positions INTEGER NOT NULL, matches INTEGER NOT NULL);
         CREATE TABLE positions (number INTEGER PRIMARY KEY, position TEXT NOT NULL{columns});
         CREATE TABLE counts (shard INTEGER NOT NULL, histogram TEXT NOT NULL, value NOT NULL, count INTEGER NOT NULL);
         CREATE INDEX counts_by_shard ON counts (shard);
         CREATE VIEW histograms AS
             SELECT histogram, value, sum(count) AS count FROM counts GROUP BY histogram, value;"
    ))?;
    let text = serde_json::to_string(wanted).map_err(|error| Fault(error.to_string()))?;
    transaction.execute("INSERT INTO sweep VALUES (?)", [text])?;
    Ok(transaction.commit()?)
}

/// A cell as it is stored: as a number if SQLite holds that exactly.
pub(super) fn stored(text: &str, expression: &str) -> Value {
    let whole = text.parse().ok().filter(|whole: &i64| whole.to_string() == text);
    let number = whole.map(Value::Integer).or_else(|| exact_float(text).map(Value::Real));
    number.filter(|_| expression != "g").unwrap_or_else(|| Value::Text(text.into()))
}

pub(super) fn text_of(stored: ValueRef<'_>) -> String {
    match stored {
        ValueRef::Integer(whole) => whole.to_string(),
        ValueRef::Real(float) => of_float(float),
        ValueRef::Text(text) | ValueRef::Blob(text) => String::from_utf8_lossy(text).into(),
        ValueRef::Null => String::new(),
    }
}
