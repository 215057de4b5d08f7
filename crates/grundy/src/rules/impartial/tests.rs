//! The pruned search, held to the plain mex.

use foldhash::HashMap;
use itertools::Itertools;

use super::impartial;
use crate::rules::laws::Random;
use crate::rules::{braces, cram, domineering, hackenbush, nim};
use crate::{Engine, Nimber, Player, Position, Value};

/// The mex over both players' moves, with nothing pruned or split.
fn mex(game: &Position, known: &mut HashMap<String, Nimber>, engine: &mut Engine) -> Nimber {
    let text = game.to_string();
    if !known.contains_key(&text) {
        let moves = Player::BOTH.map(|player| game.moves(player, engine).unwrap());
        let options = moves.into_iter().flatten().map(|mv| mex(&mv.after(), known, engine));
        let value = Nimber::mex(&options.collect_vec());
        known.insert(text.clone(), value);
    }
    known[&text].clone()
}

/// `game` has the value, and the winning moves beside small heaps, that `plain` implies.
fn assert_agrees(game: &Position, plain: &Position, engine: &mut Engine) {
    let known = &mut HashMap::default();
    assert_eq!(engine.value(game).unwrap(), mex(plain, known, engine).into(), "{game}");
    let moves = game.moves(Player::Left, engine).unwrap();
    let options = moves.map(|mv| (mv.to_string(), mex(&mv.after(), known, engine))).collect_vec();
    for heap in (0..4).map(Nimber::from) {
        let sum = game.clone() + Value::from(heap.clone()).into();
        let found = engine.solve(&sum).unwrap().winning_moves(engine).unwrap();
        let found = found.filter(|mv| mv.component() < game.components().len());
        let expected = options.iter().filter(|option| option.1 == heap).map(|option| &option.0);
        assert!(found.map(|mv| mv.to_string()).eq(expected.cloned()), "{sum}");
    }
}

#[test]
fn cram_is_impartial_domineering() {
    let (mut rng, mut engine) = (fastrand::Rng::with_seed(1), Engine::default());
    for _ in 0..40 {
        let (rows, columns) = (rng.usize(1..=4), rng.usize(2..=4));
        let mut cell = |_| if rng.u8(..5) == 0 { '#' } else { '.' };
        let board = (0..rows).map(|_| (0..columns).map(&mut cell).collect::<String>()).join("|");
        let plain = domineering(&board).unwrap();
        assert_agrees(&cram(&board).unwrap(), &plain, &mut engine);
        assert_agrees(&impartial(&plain), &plain, &mut engine);
    }
}

#[test]
fn hackenbush_and_braces_agree_with_the_mex() {
    let (mut random, mut engine) = (Random::new(2, 4), Engine::default());
    for _ in 0..30 {
        let [a, b, c] = [0; 3].map(|_| random.of(&hackenbush::ENTRY));
        let mixed = braces([a.clone() + nim([2]), Value::from(-2).into()], [-b.clone()]);
        for plain in [a - b, mixed, braces([c.clone()], [c, nim([40])])] {
            assert_agrees(&impartial(&plain), &plain, &mut engine);
        }
    }
}

#[test]
fn wide_frames_agree_with_the_mex() {
    let mut engine = Engine::default();
    for steps in [8, 12] {
        let row = |i| format!("{}..{}", "#".repeat(i), "#".repeat(steps - i));
        // A flight of steps has the moves of a strip.
        let flight = cram(&(0..steps).map(row).join("|")).unwrap();
        let strip = cram(&".".repeat(2 * steps)).unwrap();
        assert_eq!(engine.value(&flight).unwrap(), engine.value(&strip).unwrap());
    }
    let strip = cram(&".".repeat(16)).unwrap();
    assert_agrees(&strip, &strip, &mut engine);
}

#[test]
fn a_mirrored_board_needs_no_search() {
    let board = cram(&vec![".".repeat(80); 100].join("|")).unwrap();
    assert_eq!(Engine::default().value(&board).unwrap(), Value::default());
}
