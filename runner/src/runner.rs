//! Prepares a run, hands it to a back end, and cleans up after it.

use crate::error::{Context, Error};
use crate::launch::{Launch, named_file};
use crate::output::{goes_to_disk, nameless_file};
use crate::report::{Exchange, Report};
use crate::scratch::{self, Scratch};
use crate::{Ending, Input, Interaction, Job, Outcome, Output, interrupt, portable};
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

/// A way of starting programs and holding them to their limits.
pub(crate) trait Backend: Send {
    /// The largest stack that it can give a program; `None` if it has no say.
    fn max_stack(&self) -> Option<u64>;
    fn run(&mut self, launch: &Launch, stdin: &File, stdout: &File) -> Result<Report, Error>;
    /// Cross-wires two programs, and copies what each sends to its file.
    fn interact(&mut self, launches: &[Launch; 2], sent: &[File; 2]) -> Result<Exchange, Error>;
}

/// Runs programs, one at a time. Make one for each worker thread, and reuse it.
pub struct Runner {
    // Dropped in this order: the processes first, then their folders.
    backend: Box<dyn Backend>,
    scratch: Scratch,
}

impl Runner {
    /// A runner on this system's best back end, or the portable one if `GRIDJUDGE_BACKEND` is
    /// `portable`. [`crate::init`] must have been called.
    pub fn new() -> Result<Runner, Error> {
        Runner::new_in(&std::env::temp_dir())
    }

    pub(crate) fn new_in(parent: &Path) -> Result<Runner, Error> {
        let scratch = Scratch::new_in(parent)?;
        let choice = std::env::var_os("GRIDJUDGE_BACKEND").unwrap_or_default();
        let backend: Box<dyn Backend> = match &*choice.to_string_lossy() {
            #[cfg(target_os = "linux")]
            "" | "linux" => Box::new(crate::linux::Linux::new(&scratch.root)?),
            name if name.is_empty() || name == "portable" => Box::new(portable::Portable),
            name => {
                return Err(Error::Usage(format!(
                    "GRIDJUDGE_BACKEND is `{name}`; set it to `portable` or leave it unset"
                )));
            }
        };
        Ok(Runner { backend, scratch })
    }

    /// Runs a job to its end. No process and no file of its making is left afterwards.
    pub fn run(&mut self, job: &Job) -> Result<Outcome, Error> {
        interrupt::check()?;
        let outcome = self.run_in_scratch(job);
        self.tidy_up(outcome, 1)
    }

    /// Runs two jobs, each reading what the other writes. Their inputs and named files are ignored.
    ///
    /// Neither side ever blocks in a write or gets SIGPIPE. Waiting for a busy peer is free. When
    /// both wait, the solution ends as [`Ending::Idle`]; the interactor is idle only if it hangs
    /// on after the solution has ended. On the portable back end both are [`Ending::TimeLimit`].
    pub fn interact(&mut self, solution: &Job, interactor: &Job) -> Result<Interaction, Error> {
        interrupt::check()?;
        let piped = |job| Job {
            input_file: None,
            output_file: None,
            ..job
        };
        let interaction = self.interact_in_scratch([piped(*solution), piped(*interactor)]);
        self.tidy_up(interaction, 2)
    }

    /// A private folder for the caller's files, apart from the programs' working folders. It is
    /// removed with the runner.
    pub fn files_dir(&self) -> &Path {
        &self.scratch.files
    }

    fn run_in_scratch(&mut self, job: &Job) -> Result<Outcome, Error> {
        let Scratch {
            root,
            work: [work, _],
            ..
        } = &self.scratch;
        let launch = Launch::new(job, work, self.backend.max_stack())?;
        let mut stdin = open_input(job.input, root)?;
        if let Some(name) = job.input_file {
            let path = named_file(work, name)?;
            let copy = File::create(&path).and_then(|mut copy| io::copy(&mut stdin, &mut copy));
            copy.and_then(|_| stdin.rewind())
                .context_at("copy the input to", &path)?;
        }
        let stdout = nameless_file(job.limits.output_bytes, root)?;
        let report = self.backend.run(&launch, &stdin, &stdout)?;
        if launch.output_file.is_some() || goes_to_disk(job.limits.output_bytes) {
            self.scratch.check_space()?;
        }
        let stdout = Output::new(stdout)?;
        let output = match &launch.output_file {
            Some(path) if stdout.len() <= job.limits.output_bytes => open_named_output(path)?,
            _ => stdout,
        };
        conclude(job, &launch, report, output)
    }

    fn interact_in_scratch(&mut self, jobs: [Job; 2]) -> Result<Interaction, Error> {
        let Scratch { root, work, .. } = &self.scratch;
        let launch = |side: usize| Launch::new(&jobs[side], &work[side], self.backend.max_stack());
        let launches = [launch(0)?, launch(1)?];
        let file = |side: usize| nameless_file(jobs[side].limits.output_bytes, root);
        let sent = [file(0)?, file(1)?];
        let Exchange {
            reports,
            first_to_end,
            transcript,
        } = self.backend.interact(&launches, &sent)?;
        let ([solution, interactor], [by_solution, by_interactor]) = (reports, sent);
        Ok(Interaction {
            solution: conclude(&jobs[0], &launches[0], solution, Output::new(by_solution)?)?,
            interactor: conclude(
                &jobs[1],
                &launches[1],
                interactor,
                Output::new(by_interactor)?,
            )?,
            first_to_end,
            transcript,
        })
    }

    fn tidy_up<T>(&self, result: Result<T, Error>, folders_used: usize) -> Result<T, Error> {
        let emptied = self.scratch.work[..folders_used]
            .iter()
            .try_for_each(|f| scratch::empty(f));
        // Whatever happened during an interruption may have been caused by it.
        interrupt::check()?;
        result.and_then(|value| emptied.map(|()| value))
    }
}

fn conclude(job: &Job, launch: &Launch, report: Report, stdout: Output) -> Result<Outcome, Error> {
    let outcome = report.into_outcome(launch, stdout)?;
    // An interpreter that cannot find its script looks just like a script that crashed.
    if let (Ending::Exited(1..), Some(code)) = (&outcome.ending, &job.program.code) {
        fs::metadata(code).context_at("run", code)?;
    }
    Ok(outcome)
}

/// Input is always a file: a program may leave it unread, seek in it or map it.
fn open_input(input: Input, folder: &Path) -> Result<File, Error> {
    match input {
        Input::Bytes(bytes) => {
            let mut file = nameless_file(bytes.len() as u64, folder)?;
            file.write_all(bytes)
                .and_then(|()| file.rewind())
                .context("store the input")?;
            Ok(file)
        }
        Input::File(path) => {
            let open = || match File::open(path)? {
                file if file.metadata()?.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
                file => io::Result::Ok(file),
            };
            open().context_at("read the input", path)
        }
    }
}

fn open_named_output(path: &Path) -> Result<Output, Error> {
    if !path.is_file() {
        return Ok(Output::EMPTY);
    }
    Output::new(File::open(path).context_at("read the output", path)?)
}
