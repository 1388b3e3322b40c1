//! `run`. Standard output is the program's alone.

use std::io::IsTerminal;

use anyhow::Result;
use gridjudge_judge::judge::{Debugger, RunByHand};
use gridjudge_judge::{Inputs, LaunchMode, Solution, Submission, Worker};
use gridjudge_packages::load::{self, Purpose};
use gridjudge_runner::interrupt;

use super::subject;
use crate::cli::Run;
use crate::report::judge::{compile_error, remark_block};
use crate::report::terminal;
use crate::{console, status};

pub fn run(args: Run) -> Result<u8> {
    let named = args.solution.map_or(Submission::Bundled, Submission::File);
    let (name, submission) = subject::of(args.problem, named);
    let (options, monitor) = (args.toolchain.options(args.confinement), console::monitor());
    let (mut problem, submission) =
        load::with_solution(&name, &options, submission, Purpose::Running, &monitor)?;
    interrupt::install()?;
    problem.mention_unused_toolchain(std::slice::from_ref(&submission), &monitor);
    let worker = &mut Worker::new(&monitor, LaunchMode::Quick);
    let (mut test, mut input) = (None, None);
    if let Some(name) = &args.test {
        // It may well be fed the interactor's half of a sample.
        problem.test_set.samples_are_transcripts = false;
        let entry = problem.test_set.named(name, submission.path())?;
        let test = test.insert(entry.load(worker, &Inputs::default())?);
        input = Some(test.input.hand_over(worker, "input")?);
    }
    let source = submission.path().unwrap_or("".as_ref());
    let mut flags = problem.toolchains.debug_flags(source);
    if args.debugger.is_some() {
        flags.extend(Debugger::flags(&submission)?);
    }
    let build = (args.sanitize.build, &flags[..]);
    let solution = match Solution::build_with(&problem, &submission, build, &monitor)? {
        Ok(solution) => solution,
        Err(error) => {
            console::say_styled(&terminal::document(&compile_error(&error)));
            return Ok(status::REJECTED);
        }
    };
    let (name, debugger, input) = (submission.name(), args.debugger, input.as_deref());
    if debugger.is_some() {
        console::note("`run` starts it, and after a crash `bt` shows the calls");
    } else if input.is_none() && std::io::stdin().is_terminal() {
        console::prompt(&format!("{name} is running: type its input"));
    }
    let Some(crash) = (RunByHand { input, debugger }).run(&problem, &solution, worker)? else {
        return Ok(0);
    };
    let (verdict, remarks) = (terminal::coloured(&crash), remark_block(&crash));
    console::say_styled(&format!("{verdict} {name} {}\n", crash.message));
    console::say_styled(&terminal::blocks(remarks.as_slice()));
    for warning in solution.compiler_warnings() {
        console::warning(&warning);
    }
    Ok(status::REJECTED)
}
