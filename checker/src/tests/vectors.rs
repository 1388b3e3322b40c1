//! Each kind of vector does what a plain loop does.

use std::array::from_fn;

use fastrand::Rng;

use crate::vectors::{BLOCK, Lanes, Portable, with_lanes};

fn assert_plain(lanes: impl Lanes) {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let [a, b]: [[u32; BLOCK]; 2] = from_fn(|_| from_fn(|_| rng.u32(..3) << 8));
        let equal = (0..BLOCK).map(|at| u64::from(a[at] == b[at]) << at).sum();
        assert_eq!(lanes.compare(&a, &b, |a, b| a == b), equal);

        let numbers = from_fn(|_| rng.u32(..100_000_000) >> rng.u32(..27));
        let texts = numbers.map(|number| {
            let text = format!("9 99 999 {number}");
            u64::from_le_bytes(*text.as_bytes().last_chunk().unwrap())
        });
        assert_eq!(lanes.last_numbers(texts), numbers);
    }
}

#[test]
fn the_widest_vectors_and_the_portable_ones_are_right() {
    with_lanes!(|lanes| assert_plain(lanes));
    assert_plain(Portable);
}
