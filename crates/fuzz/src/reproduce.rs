//! Reproduces a failure in new processes, if it came from warm runs.

use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_judge::built::same_bytes;
use gridjudge_judge::{LaunchMode, Tool, Uncertainty, Worker};

use crate::fuzzer::{Fuzzer, Trial};
use crate::sources::generator::input_of_new_process;

/// A solution may fail by chance, so a failure that does not repeat gets this many runs or this long.
const RETRIES: u32 = 20;
const RETRY_TIME: Duration = Duration::from_secs(1);

impl Fuzzer<'_> {
    /// The failure as new processes give it. If they give another verdict, or none, a mismatch has
    /// been noted.
    ///
    /// Only what ran warm is repeated, so a flaky failure of a fresh run is not lost.
    pub fn reproduce(self, worker: &mut Worker, trial: Trial) -> Result<Option<Trial>> {
        worker.in_new_processes(|worker| {
            if !self.generator_repeats(worker, &trial)? {
                self.note_unreproduced(&trial)?;
                return Ok(None);
            }
            let trial = self.judge_again(worker, trial)?;
            Ok(Some(trial).filter(Trial::is_failure))
        })
    }

    /// False if only a warm run of the generator makes this input.
    fn generator_repeats(self, worker: &mut Worker, trial: &Trial) -> Result<bool> {
        let warm_run = trial.candidate.generator_run.filter(|run| run.was_warm);
        let (Some(generator), Some(run)) = (&self.problem.inputs.generator, warm_run) else {
            return Ok(true);
        };
        let built = generator.tool.built(&worker.monitor)?;
        if built.varies() {
            return Ok(true);
        }
        let again = input_of_new_process(self, worker, run.round);
        let is_same = again.as_deref() == Some(&trial.candidate.test.input.bytes()?);
        if !is_same {
            built.note_mismatch(built.program.warmth());
        }
        Ok(is_same)
    }

    fn judge_again(self, worker: &mut Worker, trial: Trial) -> Result<Trial> {
        let jury = &self.problem.jury;
        let warm = &trial.attempt.trace;
        if warm.warmth.is_none() && jury.judges_one_output() {
            return self.check_output_again(worker, trial);
        }
        // Both sides of an interaction ran in new processes, and no checker had a say.
        if warm.warmth.is_none() && jury.checkers().is_empty() {
            return Ok(trial);
        }
        let again = self.try_input(worker, trial.candidate.clone())?;
        let fresh = &again.attempt.trace;
        let is_alike =
            warm.ending == fresh.ending && same_bytes(warm.output.reader(), fresh.output.reader());
        if let (Some(solution), Some(warmth), false) =
            (self.solution.built(), warm.warmth, is_alike)
        {
            solution.note_mismatch(warmth);
        } else if again.verdict() == trial.verdict() {
            return Ok(again);
        } else {
            self.note_jury_mismatch();
            // The same output has passed, so the solution has not failed by chance.
            if jury.judges_one_output() {
                return Ok(if trial.jury_was_warm { again } else { trial });
            }
        }
        self.retry(worker, &trial, again)
    }

    /// For a solution that ran in a new process already.
    fn check_output_again(self, worker: &mut Worker, mut trial: Trial) -> Result<Trial> {
        if !trial.jury_was_warm || !trial.attempt.trace.ended_well() {
            return Ok(trial);
        }
        let test = &mut trial.candidate.test;
        let answering = self.fetch_answer(worker, test, trial.candidate.weight)?;
        let output = &trial.attempt.trace.output;
        let jury = &self.problem.jury;
        let ruling = jury.decide(worker, test, answering, output)?;
        if ruling.verdict != trial.verdict() {
            self.note_jury_mismatch();
        }
        trial.attempt.ruling = ruling.remarking(self.doubt_about(&trial.candidate)?);
        Ok(trial)
    }

    /// If no retry fails, the report will mention the warm failure.
    fn retry(self, worker: &mut Worker, warm: &Trial, mut again: Trial) -> Result<Trial> {
        let started = Instant::now();
        for _ in 1..RETRIES {
            if again.is_failure() || started.elapsed() > RETRY_TIME {
                break;
            }
            again = self.try_input(worker, again.candidate)?;
        }
        if !again.is_failure() {
            self.note_unreproduced(warm)?;
        }
        Ok(again)
    }

    fn note_unreproduced(self, failure: &Trial) -> Result<()> {
        let input = failure.candidate.test.input.bytes()?.into_owned();
        let uncertainty = Uncertainty::UnreproducedFailure(failure.verdict(), input);
        let _ = self.unreproduced.set(uncertainty);
        Ok(())
    }

    /// The jury has ruled in two ways on one output, and any of its warm programs may be the cause.
    fn note_jury_mismatch(self) {
        let tools = self.problem.jury.tools();
        for built in tools.into_iter().filter_map(Tool::if_built) {
            if built.is_kept_warm(LaunchMode::Warm) {
                built.note_mismatch(built.program.warmth());
            }
        }
    }
}
