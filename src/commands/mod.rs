//! One module a command. Each returns the exit status; an error is the harness's or the caller's.

mod bench;
mod check;
mod export;
mod fuzz;
mod fuzz_report;
mod generate;
mod go;
mod go_report;
mod judge;
mod list;
mod replay;
mod show;
mod solve;

use anyhow::Result;
use clap::CommandFactory;

use crate::cli::{Cli, Command, ReportArgs};
use crate::files::Destination;
use crate::judging::{CompileError, Verdict};
use crate::report::{html, json, terminal};
use crate::{companion, console, play};

pub fn run(command: Command) -> Result<u8> {
    match command {
        Command::List(args) => list::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Check(args) => check::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Fuzz(args) => fuzz::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Export(args) => export::run(args),
        Command::Show(args) => show::run(args),
        Command::Play(args) => play::run(args),
        Command::Go(args) => go::run(args),
        Command::Listen(args) => companion::listen(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridjudge", &mut script);
            console::print_raw(script).map(|()| 0)
        }
    }
}

/// Where the result of `judge` or `fuzz` goes.
struct Reporter {
    json: bool,
    page: Option<Destination>,
}

impl Reporter {
    fn new(args: &ReportArgs) -> Result<Reporter> {
        let page = args
            .page
            .as_deref()
            .map(|path| Destination::new(path, args.force));
        Ok(Reporter {
            json: args.json,
            page: page.transpose()?,
        })
    }

    fn publish(
        &self,
        text: &str,
        json: &serde_json::Value,
        page: impl FnOnce() -> String,
    ) -> Result<()> {
        if let Some(destination) = &self.page {
            destination.write(page().as_bytes())?;
        }
        if self.json {
            console::print_json(json)
        } else {
            console::print(text)
        }
    }

    fn compile_error(&self, name: &str, error: &CompileError) -> Result<u8> {
        let text = terminal::compile_error(name, error);
        self.publish(&text, &json::compile_error(error), || {
            html::compile_error(name, error)
        })?;
        Ok(Verdict::CompileError.exit_status())
    }
}

/// Small enough for a generator that reads it into an `int`.
fn random_seed() -> u64 {
    fastrand::u64(1..1_000_000_000)
}
