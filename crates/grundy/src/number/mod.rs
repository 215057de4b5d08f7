//! The numbers that values are made of.

mod dyadic;
mod field;
mod nimber;

pub(crate) use dyadic::Dyadic;
pub use nimber::Nimber;
