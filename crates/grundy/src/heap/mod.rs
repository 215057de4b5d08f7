//! Games in which one rule is applied to heaps: their Grundy sequences, and proofs of periods.

mod counting;
mod octal;
mod period;
mod rule;
mod sequence;
mod source;
mod table;
mod values;

pub use octal::Rare;
pub use period::Period;
pub(crate) use period::Theorem;
pub use rule::HeapRule;
pub(crate) use rule::Law;
pub use sequence::{Sequence, Summary};
pub(crate) use table::Table;
