use anyhow::{Context, Result};
use gridjudge_checker::Problem;
use gridjudge_runner::interrupt;

use crate::cli::{Export, JobsArg, RunArgs, SolutionArgs};
use crate::files::{self, Destination};
use crate::judging::suite::Suite;
use crate::judging::{Pool, Solution, Verdict};
use crate::report::terminal;
use crate::task::{Task, lookup};
use crate::{console, export};

pub fn run(args: Export) -> Result<u8> {
    let problem = lookup::bundled(&args.problem)?;
    let source = export::one_file(problem.info(), &lookup::solution(problem, false)?)?;
    if args.verify {
        let verdict = verify(problem, &source)?;
        if verdict != Verdict::Accepted {
            return Ok(verdict.exit_status());
        }
    }
    match &args.output.file {
        // An earlier export may have been edited since, so it is never taken for ours.
        Some(path) => {
            Destination::replacing(path, args.output.force, |_| false).write(source.as_bytes())?;
            console::note(&format!("wrote {}", files::name_of(path)));
        }
        None => console::print_raw(&source)?,
    }
    Ok(0)
}

/// Reports on stderr, since stdout may be getting the file.
fn verify(problem: &'static dyn Problem, source: &str) -> Result<Verdict> {
    interrupt::install()?;
    let task = Task::of_bundled(problem, false, RunArgs::default());
    let mut pool = Pool::new(JobsArg::default().count());
    let path = pool.one_worker().runner()?.files_dir().join("main.rs");
    std::fs::write(&path, source).context("cannot write the file for rustc")?;
    let args = SolutionArgs {
        path: Some(path),
        command: Vec::new(),
    };
    let (text, verdict) = match Solution::build(&task, &args, false)? {
        Err(error) => (
            terminal::compile_error("the export", &error),
            Verdict::CompileError,
        ),
        Ok(solution) => {
            let suite = Suite::run(&mut pool, &task, &solution, &task.own_tests()?)?;
            (terminal::suite(&suite), suite.verdict())
        }
    };
    console::styled_note(&text);
    Ok(verdict)
}
