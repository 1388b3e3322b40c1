//! What `fuzz` says: what was covered, or the failure and how to see it again.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use gridjudge_runner::interrupt;
use itertools::Itertools;
use serde_json::{Value, json};

use super::replay::replay;
use crate::cli::Fuzz;
use crate::console::{self, FAINT, styled};
use crate::files;
use crate::fuzzing::{Failure, Findings, Fuzzer, Reduction, Tally};
use crate::judging::{Ruling, Verdict, Worker};
use crate::report::evidence::Evidence;
use crate::report::{html, json, terminal};
use crate::task::{Task, saved};
use crate::units::{counted, grouped};

struct Explained {
    input: String,
    evidence: Evidence,
    reduction: Reduction,
    saved: Option<PathBuf>,
    replay: String,
}

pub struct FuzzReport {
    title: String,
    seed: u64,
    tally: Tally,
    sanitized_cases: u64,
    uncompared: u64,
    elapsed: Duration,
    ruling: Ruling,
    failure: Option<Explained>,
}

impl FuzzReport {
    pub fn new(
        args: &Fuzz,
        fuzzer: Fuzzer,
        max_size: Option<u64>,
        mut plain: Findings,
        mut sanitized: Option<Findings>,
        worker: &mut Worker,
    ) -> Result<Self> {
        let task = fuzzer.task;
        let under_sanitizers = args.sanitize || plain.failure.is_none();
        let failure = plain
            .failure
            .take()
            .or_else(|| sanitized.as_mut()?.failure.take());
        let sanitized_cases = sanitized.map_or(0, |findings| findings.tally.cases());
        let ruling = match &failure {
            Some(failure) => failure.failing.attempt.ruling.clone(),
            None => Ruling {
                warning: plain.warning.take(),
                ..Ruling::new(
                    Verdict::Accepted,
                    coverage(args, task, max_size, &plain, sanitized_cases),
                )
            },
        };
        let explain = |failure| explain(args, fuzzer, failure, under_sanitizers, worker);
        Ok(FuzzReport {
            title: format!("{} on {}", fuzzer.solution.name, task.name),
            seed: fuzzer.seed,
            tally: plain.tally,
            sanitized_cases,
            uncompared: plain.uncompared,
            elapsed: plain.elapsed,
            ruling,
            failure: failure.map(explain).transpose()?,
        })
    }

    pub fn verdict(&self) -> Verdict {
        self.ruling.verdict
    }

    /// The lines under the evidence.
    fn closing(&self) -> Vec<String> {
        let (cases, seconds) = (
            self.tally.cases() + self.sanitized_cases,
            self.elapsed.as_secs_f64(),
        );
        let Some(failure) = &self.failure else {
            let stopped = if interrupt::requested() {
                "Interrupted after "
            } else {
                ""
            };
            let cases = counted(self.tally.cases(), "case");
            return vec![format!(
                "{stopped}{cases} in {seconds:.1} s, with seed {}.",
                self.seed
            )];
        };
        let reduction = match failure.reduction {
            Reduction::Minimal => "No smaller input fails this way.",
            Reduction::Shrunk => "Shrunk as far as it would go.",
            Reduction::CutShort => "Shrinking was cut short; --shrink-time allows it longer.",
            Reduction::SmallestSeen => "This is the smallest failure seen.",
            Reduction::Flaky => {
                "The failure is flaky: the same input passed when it was run again."
            }
            Reduction::NotTried => "This is not the solution's fault.",
        };
        let found = format!(
            "Found after {}, with seed {}. {reduction}",
            counted(cases, "case"),
            self.seed
        );
        let saved = failure
            .saved
            .as_deref()
            .map(|path| format!("Saved as {}", files::name_of(path)));
        [
            Some(found),
            saved,
            Some(format!("Replay: {}", failure.replay)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn is_flaky(&self) -> bool {
        self.failure
            .as_ref()
            .is_some_and(|failure| failure.reduction == Reduction::Flaky)
    }

    pub fn text(&self) -> String {
        let flaky = if self.is_flaky() { " (flaky)" } else { "" };
        let mut text = format!(
            "{}{flaky} {}\n",
            self.verdict().coloured(),
            self.ruling.message
        );
        text += &terminal::warning(&self.ruling);
        let closing = self.closing().join("\n");
        let _ = match &self.failure {
            Some(failure) => writeln!(text, "{}\n{closing}", terminal::evidence(&failure.evidence)),
            None => writeln!(text, "{}", styled(FAINT, closing)),
        };
        text
    }

    pub fn json(&self) -> Value {
        let Tally {
            saved,
            listed,
            edges,
            random,
            ..
        } = self.tally;
        let run = json!({
            "cases": self.tally.cases(),
            "seed": self.seed,
            "time_ms": crate::units::milliseconds(self.elapsed),
            "uncompared": self.uncompared,
            "interrupted": interrupt::requested(),
            "coverage": {"saved": saved, "listed": listed, "edges": edges, "random": random, "sanitized": self.sanitized_cases},
        });
        let failure = self.failure.as_ref().map(|failure| {
            json!({
                "input": failure.input,
                "minimal": failure.reduction == Reduction::Minimal,
                "flaky": self.is_flaky(),
                "saved": failure.saved.as_deref().map(Path::to_string_lossy),
                "replay": failure.replay,
            })
        });
        json::merged(
            json::merged(run, json::ruling(&self.ruling)),
            failure.into(),
        )
    }

    pub fn page(&self) -> String {
        let evidence = self.failure.as_ref().map(|failure| &failure.evidence);
        let closing = self
            .closing()
            .iter()
            .map(|line| html::paragraph(line))
            .join("");
        html::verdict_page(
            self.verdict(),
            &self.title,
            &(html::failure(&self.ruling, evidence) + &closing),
        )
    }
}

fn explain(
    args: &Fuzz,
    fuzzer: Fuzzer,
    failure: Failure,
    sanitized: bool,
    worker: &mut Worker,
) -> Result<Explained> {
    let (task, mut failing) = (fuzzer.task, failure.failing);
    let is_solutions = failing.attempt.verdict() != Verdict::Fault;
    if is_solutions {
        // The answer is a help to the reader; the failure stands without it.
        let _ = task.fetch_answer(worker, &mut failing.test, task.helper_limits);
    }
    let mut evidence = Evidence::gather(task, &failing.test, &failing.attempt)?;
    let ours = task
        .bundled()
        .and_then(|problem| gridjudge_solutions::find(problem.info().id));
    if let Some(ours) = ours
        .filter(|_| failing.test.answer.is_none() && !args.solution.is_bundled() && is_solutions)
    {
        // Only the start is shown, and the solver stops when this is full.
        let mut start = std::io::Cursor::new(vec![0; (1 << 20) + 1].into_boxed_slice());
        let _ = ours.solve(&mut &failing.test.input[..], &mut start);
        evidence.add_answer(&start.get_ref()[..start.position() as usize]);
    }
    let saving = (is_solutions && !args.no_save).then(|| saved::save(task, &failing.test));
    let saved = saving.transpose().unwrap_or_else(|error| {
        console::note(&format!("note: the failure was not saved: {error:#}"));
        None
    });
    Ok(Explained {
        input: String::from_utf8_lossy(&failing.test.input).into_owned(),
        evidence,
        reduction: failure.reduction,
        replay: replay(
            saved.as_deref(),
            sanitized,
            fuzzer.seed,
            args.seed.is_some(),
        ),
        saved,
    })
}

fn coverage(
    args: &Fuzz,
    task: &Task,
    max_size: Option<u64>,
    findings: &Findings,
    sanitized: u64,
) -> String {
    let tally = findings.tally;
    let (cells, side) = (tally.listed_to, tally.listed_to.isqrt());
    let whole_problem = task.bundled().is_some_and(|problem| {
        max_size.is_none_or(|size| size == *problem.info().sizes(task.scale).end())
    });
    let listed = match (tally.listed_all, whole_problem) {
        _ if cells == 0 => counted(tally.listed, "small case"),
        (true, true) => format!("every valid case, all {}", grouped(tally.listed)),
        (true, false) => format!(
            "every case up to {side}x{side}, all {}",
            grouped(tally.listed)
        ),
        _ if side * side == cells => format!("every case up to {side}x{side}"),
        _ => format!("every case up to {side}x{side} (any shape of up to {cells} cells)"),
    };
    let listed = match args.shard.filter(|shard| shard.1 > 1) {
        Some((part, of)) => format!(
            "part {part} of {of} of {}",
            listed.split(", all").next().unwrap_or_default()
        ),
        None => listed,
    };
    let random = if task.generator.is_some() {
        "generated input"
    } else {
        "random case"
    };
    let parts = [
        (tally.saved, counted(tally.saved, "saved failure")),
        (tally.listed, listed),
        (tally.edges, counted(tally.edges, "edge case")),
        (tally.random, counted(tally.random, random)),
        (
            sanitized,
            format!("{} under the sanitizers", grouped(sanitized)),
        ),
    ];
    let mut parts = parts
        .into_iter()
        .filter(|part| part.0 > 0)
        .map(|part| part.1)
        .collect_vec();
    let last = parts.pop().unwrap_or("nothing was tried".into());
    let mut text = if parts.is_empty() {
        last
    } else {
        format!("{} and {last}", parts.join(", "))
    };
    if args.exhaustive && args.max_size.is_none() && !whole_problem {
        text += "; --max-size goes further";
    }
    if findings.uncompared > 0 {
        let _ = write!(
            text,
            "; {} too large for the brute force, so only run",
            grouped(findings.uncompared)
        );
    }
    text
}
