//! Pins how well `fuzz` finds and shrinks bugs of the kinds that get hacked.
//!
//! Each folder of testdata/bugs has a description, a wrong solution and a right one, all
//! model-written. The search is seeded and bounded by cases, so no result depends on the machine.

use crate::support::{Desk, require};

/// About twice what the slowest of them needs.
const CASES: u64 = 600;

/// `source` must get `verdict`, on an input that is shrunk to at most `most_bytes`.
#[track_caller]
fn finds(source: &str, verdict: &str, most_bytes: usize) -> String {
    let (folder, _) = source.split_once('/').unwrap();
    let call = format!(
        "fuzz @testdata/bugs/{folder} @testdata/bugs/{source} --seed 1 --cases {CASES} \
         --no-sanitize --shrink-time 4m --no-save --json"
    );
    let json = Desk::new().run(&call).verdict(verdict).json();
    let input = json["input"].as_str().unwrap();
    assert!(input.len() <= most_bytes, "{} bytes: {input}", input.len());
    input.to_owned()
}

/// Answers are cached under n and k joined without a separator, so `1 12` and `11 2` share an entry.
#[test]
fn state_that_is_carried_between_cases() {
    require!("g++");
    finds("coprime-count/wrong.cpp", "WA", 12);
}

/// With no bridge the answer is taken to be the least degree, but dense halves may be thinly joined.
#[test]
fn a_rare_shape_of_graph() {
    require!("g++");
    finds("edge-connectivity/wrong.cpp", "WA", 57);
}

/// The count passes 2^63 when many fast machines stand beside a very slow one.
#[test]
fn an_overflow() {
    require!("g++");
    let input = finds("factory-machines/wrong.cpp", "WA", 62);
    // Lowering every value by 1, which always succeeds here, would not get this far in hours.
    let products: u64 = input.split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(products < 990_000_000, "{input}");
}

/// The exponent is reduced modulo p - 1 even when p divides the base.
#[test]
fn multiples_of_a_constant_in_the_source() {
    finds("huge-power/wrong.rs", "WA", 22);
}

/// Heron's formula in doubles cancels on a long and nearly flat triangle.
#[test]
fn a_loss_of_precision() {
    require!("g++");
    finds("doubled-area/wrong.cpp", "WA", 27);
}

/// `std::sort` gets a comparator with `<=`, and runs off the array when over 16 jobs tie.
/// Another standard library may not crash on it.
#[test]
#[cfg(target_os = "linux")]
fn a_misused_library() {
    require!("g++");
    finds("job-order/wrong.cpp", "RE", 71);
}

/// The search gives up after 30 lengths with no square, and misses a long block written twice.
#[test]
fn a_string_with_a_long_period() {
    require!("g++");
    finds("longest-square/wrong.cpp", "WA", 87);
}
