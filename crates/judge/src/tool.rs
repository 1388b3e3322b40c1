//! The jury's programs. When one crashes or hangs, that is never the solution's fault.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use gridjudge_runner::{Confinement, Ending, Input, Job, Language, Limits, Outcome};

use crate::build_spec::{BuildPlan, Unavailable};
use crate::built::Built;
use crate::hint::Hint;
use crate::monitor::{Monitor, Unit};
use crate::pool::{LaunchMode, Worker};
use crate::ruling::{FailedTool, Ruling};
use crate::test::Text;
use crate::{excerpt, files, modules};

pub const GENERATOR: &str = "generator";
pub const VALIDATOR: &str = "validator";
/// In the words of GCC and of Clang.
const NO_TESTLIB: [&str; 2] = ["testlib.h: No such file", "testlib.h' file not found"];

/// A checker, an interactor, a validator, a generator or a brute force, built when it is first needed.
pub struct Tool {
    pub role: &'static str,
    pub path: PathBuf,
    pub limits: Limits,
    recipe: BuildPlan,
    built: OnceLock<Result<Built>>,
}

impl Tool {
    pub fn new(role: &'static str, path: PathBuf, recipe: BuildPlan, limits: Limits) -> Tool {
        Tool {
            role,
            path,
            limits,
            recipe,
            built: OnceLock::new(),
        }
    }

    pub fn built(&self, monitor: &Monitor) -> Result<&Built> {
        let built = self.built.get_or_init(|| self.build(monitor));
        // An error cannot be cloned, and each caller needs one.
        built.as_ref().map_err(|error| match Hint::of(error) {
            Some(hint) => hint.error(error),
            None if error.is::<Unavailable>() => Unavailable(error.to_string()).into(),
            None => anyhow!("{error}"),
        })
    }

    fn build(&self, monitor: &Monitor) -> Result<Built> {
        let (role, name) = (self.role, files::name_of(&self.path));
        let _stage = monitor.stage(&format!("compiling {name}"), None, Unit::Nothing);
        let fact = format!("the {role} {name} does not compile");
        let mut program = match self.recipe.build() {
            Ok(Ok(program)) => program,
            Ok(Err(said)) if NO_TESTLIB.iter().any(|words| said.contains(words)) => {
                return Err(Hint::GetTestlib.error(fact));
            }
            Ok(Err(said)) => bail!("{fact}:\n{}", excerpt::head(&said, 20)),
            Err(error) => {
                let fact = format!("cannot use the {role}: {error}");
                return Err(error.context(fact));
            }
        };
        if let BuildPlan::Source { attempts, .. } = &self.recipe {
            program = modules::admit(program, &self.path, &attempts[0]);
        }
        Ok(Built::from(program).varying_if(role == GENERATOR))
    }

    /// A run of it under its own limits.
    pub fn job<'a>(&'a self, monitor: &Monitor, args: &'a [OsString]) -> Result<Job<'a>> {
        let program = &self.built(monitor)?.program;
        Ok(Job {
            args,
            rough_memory: true,
            ..Job::new(program, Input::Bytes(b""), self.limits)
        })
    }

    pub fn run(&self, worker: &mut Worker, job: &Job) -> Result<Outcome> {
        self.built(&worker.monitor)?.run(worker, job)
    }

    /// Runs a tool that must end well. Returns its output and the time it took, or else its fault.
    pub fn output(
        &self,
        worker: &mut Worker,
        job: &Job,
    ) -> Result<Result<(Text, Duration), Ruling>> {
        let outcome = self.run(worker, job)?;
        if let Some(fault) = self.fault_of_ending(&outcome, job.limits) {
            return Ok(Err(fault));
        } else if thread_crashed(&outcome) {
            return Ok(Err(self.fault("crashed", &outcome)));
        }
        let text = Text::canonical(worker, outcome.stdout.reader(), outcome.stdout.len())?;
        Ok(Ok((text, outcome.cpu)))
    }

    /// `what` is what it did, such as "crashed".
    pub fn fault(&self, what: &str, outcome: &Outcome) -> Ruling {
        let mut fault = Ruling::fault(format!("the {} {what}", self.role));
        fault.failed_tool = Some(Box::new(FailedTool {
            role: self.role,
            stderr: outcome.stderr.clone(),
            timed_out: outcome.ending == Ending::TimeLimit,
        }));
        fault
    }

    /// `None` if it exited with status 0.
    pub fn fault_of_ending(&self, outcome: &Outcome, limits: Limits) -> Option<Ruling> {
        let ending = Ruling::of_ending(&outcome.ending, limits)?;
        Some(self.fault(&ending.message, outcome))
    }

    /// Builds it, and from then on lets it write only in its scratch folder.
    pub fn forbid_writing(&mut self, monitor: &Monitor) -> Result<()> {
        let program = self.built(monitor)?.program.clone();
        let confined = program.confined(Confinement::for_jury().reading("/"));
        self.built = OnceLock::from(Ok(Built::from(confined)));
        Ok(())
    }

    pub fn if_built(&self) -> Option<&Built> {
        self.built.get()?.as_ref().ok()
    }

    pub fn is_kept_warm(&self, launch_mode: LaunchMode) -> bool {
        self.if_built()
            .is_some_and(|built| built.is_kept_warm(launch_mode))
    }
}

/// Whether starting the program in this file is likely to take about a millisecond.
pub fn starts_quickly(path: &Path) -> bool {
    Language::of(path).is_none_or(Language::is_native)
}

/// Does `work` while the tools are built, each on its own thread. Work that needs one waits for
/// just that one. A tool's build error takes precedence over the result of `work`.
pub fn build_during<T>(
    tools: &[&Tool],
    monitor: &Monitor,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let done = std::thread::scope(|scope| {
        for tool in tools {
            // If no thread can be started, the tool is built by whoever needs it.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || tool.built(monitor).is_ok());
        }
        work()
    });
    tools
        .iter()
        .try_for_each(|tool| tool.built(monitor).map(drop))?;
    done
}

/// Whether a thread crashed. Deep recursion often gets its own, whose crash still exits with 0.
pub fn thread_crashed(outcome: &Outcome) -> bool {
    let is_sign = |line: &str| {
        line.starts_with("Exception in thread ")
            || line.starts_with("thread '") && line.contains(" panicked at ")
    };
    outcome.stderr.lines().any(is_sign)
}
