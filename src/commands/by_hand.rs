//! `run`. Standard output is the program's alone.

use std::io::IsTerminal;

use anyhow::Result;
use gridjudge_judge::judge::{self, Crash, Submission};
use gridjudge_packages::load::{self, Purpose};
use gridjudge_runner::interrupt;

use super::subject;
use crate::cli::Run;
use crate::report::document::{Block, Span, Tone};
use crate::report::judge::{compile_error, remark_block};
use crate::report::terminal;
use crate::{console, status};

pub fn run(args: Run) -> Result<u8> {
    let named = args.solution.map_or(Submission::Bundled, Submission::File);
    let (name, submission) = subject::of(args.problem, named);
    let options = args.toolchain.options(args.confinement);
    let monitor = console::monitor();
    let (problem, submission) =
        load::with_solution(&name, &options, submission, Purpose::Running, &monitor)?;
    interrupt::install()?;
    let on_start = || {
        if std::io::stdin().is_terminal() {
            console::prompt(&format!("{} is running: type its input", submission.name()));
        }
    };
    let text = match judge::run_by_hand(
        &problem,
        &submission,
        args.sanitize.build,
        &monitor,
        on_start,
    )? {
        Ok(None) => return Ok(0),
        Ok(Some(crash)) => terminal::blocks(&crash_blocks(&submission.name(), &crash)),
        Err(error) => terminal::document(&compile_error(&error)),
    };
    console::say_styled(&text);
    Ok(status::REJECTED)
}

fn crash_blocks(name: &str, crash: &Crash) -> Vec<Block> {
    let mut blocks = vec![Block::Line(vec![
        Span::Label(crash.ruling.verdict().into()),
        Span::text(format!(" {name} {}", crash.ruling.message())),
    ])];
    blocks.extend(remark_block(&crash.ruling));
    for warning in &crash.compiler_warnings {
        blocks.push(Block::tagged(Tone::Warning, "warning:", warning));
    }
    blocks
}
