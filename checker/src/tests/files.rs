//! The shortcut for files accepts just what a stream accepts with no warning, however the work is
//! shared out.

use std::fs::File;
use std::io::{Seek, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::search::Search;
use super::tiling::nearly_tiled;
use super::{check, problem, search, seeded};
use crate::Scale;
use crate::bundled::{Bundled, ProblemRules};
use crate::parallel::{self, OutputFile};
use crate::problems::{CF1551D1, CF1551D2, CSES2423, LUOGU_P1228, LUOGU_P1911, TIMUS1401};
use crate::tiling::TileShape;

fn file_of(text: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).unwrap();
    file.rewind().unwrap();
    file
}

/// The bytes of each piece, if the shortcut accepts `output` with so many threads and such blocks.
fn pieces(
    problem: Bundled<impl ProblemRules>,
    input: &str,
    output: impl AsRef<[u8]>,
    (threads, block_bytes): (usize, usize),
) -> Option<Vec<u64>> {
    let file = file_of(output.as_ref());
    let told = Mutex::new(Vec::new());
    let progress = |bytes| {
        told.lock().unwrap().push(bytes);
        true
    };
    let source = OutputFile {
        threads,
        block_bytes,
        ..OutputFile::new(&file, &progress).unwrap()
    };
    let is_accepted = problem.accepts_canonical(input.as_bytes(), &source, Scale::Large);
    is_accepted.then(|| told.into_inner().unwrap())
}

/// Returns whether the output is right and canonical.
fn assert_agreement(
    problem: Bundled<impl ProblemRules>,
    input: &str,
    output: &[u8],
    rng: &mut Rng,
) -> bool {
    let judgement = check(problem.info.id, input, output);
    let is_clean = judgement.rejection.is_none() && judgement.warning.is_none();
    let sharing = (rng.usize(1..=3), 1 << rng.u32(..13));
    let is_accepted = pieces(problem, input, output, sharing).is_some();
    assert_eq!(is_accepted, is_clean, "{sharing:?}: {judgement:?}");
    is_clean
}

/// One slip of a byte or a line, as often at either end as in between.
fn damage(text: &mut Vec<u8>, rng: &mut Rng) {
    let at = [0, text.len() - 1, rng.usize(..text.len())][rng.usize(..8).min(2)];
    let byte = rng.choice(*b" \n\r019/:az`{AZ@[\0\xe1").unwrap();
    let start = text[..at].iter().rposition(|&byte| byte == b'\n');
    let end = text[at..].iter().position(|&byte| byte == b'\n');
    let line = start.map_or(0, |start| start + 1)..at + end.unwrap() + 1;
    match rng.u8(..6) {
        0 => drop(text.remove(at)),
        1 => text.insert(at + rng.usize(..2), byte),
        2 => drop(text.drain(line)),
        3 => text.extend_from_within(line),
        _ => text[at] = byte,
    }
}

/// Three cases, a NO between two boards, with `slips` wrong tiles.
fn lettered(shape: TileShape, slips: usize, rng: &mut Rng) -> (String, Vec<u8>) {
    let mut board = |slips| {
        let cols = rng.usize(2..=5);
        let first = [b'a', b'A'][usize::from(shape == TileShape::L)];
        let labels = nearly_tiled(shape, cols, rng.usize(1..7), slips, rng);
        let k = search::horizontal_dominoes(&labels, cols);
        let k = (shape == TileShape::Domino).then(|| format!(" {}", k.min(labels.len() / 2)));
        let input = format!("{} {cols}{}", labels.len() / cols, k.unwrap_or_default());
        (input, search::as_letters(&labels, cols, first, 26, rng))
    };
    let first = board(0);
    let last = board(slips);
    let impossible = ["2 2 1", "3 3"][usize::from(shape == TileShape::L)];
    let input = format!("3\n{}\n{impossible}\n{}\n", first.0, last.0);
    (input, format!("YES\n{}NO\nYES\n{}", first.1, last.1).into())
}

proptest! {
    #![proptest_config(seeded(900))]

    #[test]
    fn a_file_of_letters_is_judged_as_its_stream_is(is_l: bool, fault in 0..4u8, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let shape = if is_l { TileShape::L } else { TileShape::Domino };
        let (input, mut output) = lettered(shape, usize::from(fault == 1), rng);
        if fault > 1 {
            damage(&mut output, rng);
        }
        let is_clean = match shape {
            TileShape::L => assert_agreement(CSES2423, &input, &output, rng),
            TileShape::Domino => assert_agreement(CF1551D2, &input, &output, rng),
        };
        prop_assert!(is_clean || fault > 0);
    }

    #[test]
    fn a_file_of_labels_is_judged_as_its_stream_is(k in 1..=6u32, fault in 0..10u8, in_order: bool, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let side = 1usize << k;
        let [mut hole, here, there] = [(); 3].map(|()| rng.usize(..side * side));
        let mut names = (0..=(side * side / 3) as u32).collect_vec();
        if !in_order {
            rng.shuffle(&mut names[1..]);
        }
        let mut tiles = search::recursive(side, hole);
        match fault {
            1 => names[tiles[here] as usize] = names[tiles[there] as usize],
            2 => names[tiles[here] as usize] = names.len() as u32,
            3 => hole = [hole / side * side + here % side, here / side * side + hole % side][there % 2],
            6 => names.swap(tiles[here] as usize, tiles[there] as usize),
            7 if k <= 3 => tiles = Search::new(side, side, TileShape::L).random(Some(hole), rng).unwrap(),
            _ => {}
        }
        let mut labels = tiles.iter().map(|&tile| names[tile as usize]).collect_vec();
        match fault {
            4 => labels.swap(here, there),
            5 => labels[here] = 0,
            _ => {}
        }
        let mut output = search::as_numbers(&labels, side).into_bytes();
        if fault > 7 {
            damage(&mut output, rng);
        }
        let input = format!("{k} {} {}", hole / side + 1, hole % side + 1);
        prop_assert!(assert_agreement(TIMUS1401, &input, &output, rng) || fault > 0);
        prop_assert!(assert_agreement(LUOGU_P1911, &input, &output, rng) || fault > 0 || !in_order);
    }

    #[test]
    fn a_file_of_tiles_is_judged_as_its_stream_is(k in 1..=5u32, fault in 0..6u8, seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let side = 1usize << k;
        let mut hole = rng.usize(..side * side);
        let mut lines = search::as_list(&search::recursive(side, hole), side);
        rng.shuffle(&mut lines);
        let [here, there] = [(); 2].map(|()| rng.usize(..lines.len()));
        match fault {
            1 => lines[here] = lines[there].clone(),
            2 => lines[here] = format!("{} {} {}\n", rng.usize(..side + 2), rng.usize(..side + 2), rng.u8(..6)),
            3 => hole = rng.usize(..side * side),
            _ => {}
        }
        let mut output = lines.concat().into_bytes();
        if fault > 3 {
            damage(&mut output, rng);
        }
        let input = format!("{k} {} {}", hole / side + 1, hole % side + 1);
        prop_assert!(assert_agreement(LUOGU_P1228, &input, &output, rng) || fault > 0);
    }
}

#[test]
fn a_large_file_is_accepted_in_place_and_its_progress_is_told() {
    let rows = ["aabb", "bbaa"].map(|four| four.repeat(250) + "\n");
    let letters = format!("YES\n{}", rows.concat().repeat(1000));
    let labels = search::as_numbers(&search::recursive(256, 0), 256);
    for (id, input, output) in [
        ("cf1551d2", "1\n2000 1000 1000000\n", letters),
        ("tromino", "8\n1 1\n", labels.clone()),
        ("luogu-p1911", "8 1 1\n", labels),
    ] {
        let mut file = file_of(output.as_bytes());
        let told = AtomicU64::new(0);
        let accepts = |input: &str, go_on| {
            let progress = |bytes| {
                told.fetch_add(bytes, Relaxed);
                go_on
            };
            problem(id).accepts_in_parallel(input.as_bytes(), &file, Scale::Large, &progress)
        };
        assert!(accepts(input, true), "{id}");
        let board = output.trim_start_matches("YES\n");
        assert_eq!(told.load(Relaxed), board.len() as u64);
        assert!(!accepts(input, false) && !accepts(&format!("{input}1"), true));
        assert_eq!(file.stream_position().unwrap(), 0);
    }
}

#[test]
fn a_piece_is_a_block_of_letters_or_four_of_labels() {
    let letters = format!("YES\n{}", "aa\nbb\n".repeat(40));
    let told = pieces(CF1551D2, "1 80 2 80", letters, (1, 100));
    assert_eq!(told.unwrap(), [99, 99, 42]);
    let labels = search::as_numbers(&search::recursive(64, 0), 64);
    let told = pieces(TIMUS1401, "6 1 1", &labels, (1, 4000));
    assert_eq!(told.unwrap(), [16_000, labels.len() as u64 - 16_000]);
}

#[test]
fn no_more_threads_start_than_have_memory_and_a_piece() {
    let file = file_of(b"");
    let source = OutputFile {
        threads: 4,
        ..OutputFile::new(&file, &|_| true).unwrap()
    };
    let threads = |(pieces, megabytes): (u64, usize)| {
        let states = source.check_pieces(pieces, megabytes << 20, || (), |(), _| Some(1));
        states.unwrap().len()
    };
    let asked = [(9, 1), (2, 1), (9, 16), (9, 17), (9, 99)];
    assert_eq!(asked.map(threads), [4, 2, 3, 2, 1]);
}

#[test]
fn pieces_of_letters_too_large_for_two_threads_stay_on_one() {
    // Each counts twice against the 48 MB: as text, and for its links.
    let block_bytes = 13 << 20;
    let rows = ["aabb", "bbaa"].map(|four| four.repeat(250) + "\n");
    let file = file_of(format!("YES\n{}", rows.concat().repeat(7000)).as_bytes());
    let caller = thread::current().id();
    let is_caller = |_| thread::current().id() == caller;
    let source = OutputFile {
        threads: 2,
        block_bytes,
        ..OutputFile::new(&file, &is_caller).unwrap()
    };
    let input = b"1 14000 1000 7000000";
    assert!(CF1551D2.accepts_canonical(input, &source, Scale::Large));
}

#[test]
fn the_shortcut_counts_dominoes_and_trusts_no_word() {
    let rng = &mut Rng::with_seed(1);
    let mut agree = |input, output| assert_agreement(CF1551D2, input, output, rng);
    assert!(agree("1 2 2 2", &b"YES\naa\nbb\n"[..]));
    assert!(!agree("1 2 2 0", b"YES\naa\nbb\n"));
    assert!(!agree("1 2 2 2", b"NO\n") && !agree("1 2 2 1", b"ON\n"));
}

#[test]
fn a_piece_may_end_anywhere_in_a_row() {
    let text = search::as_numbers(&search::recursive(16, 0), 16);
    for block_bytes in 1..=text.len() {
        let told = pieces(TIMUS1401, "4 1 1", &text, (2, block_bytes)).unwrap();
        assert_eq!(told.iter().sum::<u64>(), text.len() as u64);
    }
}

#[test]
fn no_row_of_labels_falls_between_two_pieces() {
    for (row, block_bytes) in itertools::iproduct!(0..64, [1, 100]) {
        let mut labels = search::recursive(64, 0);
        labels.swap(64 * row + 9, 64 * row + 40);
        let (text, sharing) = (search::as_numbers(&labels, 64), (2, block_bytes));
        assert_eq!(pieces(TIMUS1401, "6 1 1", &text, sharing), None, "{row}");
        assert_eq!(pieces(LUOGU_P1911, "6 1 1", &text, sharing), None, "{row}");
    }
}

#[test]
fn a_label_that_any_two_threads_have_met_is_refused() {
    let are_disjoint =
        |words: [u64; 3]| parallel::are_disjoint(words.into_iter().map(|word| vec![0, word]));
    assert!(are_disjoint([1, 2, 4]));
    assert_eq!(
        [[1, 1, 2], [1, 2, 1], [1, 2, 2]].map(are_disjoint),
        [false; 3]
    );
}

#[test]
fn small_files_and_problems_with_no_shortcut_are_left_to_the_stream() {
    let file = file_of(b"YES\naa\nbb\n");
    assert!(!problem("cf1551d2").accepts_in_parallel(b"1 2 2 2", &file, Scale::Large, &|_| true));
    for output in ["", "\n", "YES\n"] {
        assert_eq!(pieces(CF1551D1, "1 2 2 2", output, (1, 1)), None);
        assert_eq!(pieces(LUOGU_P1228, "1 1 1", output, (1, 1)), None);
        assert_eq!(pieces(TIMUS1401, "1 1 1", output, (1, 1)), None);
    }
}
