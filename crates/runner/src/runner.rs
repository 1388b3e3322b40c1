//! Prepares a run, hands it to a back end, and cleans up after it.

use crate::backend::Backend;
use crate::blame::conclude;
use crate::choice::Choice;
use crate::error::{Context, Error};
use crate::launch::{Launch, named_file};
use crate::origin::OriginalFile;
use crate::output::{goes_to_disk, nameless_file};
use crate::polled::Polled;
use crate::relay::Setup;
use crate::scratch::{self, Scratch};
use crate::{Ending, Input, Interaction, InteractorRules, Job, Outcome, Output, Side};
use crate::{attached, interrupt, portable};
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Runs programs, one at a time. Make one for each worker thread, and reuse it.
pub struct Runner {
    // Dropped in this order: the processes first, then their folders.
    backend: Box<dyn Backend>,
    scratch: Scratch,
    snapshots: Vec<Snapshot>,
}

/// A copy of a script as it was when built, used once the user has edited the original.
struct Snapshot {
    origin: Arc<OriginalFile>,
    root: PathBuf,
    script: PathBuf,
}

impl Runner {
    /// A runner on this system's best back end, or the one that `GRIDJUDGE_BACKEND` names: `linux`,
    /// `posix`, `windows` or `portable`. [`crate::init`] must have been called.
    pub fn new() -> Result<Runner, Error> {
        Runner::new_in(&std::env::temp_dir())
    }

    pub(crate) fn new_in(parent: &Path) -> Result<Runner, Error> {
        let scratch = Scratch::new_in(parent)?;
        let backend: Box<dyn Backend> = match Choice::current()? {
            #[cfg(target_os = "linux")]
            Choice::Linux => Box::new(crate::linux::Linux::new(&scratch)?),
            #[cfg(any(target_os = "linux", target_os = "macos"))]
            Choice::Posix => Box::new(Polled(crate::posix::Posix::new(&scratch.root)?)),
            #[cfg(windows)]
            Choice::Windows => Box::new(Polled(crate::windows::Windows::new(&scratch.root))),
            Choice::Portable => Box::new(Polled(portable::Portable)),
        };
        Ok(Runner {
            backend,
            scratch,
            snapshots: Vec::new(),
        })
    }

    /// A sentence that says which limits the back end cannot enforce.
    pub fn shortfall() -> Option<&'static str> {
        matches!(Choice::current(), Ok(Choice::Portable)).then_some(
            "the portable back end does not check the memory limit, and counts time by the wall clock",
        )
    }

    /// Runs a job to its end. No process or file that it created is left afterwards.
    pub fn run(&mut self, job: &Job) -> Result<Outcome, Error> {
        self.retry_if_edited(&[job], |runner| runner.run_in_scratch(job))
    }

    /// As [`Runner::run`], but keeps the program alive in this runner for its next job.
    ///
    /// No state passes from one run to the next. A warm outcome is always an exit well within the
    /// limits, and its time and memory are estimates. Any other run is repeated fresh, so a program
    /// may be started twice for one job. Programs that cannot be kept warm simply run fresh.
    ///
    /// The job's input, arguments, named files and time limit are free to change. Another limit on
    /// memory or output takes another process, as does another number of arguments in C, C++ and
    /// Rust; the twelve most recently used processes are kept.
    pub fn run_warm(&mut self, job: &Job) -> Result<Outcome, Error> {
        interrupt::check()?;
        let snapshot = self.snapshot_of(job).map(|it| it.script.clone());
        if let Some(outcome) = self.backend.run_warm(job, snapshot.as_deref()) {
            interrupt::check()?;
            return Ok(self.with_original_paths(job, outcome));
        }
        let outcome = self.run(job)?;
        self.backend.note_fresh(job, None, &outcome);
        Ok(outcome)
    }

    /// Runs a job, and names the files that it leaves in its scratch folder.
    pub fn files_left_by(&mut self, job: &Job) -> Result<Vec<String>, Error> {
        self.retry_if_edited(&[job], |runner| {
            runner.run_in_scratch(job)?;
            let entries = runner.scratch.work[0].read_dir().into_iter().flatten();
            let files = entries
                .flatten()
                .filter(|it| it.file_type().is_ok_and(|kind| kind.is_file()));
            let mut names: Vec<_> = files.flat_map(|it| it.file_name().into_string()).collect();
            names.retain(|name| Some(&**name) != job.input_file);
            names.sort();
            Ok(names)
        })
    }

    /// Runs the job's program in the current folder, on this process's own streams unless its input
    /// is a file. Of its limits only the sizes of the stack and of a runtime's heap hold.
    pub fn run_attached(&mut self, job: &Job) -> Result<Ending, Error> {
        self.snapshot_edited(&[job])?;
        let mut launch = self.launch(job, &self.scratch.work[0])?;
        if let Some(confinement) = &mut launch.confinement {
            confinement.folder = std::env::current_dir().context("find the current folder")?;
        }
        let stdin = match job.input {
            Input::File(_) => open_input(job.input, &self.scratch.root)?.into(),
            Input::Bytes(_) => std::process::Stdio::inherit(),
        };
        let ending = attached::run(&self.backend.executable(&launch)?, &launch, stdin);
        self.clean_up(ending, 1)
    }

    /// Runs two jobs, each reading what the other writes. Their inputs and named files are ignored.
    ///
    /// Neither side ever blocks in a write or gets SIGPIPE. Waiting for a busy peer is free. When
    /// both wait, the solution ends as [`crate::Ending::Idle`]; the interactor is idle only if it hangs
    /// on after the solution has ended. On the portable back end both are out of time.
    pub fn interact(
        &mut self,
        solution: &Job,
        interactor: &Job,
        rules: InteractorRules,
    ) -> Result<Interaction, Error> {
        self.retry_if_edited(&[solution, interactor], |runner| {
            runner.interact_in_scratch([solution.piped(), interactor.piped()], rules)
        })
    }

    /// As [`Runner::interact`], but keeps both programs alive, as [`Runner::run_warm`] does. `None`
    /// if it has to be run fresh, before which the caller resets any files that they may have written.
    pub fn interact_warm(
        &mut self,
        solution: &Job,
        interactor: &Job,
        rules: InteractorRules,
    ) -> Option<Interaction> {
        let jobs = [solution.piped(), interactor.piped()];
        // Snapshots of edited scripts are left to fresh runs.
        if jobs.iter().any(|job| self.snapshot_of(job).is_some()) {
            return None;
        }
        self.backend.interact_warm(&jobs, rules)
    }

    /// A private folder for the caller's files, apart from the programs' working folders. It is
    /// removed with the runner.
    pub fn files_dir(&self) -> &Path {
        &self.scratch.files
    }

    /// Repeats `run` if a file that it ran in place has been edited.
    fn retry_if_edited<T>(
        &mut self,
        jobs: &[&Job],
        run: impl Fn(&mut Runner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        interrupt::check()?;
        self.snapshot_edited(jobs)?;
        loop {
            let result = run(self);
            let result = self.clean_up(result, jobs.len());
            if !self.snapshot_edited(jobs)? {
                return result;
            }
            interrupt::check()?;
        }
    }

    /// Makes a snapshot of each newly edited script. Returns whether there was any.
    fn snapshot_edited(&mut self, jobs: &[&Job]) -> Result<bool, Error> {
        let before = self.snapshots.len();
        for job in jobs {
            if let Some(origin) = &job.program.origin
                && self.snapshot_of(job).is_none()
                && !origin.is_intact()
            {
                let root = (self.scratch.root).join(format!("snapshot{}", self.snapshots.len()));
                self.snapshots.push(Snapshot {
                    origin: origin.clone(),
                    script: origin.snapshot(&root)?,
                    root,
                });
            }
        }
        Ok(self.snapshots.len() > before)
    }

    fn snapshot_of(&self, job: &Job) -> Option<&Snapshot> {
        let origin = job.program.origin.as_ref()?;
        (self.snapshots.iter()).find(|snapshot| Arc::ptr_eq(&snapshot.origin, origin))
    }

    fn launch<'a>(&self, job: &Job<'a>, work: &Path) -> Result<Launch<'a>, Error> {
        let mut launch = Launch::new(job, work, self.backend.system_limits(job.program))?;
        launch.confine(job, work, &self.scratch.files);
        if let Some(snapshot) = self.snapshot_of(job) {
            launch.redirect(&snapshot.origin.path, &snapshot.script);
        }
        scratch::add_working_files(job, work)?;
        Ok(launch)
    }

    /// Makes a traceback name the user's file rather than its snapshot.
    fn with_original_paths(&self, job: &Job, mut outcome: Outcome) -> Outcome {
        if let Some(snapshot) = self.snapshot_of(job) {
            outcome.stderr = outcome
                .stderr
                .replace(&*snapshot.root.to_string_lossy(), "");
        }
        outcome
    }

    fn run_in_scratch(&mut self, job: &Job) -> Result<Outcome, Error> {
        let Scratch {
            root,
            work: [work, _],
            ..
        } = &self.scratch;
        let launch = self.launch(job, work)?;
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
        let output = stdout.or_named(launch.output_file.as_deref(), job.limits.output_bytes)?;
        Ok(self.with_original_paths(job, conclude(report, &launch, output)?))
    }

    fn interact_in_scratch(
        &mut self,
        jobs: [Job; 2],
        rules: InteractorRules,
    ) -> Result<Interaction, Error> {
        let Scratch { root, work, .. } = &self.scratch;
        let launch = |side: usize| self.launch(&jobs[side], &work[side]);
        let launches = [launch(0)?, launch(1)?];
        let file = |side: usize| nameless_file(jobs[side].limits.output_bytes, root);
        let sent = [file(0)?, file(1)?];
        let setup = Setup {
            launches: &launches,
            sent: &sent,
            rules,
        };
        let talk = self.backend.interact(&setup)?.conclude(&launches, sent)?;
        for (side, outcome) in Side::BOTH
            .into_iter()
            .zip([&talk.solution, &talk.interactor])
        {
            (self.backend).note_fresh(&jobs[side as usize], Some(side), outcome);
        }
        Ok(Interaction {
            solution: self.with_original_paths(&jobs[0], talk.solution),
            interactor: self.with_original_paths(&jobs[1], talk.interactor),
            ..talk
        })
    }

    fn clean_up<T>(&self, result: Result<T, Error>, folders_used: usize) -> Result<T, Error> {
        let emptied = self.scratch.work[..folders_used]
            .iter()
            .try_for_each(|f| scratch::empty(f));
        // Whatever happened during an interruption may have been caused by it.
        interrupt::check()?;
        result.and_then(|value| emptied.map(|()| value))
    }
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
