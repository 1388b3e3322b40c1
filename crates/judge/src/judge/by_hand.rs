//! A solution on the caller's own standard streams, with nothing to judge its output.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail};
use gridjudge_runner::{Ending, Input, Job, Language, Program, words};
use serde::Deserialize;

use super::solution::{Build, Solution, Submission};
use crate::build_spec::confined_command;
use crate::hint::Hint;
use crate::pool::Worker;
use crate::problem::Problem;
use crate::ruling::Ruling;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Debugger {
    Gdb,
    Lldb,
}

pub struct RunByHand<'a> {
    /// In the place of the caller's standard input.
    pub input: Option<&'a Path>,
    pub debugger: Option<Debugger>,
}

impl Debugger {
    /// With these it can name each line and variable.
    pub fn flags(submission: &Submission) -> Result<Vec<String>> {
        let no_optimisation = match submission.language() {
            Some(Language::C | Language::Cpp) => "-O0",
            Some(Language::Rust) => "-Copt-level=0",
            _ => bail!("a debugger needs a C, C++ or Rust source file"),
        };
        Ok(vec!["-g".into(), no_optimisation.into()])
    }

    /// It stops at its prompt, where `run` starts the program on `input`.
    fn command(self, program: &Program, input: Option<&Path>) -> Vec<OsString> {
        let input = input.map(|path| words::quote(&path.to_string_lossy()));
        let (name, flag, setting) = match self {
            Debugger::Gdb => ("gdb", "-ex", "set args <"),
            Debugger::Lldb => ("lldb", "-o", "settings set target.input-path"),
        };
        let redirect = input.map(|path| [flag.into(), format!("{setting} {path}").into()]);
        let start = [name.into(), program.executable().into()];
        start
            .into_iter()
            .chain(redirect.into_iter().flatten())
            .collect()
    }
}

impl RunByHand<'_> {
    /// With the problem's stack and no limit on time. Returns the ruling on a crash.
    pub fn run(
        &self,
        problem: &Problem,
        solution: &Solution,
        worker: &mut Worker,
    ) -> Result<Option<Ruling>> {
        let runner = worker.runner()?;
        let built = solution.built().context("the solution is not a program")?;
        let (program, limits) = (&built.program, problem.limits.usual());
        if let (Some(debugger), Some(source)) = (self.debugger, solution.submission.path()) {
            let rules = problem
                .toolchains
                .for_solution(source, Build::Normal)
                .confinement;
            let mut command = confined_command(debugger.command(program, self.input), rules)?;
            let read = [program.executable(), source].into_iter().chain(self.input);
            command = read.fold(command, Program::reading);
            command = solution
                .stack
                .into_iter()
                .fold(command, Program::with_stack);
            runner.run_attached(&Job::new(&command, Input::Bytes(b""), limits))?;
            return Ok(None);
        }
        let input = self.input.map_or(Input::Bytes(b""), Input::File);
        let ending = runner.run_attached(&Job::new(program, input, limits))?;
        let hides_line = matches!(ending, Ending::Signalled { .. })
            && solution.build == Build::Normal
            && solution.submission.is_c_or_cpp();
        let crash = Ruling::of_ending(&ending, limits);
        Ok(crash.map(|it| it.remarking(hides_line.then_some(Hint::Sanitize))))
    }
}
