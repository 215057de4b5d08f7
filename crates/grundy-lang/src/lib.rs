//! The language of Grundy, and its readers of files.

mod error;

pub use error::{Error, Place};
