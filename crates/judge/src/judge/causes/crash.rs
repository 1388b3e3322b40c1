//! The source line of a crash, and recursion that went too deep.

use gridjudge_runner::{Ending, Job, Language, Limits};

use super::failed_run::FailedRun;
use crate::cause::Cause;
use crate::excerpt::{self, Excerpt};
use crate::judge::evidence::{Evidence, Subject};
use crate::judge::solution::{Build, Solution};
use crate::judge::{sanitizer, traceback};
use crate::pool::Worker;
use crate::ruling::Verdict;

/// A stack trace that has been through the source this often is a recursion.
const RECURSIVE_FRAMES: usize = 8;

/// Whether a crashed solution may be built again with the sanitizers, which takes seconds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SecondBuild {
    Allowed,
    Forbidden,
}

pub fn cause(
    run: &FailedRun,
    worker: &mut Worker,
    second_build: SecondBuild,
    evidence: &mut Evidence,
) -> Option<Cause> {
    if run.solution.is_sanitized() {
        return None;
    }
    let trace = &run.attempt.trace;
    let ending = trace.ending.as_ref()?;
    if !matches!(
        run.attempt.ruling.verdict,
        Verdict::RuntimeError | Verdict::MemoryLimit
    ) {
        // A thread's crash leaves the status at 0. After an interactor has left, any crash is a symptom.
        let thread_crashed =
            run.problem.jury.interactor.is_none() && trace.stderr.contains("Exception in thread ");
        return thread_crashed.then(|| from_stack_trace(run, worker, evidence))?;
    }
    match (run.language?, ending) {
        (Language::C | Language::Cpp, Ending::Signalled { .. } | Ending::MemoryLimit) => {
            of_native_crash(run, worker, second_build, evidence)
        }
        // These two keep their calls on the heap.
        (Language::Python | Language::Go, Ending::MemoryLimit) => None,
        (language, Ending::MemoryLimit) => {
            fills_the_stack(run, worker).then_some(Cause::RecursionTooDeep {
                at: None,
                language,
                stack: None,
            })
        }
        (_, Ending::Exited(1..) | Ending::Signalled { .. }) => {
            from_stack_trace(run, worker, evidence)
        }
        _ => None,
    }
}

/// C and C++ print no stack trace, so the cause is found by running the program again.
fn of_native_crash(
    run: &FailedRun,
    worker: &mut Worker,
    second_build: SecondBuild,
    evidence: &mut Evidence,
) -> Option<Cause> {
    let is_signal = run.attempt.trace.ending != Some(Ending::MemoryLimit);
    let filled_stack = fills_the_stack(run, worker);
    if !is_signal && !filled_stack {
        return None;
    }
    // The sanitizers' larger frames may overflow a stack that the plain program fits in.
    if second_build == SecondBuild::Allowed
        && let Some(found) = under_sanitizers(run, worker)
        && found.is_recursion == filled_stack
    {
        evidence.add_lines(Subject::Source, found.source_excerpt.unwrap_or_default());
        return Some(found.cause);
    }
    let stack = stack_bytes(run);
    if filled_stack {
        return Some(Cause::FillsStack(stack));
    }
    needs_more_stack(run, worker).then_some(Cause::NeedsLargerStack(stack))
}

fn stack_bytes(run: &FailedRun) -> u64 {
    run.solution.stack.unwrap_or(run.limits().memory_bytes)
}

/// The stack is as large as the memory, so either may run out first. With more memory and the same
/// stack, only a program that fills the stack dies.
fn fills_the_stack(run: &FailedRun, worker: &mut Worker) -> bool {
    let (Some(job), stack) = (run.job(), stack_bytes(run)) else {
        return false;
    };
    let is_nearly_full = |kb: Option<u64>| kb.is_some_and(|kb| kb * 1024 >= stack / 8 * 7);
    if !is_nearly_full(run.attempt.trace.usage.memory_kb)
        && run.attempt.trace.ending != Some(Ending::MemoryLimit)
    {
        return false;
    }
    let mut dies_with = |stack: u64| {
        let roomy = Job {
            program: &job.program.clone().with_stack(stack),
            limits: Limits {
                // The JVM needs several times its stack to unwind it.
                memory_bytes: job.limits.memory_bytes + 8 * stack,
                time: 3 * job.limits.time,
                ..job.limits
            },
            ..job
        };
        let outcome = worker.run(&roomy).ok()?;
        let segfaults =
            matches!(&outcome.ending, Ending::Signalled { name, .. } if name == "SIGSEGV");
        Some((
            outcome.overflowed_stack(),
            outcome.memory_kb.filter(|_| segfaults),
        ))
    };
    match dies_with(stack) {
        Some((true, _)) => true,
        // A crash of another kind would come at the same size with half the stack.
        Some((false, Some(full))) if is_nearly_full(Some(full)) => {
            let half = dies_with(stack / 2).and_then(|end| end.1);
            half.is_some_and(|half| (half + stack / 4096) < full)
        }
        _ => false,
    }
}

/// A frame that leaps past the end of the stack touches little of it.
fn needs_more_stack(run: &FailedRun, worker: &mut Worker) -> bool {
    let Some(job) = run.job() else {
        return false;
    };
    let memory_bytes = 4 * job.limits.memory_bytes;
    let roomy = Job {
        program: &job.program.clone().with_stack(memory_bytes),
        limits: Limits {
            memory_bytes,
            ..job.limits
        },
        ..job
    };
    let mut ends_well = |job| {
        worker
            .run(job)
            .ok()
            .map(|it| it.ending == Ending::Exited(0))
    };
    // The usual run is repeated, in case the crash is left to chance.
    [(&roomy, true), (&job, false), (&roomy, true)]
        .iter()
        .all(|&(job, due)| ends_well(job) == Some(due))
}

struct SanitizedCrash {
    cause: Cause,
    is_recursion: bool,
    source_excerpt: Option<Excerpt>,
}

fn under_sanitizers(run: &FailedRun, worker: &mut Worker) -> Option<SanitizedCrash> {
    let submission = &run.solution.submission;
    let source = submission.path()?;
    let built = Solution::build(run.problem, submission, Build::Sanitized, &worker.monitor);
    let sanitized = built.ok()?.ok()?;
    let second_run = run.problem.run(worker, &sanitized, run.test, None).ok()?;
    let mut trace = second_run.trace;
    if trace.ended_well() {
        return None;
    }
    let name = source.file_name()?.to_string_lossy();
    let is_recursion = trace.overflowed_stack
        && trace.stderr.matches(&format!("{name}:")).count() >= RECURSIVE_FRAMES;
    let at = sanitizer::place(&trace.stderr, source).map(|place| run.source_line(place.line));
    let finding = sanitizer::explain(&mut trace, source, worker.monitor.line_width)?;
    let cause = if is_recursion && at.is_some() {
        Cause::RecursionTooDeep {
            at,
            language: run.language?,
            stack: Some(stack_bytes(run)),
        }
    } else {
        Cause::SanitizersFind(finding.message.clone())
    };
    Some(SanitizedCrash {
        cause,
        is_recursion,
        source_excerpt: trace.source_excerpt,
    })
}

/// For the runtimes that print a stack trace.
fn from_stack_trace(run: &FailedRun, worker: &Worker, evidence: &mut Evidence) -> Option<Cause> {
    let trace = &run.attempt.trace;
    let language = run.language?;
    let place = traceback::place(&trace.stderr, run.solution.submission.path()?, language);
    if let Some(place) = place {
        let width = worker.monitor.line_width;
        evidence.add_lines(
            Subject::Source,
            excerpt::around(run.source.as_bytes(), place, 2, width),
        );
    }
    let at = place.map(|place| run.source_line(place.line));
    let last_line = trace.stderr.trim_end().lines().last().unwrap_or_default();
    let is_too_deep = match language {
        Language::Python => last_line.starts_with("RecursionError"),
        _ => trace.overflowed_stack,
    };
    if is_too_deep {
        return Some(Cause::RecursionTooDeep {
            at,
            language,
            stack: None,
        });
    }
    at.map(Cause::CrashedAt)
}
