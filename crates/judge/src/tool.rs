//! The jury's programs. When one crashes or hangs, that is never the solution's fault.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow};
use gridjudge_runner::{Confinement, Ending, Job, Language, Limits, Outcome};

use crate::build_spec::{BuildPlan, Unavailable};
use crate::built::Built;
use crate::hint::Hint;
use crate::monitor::{Monitor, Unit};
use crate::pool::{LaunchMode, Worker};
use crate::ruling::Ruling;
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
    built: OnceLock<Result<Built, BuildFailure>>,
}

/// An error cannot be cloned, and each caller needs one.
type BuildFailure = Box<dyn Fn() -> anyhow::Error + Send + Sync>;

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
        built.as_ref().map_err(|failure| failure())
    }

    fn build(&self, monitor: &Monitor) -> Result<Built, BuildFailure> {
        let (role, name) = (self.role, files::name_of(&self.path));
        let _stage = monitor.stage(&format!("compiling {name}"), None, Unit::Nothing);
        match self.recipe.build() {
            Ok(Ok(mut program)) => {
                if let BuildPlan::Source { attempts, .. } = &self.recipe {
                    program = modules::admit(program, &self.path, &attempts[0]);
                }
                Ok(Built::from(program).varying_if(role == GENERATOR))
            }
            Ok(Err(said)) if NO_TESTLIB.iter().any(|words| said.contains(words)) => {
                let fact = format!("the {role} {name} does not compile");
                Err(Box::new(move || Hint::GetTestlib.error(&fact)))
            }
            Ok(Err(said)) => {
                let said = excerpt::head(&said, 20);
                let fact = format!("the {role} {name} does not compile:\n{said}");
                Err(Box::new(move || anyhow!("{fact}")))
            }
            Err(error) => {
                let fact = format!("cannot use the {role}: {error}");
                if error.is::<Unavailable>() {
                    return Err(Box::new(move || Unavailable(fact.clone()).into()));
                }
                Err(Box::new(move || anyhow!("{fact}")))
            }
        }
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

/// A tool's failure.
pub struct JuryError {
    pub message: String,
    pub stderr: String,
    role: String,
    pub timed_out: bool,
    pub hint: Option<Hint>,
}

impl JuryError {
    pub fn new(role: &str, what: &str, outcome: &Outcome) -> JuryError {
        JuryError {
            message: format!("the {role} {what}"),
            stderr: outcome.stderr.clone(),
            // A generator's is followed by its seed.
            role: role.split(',').next().unwrap_or(role).to_owned(),
            timed_out: outcome.ending == Ending::TimeLimit,
            hint: None,
        }
    }

    /// `None` if the program exited with status 0.
    pub fn of_ending(role: &str, outcome: &Outcome, limits: Limits) -> Option<JuryError> {
        let ending = Ruling::of_ending(outcome, limits)?;
        Some(JuryError::new(role, ending.message(), outcome))
    }

    pub fn hinting(self, hint: Hint) -> JuryError {
        JuryError {
            hint: Some(hint),
            ..self
        }
    }

    pub fn adding(self, more: &str) -> JuryError {
        JuryError {
            message: format!("{}; {more}", self.message),
            ..self
        }
    }
}

impl From<JuryError> for Ruling {
    fn from(jury_error: JuryError) -> Ruling {
        Ruling::Fault {
            message: jury_error.message,
            stderr: jury_error.stderr,
            role: jury_error.role,
            remarks: jury_error.hint.into_iter().map(Into::into).collect(),
        }
    }
}

/// Runs a generator or a brute force. Returns its output and the time it took.
pub fn output_of(
    role: &str,
    worker: &mut Worker,
    built: &Built,
    job: &Job,
) -> Result<Result<(Text, Duration), JuryError>> {
    let outcome = built.run(worker, job)?;
    if let Some(jury_error) = JuryError::of_ending(role, &outcome, job.limits) {
        return Ok(Err(jury_error));
    } else if thread_crashed(&outcome) {
        return Ok(Err(JuryError::new(role, "crashed", &outcome)));
    }
    let text = Text::canonical(worker, outcome.stdout.reader(), outcome.stdout.len())?;
    Ok(Ok((text, outcome.cpu)))
}
