//! Each kind of vector does what a plain loop does.

use std::array::from_fn;

use fastrand::Rng;

use crate::vectors::{BLOCK, Lanes, Vectors, with_lanes};

fn bits(truth: impl Fn(usize) -> bool) -> u64 {
    (0..BLOCK).map(|at| u64::from(truth(at)) << at).sum()
}

#[test]
fn comparisons_give_a_bit_for_each_value() {
    let mut rng = Rng::with_seed(1);
    for vectors in Vectors::all() {
        for _ in 0..20 {
            let values = [0, 2, 3, 4, 9, 10, 12, 0x83, 0x103, 0x8000_0003, u32::MAX];
            let [a, b]: [[u32; BLOCK]; 2] = from_fn(|_| from_fn(|_| rng.choice(values).unwrap()));
            let [c, d] = [a, b].map(|words| words.map(|word| word as u8));
            let found = with_lanes!(vectors, |lanes| [
                lanes.equal_words(&a, &b),
                lanes.equal_bytes(&c, &d),
                lanes.words_within(&a, 3, 9),
                lanes.bytes_within(&c, 3, 9),
            ]);
            let wanted = [
                bits(|at| a[at] == b[at]),
                bits(|at| c[at] == d[at]),
                bits(|at| (3..=9).contains(&a[at])),
                bits(|at| (3..=9).contains(&c[at])),
            ];
            assert_eq!(found, wanted, "{vectors:?}");
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn every_kind_that_the_processor_has_is_offered() {
    let has = [
        is_x86_feature_detected!("avx512bw"),
        is_x86_feature_detected!("avx2"),
        true,
    ];
    assert_eq!(
        Vectors::all().count(),
        has.iter().filter(|&&has| has).count()
    );
}
