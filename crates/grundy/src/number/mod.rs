//! The numbers that values are made of.

mod dyadic;
mod nimber;

pub(crate) use dyadic::Dyadic;
pub use nimber::Nimber;
