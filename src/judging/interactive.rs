//! Interactive problems, under testlib's protocol: `interactor INPUT REPORT [ANSWER]`.

use std::ffi::OsString;

use anyhow::Result;
use gridjudge_runner::{Ending, Input, Job, Program, Side};

use super::helper::{self, hand_over};
use super::{Attempt, Captured, Verdict, Worker};
use crate::cli::Protocol;
use crate::files::{self, MAX_TEST_BYTES};
use crate::task::Task;
use crate::task::tests::Test;

/// The attempt's output is what the interactor reported, which any checker then judges.
pub fn run(
    task: &Task,
    worker: &mut Worker,
    solution: &Job,
    interactor: &Program,
    test: &Test,
) -> Result<Attempt> {
    let input = hand_over(worker, "input", &test.input[..])?;
    let report = hand_over(worker, "report", &b""[..])?;
    let answer = test
        .answer
        .as_ref()
        .map(|answer| hand_over(worker, "answer", &answer[..]));
    let mut args: Vec<OsString> = vec![input.into(), report.clone().into()];
    args.extend(answer.transpose()?.map(OsString::from));
    let job = Job {
        args: &args,
        ..Job::new(interactor, Input::Bytes(b""), task.helper_limits)
    };
    let talk = worker.runner()?.interact(solution, &job)?;
    let jury = &talk.interactor;
    let jury_says = helper::ruling(
        "interactor",
        Protocol::Testlib,
        jury,
        job.limits,
        &jury.stderr,
    );
    let mut attempt = Attempt::of_outcome(talk.solution, solution.limits);
    attempt.transcript = talk.transcript;
    attempt.output = Captured::Bytes(files::read(&report, MAX_TEST_BYTES)?);

    // The side that is left alone often fails for just that reason, so the first to go wrong is
    // blamed. But an interactor that hangs keeps the solution waiting, and so always ends second.
    let jury_hung = matches!(jury.ending, Ending::Idle | Ending::TimeLimit);
    let kept_waiting = jury_hung && attempt.verdict() == Verdict::TimeLimit;
    let solution_failed = !attempt.ruling.is_accepted();
    let solution_failed_first =
        solution_failed && talk.first_to_end == Side::Solution && !kept_waiting;
    match jury_says {
        Err(failed) if solution_failed_first => {
            attempt.ruling.warning = Some(format!("afterwards, {}", failed.message));
        }
        Ok(_) if solution_failed_first => {}
        Ok(ruling) if ruling.is_accepted() && solution_failed => {}
        Ok(ruling) => attempt.ruling = ruling,
        Err(failed) => failed.overrule(&mut attempt),
    }
    Ok(attempt)
}
