//! `products ROUNDS` prints a checksum of 1,024 nim products a round, as rivals/nim_product.cpp does.

use grundy::Nimber;

const PAIRS: usize = 1024;

fn main() {
    let rounds = std::env::args().nth(1).and_then(|text| text.parse().ok());
    let rounds: u64 = rounds.expect("usage: products ROUNDS");
    let mut state = 1u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        state ^ state >> 32
    };
    let [mut a, mut b] = [(); 2].map(|()| [(); PAIRS].map(|()| random()));
    let (mut products, mut checksum) = ([0; PAIRS], 0u64);
    for round in 0..rounds {
        Nimber::products_of_words(&a, &b, &mut products);
        for ((a, b), &product) in a.iter_mut().zip(&mut b).zip(&products) {
            (*a, *b) = (*b, product.wrapping_add(round));
            checksum = checksum.wrapping_add(product);
        }
    }
    println!("{checksum}");
}
