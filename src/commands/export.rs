use anyhow::Result;
use gridjudge_engine::files::{self, Destination};
use gridjudge_engine::judge::{self, Submission};
use gridjudge_engine::load::{self, lookup};
use gridjudge_engine::options::Options;
use gridjudge_engine::pool::{Pace, Pool};
use gridjudge_engine::{Verdict, export};
use gridjudge_runner::interrupt;

use crate::cli::{Export, JobsArg};
use crate::report::terminal;
use crate::{console, status};

pub fn run(args: Export) -> Result<u8> {
    let problem = lookup::bundled(&args.problem)?;
    let tuned = lookup::solution(problem, false)?;
    let source = export::one_file(
        problem.info(),
        &if args.plain { tuned.plain() } else { tuned },
    )?;
    if args.verify {
        let verdict = verify(problem.info().id, &source)?;
        if verdict != Verdict::Accepted {
            return Ok(status::of(verdict));
        }
    }
    match &args.output.file {
        // An earlier export may have been edited since, so it is never taken for ours.
        Some(path) => {
            Destination::replacing(path, args.output.force, |_| false).write(source.as_bytes())?;
            console::say(&format!("wrote {}", files::name_of(path)));
        }
        None => console::print_raw(&source)?,
    }
    Ok(0)
}

/// Reports on stderr, since stdout may be getting the file.
fn verify(id: &str, source: &str) -> Result<Verdict> {
    interrupt::install()?;
    let monitor = console::monitor();
    let problem = load::problem(id.as_ref(), &Options::default(), &monitor)?;
    let mut pool = Pool::new(JobsArg::default().count(), &monitor, Pace::Measured);
    let file = Submission::File(pool.one_worker().hand_over("main.rs", source.as_bytes())?);
    let request = judge::Request {
        submission: &file,
        sanitize: false,
        named: &[],
        show: false,
    };
    let (text, verdict) = match judge::run(&mut pool, &problem, &request)? {
        Err(error) => (
            terminal::compile_error("the export", &error),
            Verdict::CompileError,
        ),
        Ok(suite) => (
            terminal::suites(std::slice::from_ref(&suite)),
            suite.verdict(),
        ),
    };
    console::say_styled(&text);
    Ok(verdict)
}
