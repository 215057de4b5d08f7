//! The work of the day 3 row, for any engine. The rival includes this file too.

use std::collections::BTreeMap;
use std::fmt::Display;

/// What the work needs of an engine.
pub trait Games {
    type Game: Clone + Display;

    fn game(&mut self, left: &[Self::Game], right: &[Self::Game]) -> Self::Game;
    fn are_confused(&mut self, a: &Self::Game, b: &Self::Game) -> bool;
    fn is_sum_a_number(&mut self, a: &Self::Game, b: &Self::Game) -> bool;
}

/// How many unordered pairs of games born by day 3 add up to a number.
pub fn number_sums<E: Games>(engine: &mut E) -> usize {
    let mut games = Vec::new();
    for count in [1, 4, 22, 1474] {
        games = next_day(engine, &games);
        assert_eq!(games.len(), count, "wrong number of games born");
    }
    (0..games.len())
        .flat_map(|i| (0..=i).map(move |j| (i, j)))
        .filter(|&(i, j)| engine.is_sum_a_number(&games[i], &games[j]))
        .count()
}

/// The distinct games whose options are among `games`.
fn next_day<E: Games>(engine: &mut E, games: &[E::Game]) -> Vec<E::Game> {
    let sides = antichains(engine, games);
    let mut by_text = BTreeMap::new();
    for left in &sides {
        for right in &sides {
            let game = engine.game(left, right);
            by_text.insert(game.to_string(), game);
        }
    }
    by_text.into_values().collect()
}

/// The subsets of `games` in which no member dominates another.
fn antichains<E: Games>(engine: &mut E, games: &[E::Game]) -> Vec<Vec<E::Game>> {
    let mut found = vec![Vec::new()];
    for game in games {
        let extended: Vec<_> = found
            .iter()
            .filter(|members| members.iter().all(|member| engine.are_confused(member, game)))
            .map(|members| members.iter().chain([game]).cloned().collect())
            .collect();
        found.extend(extended);
    }
    found
}
