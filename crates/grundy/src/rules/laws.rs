//! The law suite: every ruleset's closed form and winning moves, held to the plain definition.

use foldhash::HashMap;
use itertools::Itertools;

use super::*;
use crate::{Edges, Engine, Naturals, Nimber, Player, UBig, Value, Vertex};

/// Small random arguments, of whatever kinds a ruleset asks for.
struct Random {
    rng: fastrand::Rng,
    /// About how many edges a graph has.
    size: u64,
}

impl Arguments for Random {
    fn naturals(&mut self) -> Result<Naturals, Invalid> {
        Ok((0..self.rng.usize(..5)).map(|_| self.rng.u64(..4)).collect_vec().into())
    }

    fn edges(&mut self) -> Result<Edges, Invalid> {
        let rng = &mut self.rng;
        let (vertices, reach) = (rng.u64(1..=self.size), 1 << rng.u64(..6));
        let near = |v: u64, rng: &mut fastrand::Rng| rng.u64(v.saturating_sub(reach).max(1)..=v);
        let mut edges = (1..vertices).map(|v| (near(v, rng), v + 1)).collect_vec();
        for _ in 0..rng.u64(..=self.size / 2) >> rng.u64(..4) {
            let v = rng.u64(1..=vertices + 1);
            edges.push((if rng.bool() { near(v, rng) } else { rng.u64(1..=v) }, v));
        }
        rng.shuffle(&mut edges);
        Ok(edges.into_iter().map(|(u, v)| if rng.bool() { (u, v) } else { (v, u) }).collect())
    }

    fn vertices(&mut self, _: &'static str) -> Result<Vec<Vertex>, Invalid> {
        Ok((0..self.rng.usize(..3)).map(|_| self.rng.u64(1..=self.size).into()).collect())
    }

    fn note(&mut self, _: String) {}
}

impl Random {
    fn new(seed: u64, size: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), size }
    }

    fn of(&mut self, entry: &Entry) -> Position {
        (0..1000).find_map(|_| entry.build(self).ok()).expect("some arguments are valid")
    }

    fn any(&mut self, depth: usize) -> Position {
        match self.rng.usize(..4) {
            0 if depth > 0 => set((0..self.rng.usize(..4)).map(|_| self.any(depth - 1))),
            1 => Value::from(Nimber::from(self.rng.u64(..4))).into(),
            _ => {
                let entry = self.rng.choice(REGISTRY).unwrap();
                self.of(entry)
            }
        }
    }
}

/// Values from `moves` and `play` alone. A sum's options are those of A + B = {X + B} ∪ {A + Y}.
#[derive(Default)]
struct Definition {
    engine: Engine,
    known: HashMap<String, Nimber>,
}

impl Definition {
    fn value(&mut self, position: &Position) -> Nimber {
        let text = position.to_string();
        if !self.known.contains_key(&text) {
            let moves = position.moves(Player::Left, &mut self.engine).unwrap();
            let options = moves.map(|mv| self.value(&mv.after())).collect_vec();
            self.known.insert(text.clone(), Nimber::mex(&options));
        }
        self.known[&text].clone()
    }
}

/// The value and the winning moves are those that `value_of` implies.
fn assert_solved(position: &Position, mut value_of: impl FnMut(&Position) -> Nimber) {
    let mut engine = Engine::default();
    let solution = engine.solve(position).unwrap();
    assert_eq!(solution.value().as_nimber(), Some(&value_of(position)), "{position}");
    assert_eq!(&engine.value(position).unwrap(), solution.value(), "{position}");

    let name = |mv: crate::Move<'_>| (mv.component(), mv.to_string(), mv.detail());
    let moves = position.moves(Player::Left, &mut engine).unwrap();
    let expected = moves.filter(|mv| value_of(&mv.after()).is_zero()).map(name).collect_vec();
    let found = solution.winning_moves(&mut engine).unwrap();
    assert_eq!(found.total(), &UBig::from(expected.len()), "{position}");
    assert_eq!(found.map(name).collect_vec(), expected, "{position}");
    assert!(solution.explain(&mut engine).unwrap().sections.iter().all(|s| !s.lines.is_empty()));
}

fn star(size: u64) -> Position {
    Value::from(Nimber::from(size)).into()
}

#[test]
fn every_ruleset_agrees_with_its_rules_beside_any_heap() {
    for entry in REGISTRY {
        let (mut random, mut definition) = (Random::new(1, 6), Definition::default());
        for _ in 0..60 {
            let position = random.of(entry);
            for size in 0..8 {
                assert_solved(&(position.clone() + star(size)), |p| definition.value(p));
            }
        }
    }
}

#[test]
fn a_sum_agrees_with_the_recursive_definition_of_a_sum() {
    let (mut random, mut definition) = (Random::new(2, 4), Definition::default());
    for _ in 0..150 {
        assert_solved(&(random.any(2) + random.any(2)), |p| definition.value(p));
    }
}

#[test]
fn cuts_in_larger_graphs_agree_with_cutting_and_starting_over() {
    let (mut random, mut engine) = (Random::new(3, 90), Engine::default());
    for _ in 0..150 {
        let graph = random.of(&green::GRAPH);
        let options = graph.moves(Player::Left, &mut engine).unwrap().collect_vec();
        let Some(mv) = random.rng.choice(&options) else { continue };
        let heap = Position::from(engine.value(&mv.after()).unwrap());
        assert_solved(&(graph.clone() + heap), |p| engine.value(p).unwrap().into_nimber());
    }
}

#[test]
fn heaps_beyond_a_word_agree_with_their_low_bits() {
    let mut engine = Engine::default();
    let huge = UBig::ONE << 100;
    let heaps: Naturals = [&huge + 6u8, &huge + 3u8, 1u8.into()].into_iter().collect();
    let position = nim(heaps);
    let solution = engine.solve(&position).unwrap();
    assert_eq!(solution.value().to_string(), "*4");
    let moves = solution.winning_moves(&mut engine).unwrap().map(|mv| mv.to_string());
    assert_eq!(moves.collect_vec(), [format!("heap 1: {} -> {}", &huge + 6u8, &huge + 2u8)]);
}

#[test]
fn stones_moved_down_a_staircase_do_not_wrap() {
    let position = staircase([u64::MAX, 1]);
    let after = position.moves(Player::Left, &mut Engine::default()).unwrap().next().unwrap();
    assert_eq!(after.after().to_string(), "staircase(18446744073709551616, 0)");
}

#[test]
fn a_form_written_twice_is_one_move() {
    let two = || set([star(1), set([]), set([])]);
    let position = set([star(2), two(), nim([2]), nim([2]), set([two()]), set([star(2)])]);
    let moves = position.moves(Player::Left, &mut Engine::default()).unwrap();
    let moves = moves.map(|mv| mv.to_string()).collect_vec();
    assert_eq!(moves, ["option 1: *2", "option 2: nim(2)", "option 3: {{*, {}, {}}}"]);
}
