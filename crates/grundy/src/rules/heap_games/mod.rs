//! A heap rule, applied to heaps.

mod entries;

pub(super) use entries::*;
