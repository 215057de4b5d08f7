//! The language of Grundy, and its readers of files.
//!
//! A [`Session`] turns programs into positions and answers, and keeps the names that they define.
//!
//! ```
//! use grundy_lang::{Session, Source};
//!
//! let mut session = Session::default();
//! let position = session.position(&Source::new("a = [2, 5]; nim(a) + *1"))?;
//! assert_eq!(session.engine().value(&position)?.to_string(), "*6");
//! # Ok::<(), grundy_lang::Error>(())
//! ```

mod batch;
mod error;
mod eval;
mod read;
mod session;
mod source;
mod stack;
mod syntax;
mod text;

pub use batch::Batch;
pub use error::{Error, Place};
pub use eval::{Answer, Content, FUNCTIONS, Function};
pub use session::Session;
#[doc(hidden)]
pub use session::replies::Reply;
pub use session::script::Script;
pub use session::table::{Axis, Cell, Pattern, Table};
pub use source::Source;
#[doc(hidden)]
pub use text::inert;
