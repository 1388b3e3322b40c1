//! Plain numbers are parsed many digits at a time, and nothing else is.

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::seeded;
use crate::tiling::number_run;

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_run_of_numbers_is_read_up_to_the_first_odd_one(count in 0..150usize, shortest in 1..=9u32, spread in 0..9u32, stop in 0..9usize, seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let mut number = |_| {
            let digits = rng.u32(shortest..=(shortest + spread).min(9));
            rng.u32(10u32.pow(digits - 1)..10u32.pow(digits).min(900_000_000))
        };
        let numbers = (0..count).map(&mut number).collect_vec();
        let max = numbers.iter().copied().max().unwrap_or(7);
        let good = numbers.iter().map(|number| format!(" {number}")).join("");
        let odd = ["0", "07", &(max + 1).to_string(), "1000000001", " 1", "1/", "1:", "1\n1", "\u{b1}"];
        let text = format!("{good} {}{}", odd[stop], " 1".repeat(60));
        let mut read = [0; 250];
        prop_assert_eq!(number_run::read(text.as_bytes(), max, &mut read), (count, good.len()));
        prop_assert_eq!(&read[..count], &numbers);
    }
}

#[test]
fn a_run_takes_the_largest_label_and_stops_when_it_has_enough() {
    let text = " 7".repeat(199);
    let read = |text: &str, max| number_run::read(text.as_bytes(), max, &mut [0; 40]);
    assert_eq!(read(&text, 7), (40, 80));
    assert_eq!(read(&text, 6), (0, 0));
    assert_eq!(read(&text[1..], 99), (0, 0));
}
