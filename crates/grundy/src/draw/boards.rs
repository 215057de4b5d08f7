//! Rows of coins, grids of cells, and boxes of text.

use itertools::Itertools;

use super::figure::{Ink, Shape, Style, text_width};
use super::plane::{between, bounds};
use super::sketch::{Sketch, boxed, clear, tag, words};
use crate::board::Naturals;
use crate::scene;

pub(super) const COINS_IN_A_ROW: usize = 20;

/// Whether each coin shows heads, up to the last that does.
pub(super) fn faces(heads: &Naturals) -> Vec<bool> {
    let heads = heads.iter().filter_map(|place| usize::try_from(place).ok()).collect_vec();
    (1..=heads.last().copied().unwrap_or(1)).map(|place| heads.contains(&place)).collect()
}

pub(super) fn coins(heads: &Naturals, out: &mut Sketch) {
    let faces = faces(heads);
    let rows = faces.len().div_ceil(COINS_IN_A_ROW);
    for (i, is_head) in faces.into_iter().enumerate() {
        let x = 42.0 * (i % COINS_IN_A_ROW) as f64;
        let y = 48.0 - 68.0 * (rows - i / COINS_IN_A_ROW) as f64;
        let (face, letter, fill, ink) = match is_head {
            true => ("heads", "H", Ink::Plain, Ink::Paper),
            false => ("tails", "T", Ink::Paper, Ink::Muted),
        };
        let coin = Shape::Circle([x, y], 16.0);
        let shapes = vec![
            clear([x, y + 8.0], [42.0, 58.0]),
            (coin.clone(), Style::stroked(Ink::Muted, 1.5).with_fill(fill)),
            words([x, y], letter, 15.0, ink),
            words([x, y + 29.0], i + 1, 11.0, Ink::Muted),
        ];
        let label = format!("coin {}, {face}", i + 1);
        out.markable(scene::coin(i + 1), label, shapes, (coin, 8.0), [x + 10.0, y - 18.0]);
    }
}

pub(super) fn grid(columns: usize, cells: &[u8], out: &mut Sketch) {
    let rows = cells.len() / columns;
    let side = if rows.max(columns) > 12 { 28.0 } else { 42.0 };
    let centre = |[row, column]: [usize; 2]| {
        [side * (column as f64 + 0.5), side * (row as f64 + 0.5 - rows as f64)]
    };
    let places = (0..rows).cartesian_product(0..columns).map(<[usize; 2]>::from).collect_vec();
    for (&place, &cell) in places.iter().zip(cells) {
        let fill = if cell == b'#' { Ink::Muted } else { Ink::Paper };
        out.add([(
            boxed(centre(place), [side; 2], 0.0),
            Style::stroked(Ink::Stone, 1.5).with_fill(fill),
        )]);
        out.add(piece(cell, centre(place), side));
    }
    out.add((0..rows).map(|r| words([-12.0, centre([r, 0])[1]], r + 1, 11.0, Ink::Muted)));
    out.add((0..columns).map(|c| words([centre([0, c])[0], 12.0], c + 1, 11.0, Ink::Muted)));

    let names = places.iter().map(|&place| scene::cell(place)).collect_vec();
    let (wins, mut tags) = (std::mem::take(&mut out.wins), Vec::new());
    for (spots, player) in &wins {
        let named = spots.iter().filter_map(|spot| names.iter().position(|name| name == spot));
        let covered = named.map(|cell| centre(places[cell])).collect_vec();
        let [low, high] = bounds(covered.iter().copied());
        let area: f64 = [0, 1].map(|i| (high[i] - low[i]) / side + 1.0).iter().product();
        let has_piece =
            names.iter().zip(cells).any(|(name, &cell)| cell != b'.' && spots.contains(name));
        // An outline goes round a piece, and takes in no cell that is not in the move.
        let margin = side * if has_piece { 0.88 } else { 0.6 };
        let outlines = match area < covered.len() as f64 + 0.5 {
            true => vec![[low, high]],
            false => covered.iter().map(|&at| [at; 2]).collect(),
        };
        out.add(outlines.into_iter().map(|[low, high]| {
            let size = [0, 1].map(|i| high[i] - low[i] + margin);
            (boxed(between(low, high, 0.5), size, 8.0), Style::stroked(Ink::Win, 3.0))
        }));
        let at = match covered.first() {
            Some(first) if has_piece => [first[0] + 0.3 * side, first[1] - 0.3 * side],
            _ => between(low, high, 0.5),
        };
        tags.extend(tag(at, &[*player]));
    }
    out.add(tags);
    for ((name, [row, column]), &cell) in names.into_iter().zip(places).zip(cells) {
        let state = match cell {
            b'.' => "empty".into(),
            b'#' => "blocked".into(),
            b'x' => "Left's stone".into(),
            b'o' => "Right's stone".into(),
            _ => format!("piece {}", letter(cell)),
        };
        let wins = wins.iter().any(|(spots, _)| spots.contains(&name));
        let mark = if wins { ", in a winning move" } else { "" };
        let label = format!("row {}, column {}, {state}{mark}", row + 1, column + 1);
        out.spot(name, label, vec![clear(centre([row, column]), [side; 2])]);
    }
}

/// What stands on a cell. Left's stone is solid and Right's hollow, so colour is not needed.
fn piece(cell: u8, at: [f64; 2], side: f64) -> Vec<(Shape, Style)> {
    let disc = |ink, width, fill| {
        (Shape::Circle(at, 0.33 * side), Style::stroked(ink, width).with_fill(fill))
    };
    match cell {
        b'.' | b'#' => Vec::new(),
        b'x' => vec![disc(Ink::Left, 3.0, Ink::Left)],
        b'o' => vec![disc(Ink::Right, 3.0, Ink::Paper)],
        _ => {
            vec![disc(Ink::Muted, 1.5, Ink::Paper), words(at, letter(cell), 0.4 * side, Ink::Plain)]
        }
    }
}

fn letter(cell: u8) -> char {
    char::from(cell.to_ascii_uppercase())
}

pub(super) fn text(text: String, is_summary: bool, out: &mut Sketch) {
    let (size, ink) = if is_summary { (14.0, Ink::Muted) } else { (18.0, Ink::Plain) };
    let (at, width) = ([0.0, -26.0], (text_width(&text, size) + 32.0).max(52.0));
    let frame = boxed(at, [width, 52.0], 10.0);
    let style = Style::stroked(Ink::Stone, 1.5).with_fill(Ink::Paper);
    let style = if is_summary { style.dashed(5.0) } else { style };
    let shapes = vec![(frame.clone(), style), words(at, &text, size, ink)];
    out.markable(scene::TEXT.into(), text, shapes, (frame, 8.0), [width / 2.0 - 4.0, -50.0]);
}
