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
    let [mut a, mut b, mut products] = [(); 3].map(|()| [(); PAIRS].map(|()| random()).to_vec());
    for _ in 0..rounds {
        Nimber::products_of_words(&a, &b, &mut products);
        (a, b, products) = (b, products, a);
    }
    let checksum = b.iter().fold(0u64, |sum, &product| sum.wrapping_add(product));
    println!("{checksum}");
}
