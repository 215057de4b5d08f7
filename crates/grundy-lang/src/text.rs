//! Text that is cut to fit in a message.

use std::fmt::{self, Display, Write};

const MOST_BYTES: usize = 60;

struct Cut(String);

impl Write for Cut {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = MOST_BYTES.saturating_sub(self.0.len());
        self.0.push_str(&text[..text.floor_char_boundary(room)]);
        if text.len() <= room { Ok(()) } else { Err(fmt::Error) }
    }
}

/// The beginning of `item`. No more than that is formatted.
pub(crate) fn brief(item: impl Display) -> String {
    let mut out = Cut(String::new());
    if write!(out, "{item}").is_ok() { out.0 } else { out.0 + "..." }
}
