//! The values of games whose moves leave at most two heaps.

use super::values::Values;
use crate::budget::{Budget, Stop};

/// Extends the values of one octal game.
pub(crate) struct Octal {
    digits: Vec<u8>,
    unequal: bool,
}

impl Octal {
    /// Digit k, from 0 to 7, is about taking k tokens; digit 0 is 0 or 4. If `unequal`, a move may
    /// not leave two equal heaps.
    pub(crate) fn new(digits: &[u8], unequal: bool) -> Self {
        Self { digits: digits.into(), unequal }
    }

    /// Extends `values`, which are this game's, until there are `count`. If it stops early, all
    /// that are there are right.
    pub(crate) fn extend(
        &mut self,
        values: &mut Values,
        count: usize,
        _threads: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        for n in values.len()..count {
            budget.spend(n)?;
            let mut seen = vec![false; 1 << 14];
            for (k, digit) in self.digits.iter().enumerate().take(n + 1) {
                seen[0] |= digit & 1 != 0 && k == n;
                if digit & 2 != 0 && k < n {
                    seen[values.get(n - k) as usize] = true;
                }
                for a in (1..=(n - k) / 2).take_while(|_| digit & 4 != 0) {
                    if !self.unequal || 2 * a != n - k {
                        seen[(values.get(a) ^ values.get(n - k - a)) as usize] = true;
                    }
                }
            }
            values.push(seen.iter().take_while(|&&seen| seen).count() as u64, budget)?;
        }
        Ok(())
    }

    /// How many of `values` are rare, and the last heap that is; `None` if they do not fall into
    /// rare and common ones.
    pub(crate) fn rare(&self, _values: &Values) -> Option<Rare> {
        None
    }
}

/// The heaps whose values have an even number of the bits of a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rare {
    /// The bits of a value that count.
    pub mask: u64,
    /// Whether the parity of the heap counts too.
    pub uses_parity: bool,
    /// How many heaps are rare.
    pub count: u64,
    /// The last of them.
    pub last: u64,
}
