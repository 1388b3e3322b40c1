//! An interaction in which both sides wait.

use gridjudge_runner::{Ending, Language, Side};

use super::failed_run::FailedRun;
use crate::cause::Cause;
use crate::ruling::Verdict;

pub fn cause(run: &FailedRun) -> Option<Cause> {
    let trace = &run.attempt.trace;
    let is_deadlock = run.problem.jury.interactor.is_some()
        && run.attempt.ruling.verdict == Verdict::TimeLimit
        && trace.ending == Some(Ending::Idle);
    if !is_deadlock {
        return None;
    }
    let has = |words: &[&str]| {
        run.code()
            .any(|(_, line)| words.iter().any(|word| line.contains(word)))
    };
    let redefines_endl = has(&["define endl"]);
    let flushes = has(&["flush", "Flush", "setbuf", "setvbuf", "unitbuf"])
        || has(&["endl"]) && !redefines_endl;
    // Reading from a tied `cin`, or by `input()`, flushes too.
    let advice = match run.language {
        Some(Language::C) => Some("fflush(stdout)"),
        Some(Language::Cpp) if has(&["cout"]) && has(&["tie(", "scanf"]) => Some("cout.flush()"),
        Some(Language::Cpp) if has(&["printf", "puts"]) && has(&["scanf"]) => {
            Some("fflush(stdout)")
        }
        Some(Language::Python) if has(&["stdin"]) => Some("sys.stdout.flush()"),
        Some(Language::Java) if has(&["PrintWriter", "BufferedWriter"]) => Some("flush()"),
        Some(Language::Rust) if has(&["BufWriter"]) => Some("flush()"),
        Some(Language::Go) if has(&["NewWriter"]) => Some("Flush()"),
        _ => None,
    };
    // A line that got through shows that something flushes.
    let was_heard = trace.transcript.iter().any(|line| line.0 == Side::Solution);
    match advice {
        Some(call) if !flushes && !was_heard => Some(Cause::NeverFlushes(call)),
        _ => Some(Cause::BothSidesWait),
    }
}
