//! Solves one small position as many times as its argument says, and prints the value.

use std::hint::black_box;

use grundy::Engine;
use grundy::rules::nim;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let calls: u64 = std::env::args().nth(1).ok_or("usage: calls COUNT")?.parse()?;
    let (position, mut engine, mut value) = (nim([2, 5, 11, 15]), Engine::default(), None);
    for _ in 0..calls {
        value = black_box(engine.solve(black_box(&position))?.value().cloned());
    }
    println!("{}", value.ok_or("no value")?);
    Ok(())
}
