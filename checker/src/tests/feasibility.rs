//! YES and NO against exhaustive search, since a wrong formula could be in a solution as well.

use itertools::iproduct;

use super::search::Search;
use super::{Verdict, check, verdict};
use crate::Rule;
use crate::tiling::TileShape::{Domino, L};

#[test]
fn dominoes_on_every_board_up_to_8x8() {
    for (rows, cols) in iproduct!(1..=8, 1..=8).filter(|(n, m)| n * m % 2 == 0) {
        let possible = Search::new(rows, cols, Domino).possible_counts();
        for (k, id) in iproduct!(0..=rows * cols / 2, ["cf1551d1", "cf1551d2"]) {
            let input = format!("1 {rows} {cols} {k}");
            assert_eq!(
                verdict(id, &input, "NO") == Verdict::Wrong,
                possible.contains(&k),
                "{input}"
            );
            let yes = check(id, &input, "YES").rejection.map(|why| why.rule);
            assert_eq!(yes != Some(Rule::YesOrNo), possible.contains(&k), "{input}");
        }
    }
}

#[test]
fn ls_on_every_board_up_to_9x9() {
    for (rows, cols) in iproduct!(1..=9, 1..=9) {
        let tiling = Search::new(rows, cols, L).random(None, &mut fastrand::Rng::with_seed(1));
        let no = verdict("cses2423", &format!("1 {rows} {cols}"), "NO");
        assert_eq!(no == Verdict::Wrong, tiling.is_some(), "{rows}x{cols}");
    }
}
