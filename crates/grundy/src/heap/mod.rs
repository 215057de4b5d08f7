//! Games in which one rule is applied to heaps: their Grundy sequences, and proofs of periods.

mod octal;
mod period;
mod rule;
mod sequence;
mod source;
mod values;

pub use octal::Rare;
pub use period::Period;
pub use rule::HeapRule;
pub use sequence::{Sequence, Summary};
