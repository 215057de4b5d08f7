//! Games in which one rule is applied to heaps: their Grundy sequences, and proofs of periods.

mod octal;
mod values;
