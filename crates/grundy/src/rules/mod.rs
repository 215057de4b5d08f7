//! The games: a function that builds each one's positions, and a registry of them by name.

mod arguments;
mod braces;
mod custom;
mod grid;
mod heaps;
mod impartial;
#[cfg(test)]
pub(crate) mod laws;
mod literal;
mod long;
mod repeats;
mod workings;

pub use amazons::amazons;
pub use arguments::Arguments;
pub use braces::{braces, set};
pub use clobber::clobber;
pub use coins::mock_turtles::mock_turtles;
pub use coins::ruler::ruler;
pub use cram::cram;
pub use custom::{Game, custom};
pub use domineering::domineering;
pub use fission::fission;
pub use green::{graph, tree};
pub use hackenbush::hackenbush;
pub use impartial::impartial;
pub use konane::konane;
pub use literal::product;
pub use nim::nim;
pub(crate) use nim::nim_heaps;
pub use nogo::nogo;
pub use staircase::staircase;
pub use tokens::tokens;
pub use wythoff::wythoff;

#[doc(hidden)]
pub use crate::board::Symmetry;
use crate::budget::Stop;
use crate::engine::Engine;
pub use crate::invalid::{Culprit, Invalid};
use crate::position::Position;
use crate::value::Palette;

/// Declares each module and registers its entries. `cargo fmt` does not see these modules, so
/// `.ci/run` names their files to `rustfmt`.
macro_rules! rulesets {
    ($($module:ident: $($($entry:ident)::+),+;)+) => {
        $(mod $module;)+

        /// Every ruleset. The language, the help and the law suite all read this list.
        pub static REGISTRY: &[Entry] = &[$($($module$(::$entry)+,)+)+];
    };
}

rulesets! {
    nim: ENTRY;
    staircase: ENTRY;
    wythoff: ENTRY;
    coins: mock_turtles::ENTRY, ruler::ENTRY;
    heap_games: OCTAL, SUBTRACTION, ALL_BUT, KAYLES, DAWSONS_KAYLES, DAWSONS_CHESS, OFFICERS,
        TREBLECROSS, GRUNDYS_GAME, LASKER;
    green: TREE, GRAPH;
    tokens: ENTRY;
    hackenbush: ENTRY;
    on_graph: col::ENTRY, snort::ENTRY, node_kayles::ENTRY, arc_kayles::ENTRY;
    domineering: ENTRY;
    clobber: ENTRY;
    amazons: ENTRY;
    konane: ENTRY;
    nogo: ENTRY;
    fission: ENTRY;
    strip: toads_and_frogs::ENTRY, elephants::ENTRY, toppling_dominoes::ENTRY;
    ski_jumps: ENTRY;
    cutcake: ENTRY;
    chomp: ENTRY;
    cram: ENTRY;
}

/// A ruleset, as a user meets it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its name in the language.
    pub name: &'static str,
    /// Its arguments, as they stand between the brackets.
    pub parameters: &'static str,
    /// The rule, in one line.
    pub rule: &'static str,
    /// The conventions that it follows.
    pub conventions: &'static str,
    /// A position, as a program.
    pub example: &'static str,
    build: fn(&mut dyn Arguments) -> Result<Position, Invalid>,
    #[doc(hidden)]
    pub shortcut: Option<Shortcut>,
}

/// The values of boards of one size, from their blocked cells as bits with the last cell lowest.
type ValueAll = fn([usize; 2], &[u64], &mut Palette, &mut Engine) -> Result<(), Stop>;

/// A way to the values of small positions that builds nothing, for `batch` and `sweep`.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Shortcut {
    /// From the sizes of the heaps.
    Heaps(fn(&[u64]) -> u64),
    /// From the ends of the edges and the root, unless the position needs the general method.
    Rooted(fn(&[u64], Option<u64>) -> Option<u64>),
    /// For many boards at once.
    Boards(ValueAll),
}

impl Entry {
    /// The position that `arguments` describe.
    ///
    /// # Errors
    /// If they describe no position of this game.
    #[inline]
    pub fn build(&self, arguments: &mut dyn Arguments) -> Result<Position, Invalid> {
        (self.build)(arguments)
    }
}
