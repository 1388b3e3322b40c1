//! Accuracy and CPU time of the estimator beside GNU Go's `final_score`, game by game in turn.
//! Each side goes from the file to a result. Needs `GRIDJUDGE_CORPUS` and gnugo.

#[allow(dead_code, reason = "the rest is for the tests")]
#[path = "../tests/go/common.rs"]
mod common;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use common::Case;

#[derive(Default)]
struct Accuracy {
    exact: usize,
    winners: usize,
    seconds: f64,
}

impl Accuracy {
    fn attempt(&mut self, case: &Case, margin: impl FnOnce() -> f64) {
        let before = cpu_seconds();
        let margin = margin();
        self.seconds += cpu_seconds() - before;
        self.exact += usize::from(margin == case.margin);
        self.winners += usize::from(margin.partial_cmp(&0.0) == case.margin.partial_cmp(&0.0));
    }
}

fn main() {
    // `cargo test --all-targets` runs this too, and must not wait minutes for it.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let Some(gnugo) = common::gnugo() else { return };
    println!("| Set | Games | Method | Exact | Right winner | CPU ms a game | Share of GNU Go's |");
    println!("|---|---|---|---|---|---|---|");
    for set in ["ogs-games", "marked-games", "fox-pro-games"] {
        let Some(cases) = common::cases(set) else {
            return;
        };
        let mut ours = Accuracy::default();
        let mut theirs = Accuracy::default();
        for case in &cases {
            ours.attempt(case, || estimated_margin(case));
            theirs.attempt(case, || gnugo_margin(&gnugo, case));
        }
        for (method, accuracy) in [("gridjudge", &ours), ("GNU Go", &theirs)] {
            let (exact, winners, seconds) = (accuracy.exact, accuracy.winners, accuracy.seconds);
            let games = cases.len();
            let each = 1000.0 * seconds / games as f64;
            let share = seconds / theirs.seconds;
            println!(
                "| {set} | {games} | {method} | {exact} | {winners} | {each:.0} | {share:.3} |"
            );
        }
    }
}

fn estimated_margin(case: &Case) -> f64 {
    let game = common::read(std::fs::read(&case.path).unwrap()).unwrap();
    game.count(&common::with_dead("auto")).unwrap().margin()
}

/// GNU Go is told the right scoring and komi, which the estimator has to find in the file.
fn gnugo_margin(gnugo: &Path, case: &Case) -> f64 {
    let area = case.row["scoring"] == "area";
    let mut child = Command::new(gnugo)
        .args([
            "--mode",
            "gtp",
            if area {
                "--chinese-rules"
            } else {
                "--japanese-rules"
            },
        ])
        .current_dir(case.path.parent().unwrap())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let requests = format!(
        "loadsgf {}\nkomi {}\nfinal_score\n",
        case.row["file"], case.row["komi"]
    );
    child
        .stdin
        .take()
        .unwrap()
        .write_all(requests.as_bytes())
        .unwrap();
    let answers = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    match answers
        .split_whitespace()
        .last()
        .map(|result| result.split_once('+').ok_or(result))
    {
        Some(Ok(("B", points))) => points.parse().unwrap(),
        Some(Ok(("W", points))) => -points.parse::<f64>().unwrap(),
        Some(Err("0")) => 0.0,
        _ => f64::NAN,
    }
}

/// User and system time of this process and of the children that it has waited for.
fn cpu_seconds() -> f64 {
    let used = |who| {
        // SAFETY: `rusage` is plain integers, and the system call writes only to the one it is given.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            assert_eq!(libc::getrusage(who, &mut usage), 0);
            usage
        };
        [usage.ru_utime, usage.ru_stime].map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
    };
    [libc::RUSAGE_SELF, libc::RUSAGE_CHILDREN]
        .into_iter()
        .flat_map(used)
        .sum()
}
