//! The language of Grundy, and its readers of files.

mod error;
#[allow(dead_code, unused_imports, unreachable_pub)]
mod read;

pub use error::{Error, Place};
