//! The bundled problems. Each is its facts, and the rules that make an answer right.

mod go_score;
mod lettered;
mod numbered;
mod tile_list;

use std::marker::PhantomData;
use std::time::Duration;

use self::go_score::GoScore;
use self::lettered::{DominoVerdict, Dominoes, Trominoes};
use self::numbered::{AnyTiling, RecursiveTiling};
use self::tile_list::TileList;
use crate::boards::holed::MAX_K;
use crate::boards::rectangle::MAX_SIDE;
use crate::bundled::Bundled;
use crate::{BoardProblem, ProblemInfo};

/// Every bundled problem.
pub static PROBLEMS: &[&dyn BoardProblem] = &[
    &CF1551D1,
    &CF1551D2,
    &TROMINO,
    &TIMUS1401,
    &LUOGU_P1228,
    &LUOGU_P1911,
    &CSES2423,
    &GO_SCORE,
];

/// The problem with exactly this id.
pub fn find(id: &str) -> Option<&'static dyn BoardProblem> {
    PROBLEMS.iter().copied().find(|p| p.info().id == id)
}

pub const CF1551D1: Bundled<DominoVerdict> = Bundled {
    rules: PhantomData,
    info: &ProblemInfo {
        id: "cf1551d1",
        title: "Domino (easy version)",
        url: "https://codeforces.com/problemset/problem/1551/D1",
        aliases: &["1551d1"],
        sizes: 2..=100,
        bytes_per_cell: 0,
        ..*CF1551D2.info
    },
};

pub const CF1551D2: Bundled<Dominoes> = Bundled {
    rules: PhantomData,
    info: &ProblemInfo {
        id: "cf1551d2",
        title: "Domino (hard version)",
        url: "https://codeforces.com/problemset/problem/1551/D2",
        aliases: &["1551d2"],
        time_limit: Duration::from_secs(1),
        memory_limit_mb: 256,
        max_cases: Some(10),
        sizes: 2..=100,
        large_size: MAX_SIDE,
        exhaustive_size: 100,
        bytes_per_cell: 1,
    },
};

pub const CSES2423: Bundled<Trominoes> = Bundled {
    rules: PhantomData,
    info: &ProblemInfo {
        id: "cses2423",
        title: "Filling Trominos",
        url: "https://cses.fi/problemset/task/2423",
        aliases: &["2423"],
        memory_limit_mb: 512,
        max_cases: Some(100),
        sizes: 1..=100,
        ..*CF1551D2.info
    },
};

const TROMINO: Bundled<AnyTiling> = Bundled {
    rules: PhantomData,
    info: &ProblemInfo {
        id: "tromino",
        title: "Board cover with L-trominoes",
        url: "",
        aliases: &[],
        time_limit: Duration::from_secs(1),
        memory_limit_mb: 256,
        max_cases: None,
        sizes: 0..=10,
        large_size: MAX_K,
        exhaustive_size: 8,
        bytes_per_cell: 10,
    },
};

pub const TIMUS1401: Bundled<AnyTiling> = Bundled {
    rules: PhantomData,
    info: &ProblemInfo {
        id: "timus1401",
        title: "Gamers",
        url: "https://acm.timus.ru/problem.aspx?space=1&num=1401",
        aliases: &["1401", "ural1401"],
        memory_limit_mb: 64,
        sizes: 1..=9,
        ..*TROMINO.info
    },
};

pub const LUOGU_P1228: Bundled<TileList> = Bundled {
    rules: PhantomData,
    info: &ProblemInfo {
        id: "luogu-p1228",
        title: "Board cover, as a list of tiles",
        url: "https://www.luogu.com.cn/problem/P1228",
        aliases: &["p1228"],
        memory_limit_mb: 125,
        sizes: 1..=10,
        exhaustive_size: 7,
        bytes_per_cell: 5,
        ..*TROMINO.info
    },
};

pub const LUOGU_P1911: Bundled<RecursiveTiling> = Bundled {
    rules: PhantomData,
    info: &ProblemInfo {
        id: "luogu-p1911",
        title: "Board cover, numbered row by row",
        url: "https://www.luogu.com.cn/problem/P1911",
        aliases: &["p1911"],
        memory_limit_mb: 125,
        sizes: 1..=10,
        ..*TROMINO.info
    },
};

const GO_SCORE: Bundled<GoScore> = Bundled {
    rules: PhantomData,
    info: &ProblemInfo {
        id: "go-score",
        title: "Go point count",
        url: "",
        aliases: &[],
        time_limit: Duration::from_secs(1),
        memory_limit_mb: 256,
        max_cases: None,
        sizes: 1..=52,
        large_size: 52,
        exhaustive_size: 3,
        bytes_per_cell: 0,
    },
};
