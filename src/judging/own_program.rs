//! This executable as a child process: a bundled solution, or a program that only writes.
//! Neither goes through the argument parser, so that timing them measures little else.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use gridjudge_runner::Program;

const SOLVE: &str = "--internal-solve";
const WRITE: &str = "--internal-write";

fn program(flag: &str, argument: &str) -> Result<Program> {
    let executable = std::env::current_exe().context("cannot find gridjudge's own executable")?;
    Ok(Program::command(vec![
        executable.into(),
        flag.into(),
        argument.into(),
    ])?)
}

pub fn solver(id: &str) -> Result<Program> {
    program(SOLVE, id)
}

pub fn writer(bytes: u64) -> Result<Program> {
    program(WRITE, &bytes.to_string())
}

pub fn run_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    let (flag, argument) = (arguments.next()?, arguments.next()?);
    let done = match (flag.to_str()?, argument.to_str()?) {
        (SOLVE, id) => {
            let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
            gridjudge_solutions::find(id)?.solve(&mut io::stdin().lock(), &mut out)
        }
        (WRITE, bytes) => write_newlines(bytes.parse().ok()?),
        _ => return None,
    };
    Some(done.map_or_else(
        |error| {
            crate::console::note(&error.to_string());
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    ))
}

fn write_newlines(mut left: u64) -> io::Result<()> {
    let block = vec![b'\n'; left.min(1 << 16) as usize];
    while left > 0 {
        let length = block.len().min(left as usize);
        io::stdout().write_all(&block[..length])?;
        left -= length as u64;
    }
    Ok(())
}
