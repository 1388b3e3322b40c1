//! What a format's reader fills in: the problem that the package's folder makes. The user's options
//! and settings outrank whatever the package says.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use gridjudge_judge::build_spec::{self, BuildPlan, ProgramInfo, Role};
use gridjudge_judge::expectation::{Expectation, JurySolution};
use gridjudge_judge::jury::{Checker, Interactor};
use gridjudge_judge::tool::VALIDATOR;
use gridjudge_judge::units::{MAX_MEGABYTES, MB};
use gridjudge_judge::{
    Options, Problem, ProblemLimits, Protocol, Submission, TestConfig, TestEntry, Tool, Validator,
    Verifier, excerpt, files, store, test_set,
};
use gridjudge_runner::Limits;

use super::generated::Generated;
use crate::load::settings::Settings;

const USUAL_TIME: Duration = Duration::from_secs(2);
const USUAL_MEMORY: u64 = 2048 * MB;
const USUAL_TOOL_TIME: Duration = Duration::from_secs(60);

/// A reader sets the limits and `problem.build_spec` first, since every jury program is built with them.
pub struct Package<'a> {
    pub root: &'a Path,
    pub problem: &'a mut Problem,
    pub tests: Vec<TestEntry>,
    pub generated: Generated,
    options: &'a Options,
    settings: Settings,
    tool_limits: Limits,
}

/// The limits that a package states, in seconds and megabytes.
#[derive(Default)]
pub struct StatedLimits {
    pub time: Option<f64>,
    pub memory: Option<f64>,
    pub output: Option<f64>,
    pub tool_time: Option<f64>,
    pub tool_memory: Option<f64>,
}

/// A file or a folder of the package, with what the package says of its language.
#[derive(Clone)]
pub struct PackagedProgram {
    pub path: PathBuf,
    pub hints: ProgramInfo,
}

impl From<PathBuf> for PackagedProgram {
    fn from(path: PathBuf) -> PackagedProgram {
        PackagedProgram {
            path,
            hints: ProgramInfo::packaged(),
        }
    }
}

impl<'a> Package<'a> {
    pub fn new(root: &'a Path, problem: &'a mut Problem, options: &'a Options) -> Result<Self> {
        problem.build_spec.is_packaged = true;
        Ok(Package {
            root,
            tests: Vec::new(),
            generated: Generated::default(),
            options,
            settings: Settings::read(root)?,
            tool_limits: problem.limits.for_tools_given(USUAL_TOOL_TIME),
            problem,
        })
    }

    /// A path's printable name within the package.
    pub fn name_of(&self, path: &Path) -> String {
        files::name_of(path.strip_prefix(self.root).unwrap_or(path))
    }

    /// Notes a part that changes no verdict and that we do not use.
    pub fn skip(&mut self, part: impl Into<String>) {
        self.problem.unsupported.push(part.into());
    }

    pub fn set_limits(&mut self, stated: StatedLimits) -> Result<()> {
        let time = seconds("the time limit", stated.time)?;
        let memory = megabytes("the memory limit", stated.memory)?;
        let output = megabytes("the output limit", stated.output)?;
        let tool_time = seconds("the validators' time limit", stated.tool_time)?;
        let tool_memory = megabytes("the validators' memory limit", stated.tool_memory)?;

        let settings = &self.settings;
        let set_time = settings.time_limit_ms.map(|ms| Duration::from_millis(ms.0));
        let set_memory = settings.memory_limit_mb.map(|mb| mb.0 * MB);
        let set_output = settings.output_limit_mb.map(|mb| mb.0 * MB);
        let usual = Limits {
            time: set_time.or(time).unwrap_or(USUAL_TIME),
            memory_bytes: set_memory.or(memory).unwrap_or(USUAL_MEMORY),
            output_bytes: set_output.or(output).unwrap_or(files::MAX_TEST_BYTES),
        };
        let url = settings.url.as_deref().unwrap_or_default();
        let mut limits = ProblemLimits::new(usual, url, self.options);
        limits.tool_time = self.problem.limits.tool_time;
        limits.margin = 1.5;
        self.tool_limits = limits.for_tools_given(tool_time.unwrap_or(USUAL_TOOL_TIME));
        self.tool_limits.memory_bytes = self.tool_limits.memory_bytes.max(tool_memory.unwrap_or(0));
        self.problem.limits = limits;
        Ok(())
    }

    pub fn user_sets_time_limit(&self) -> bool {
        self.options.time_limit.is_some() || self.settings.time_limit_ms.is_some()
    }

    /// Whether the user has named a checker, an interactor or a comparison.
    pub fn user_sets_jury(&self) -> bool {
        let (options, settings) = (self.options, &self.settings);
        options.checker.is_some()
            || settings.checker.is_some()
            || options.interactor.is_some()
            || settings.interactor.is_some()
            || options.compare.is_some()
            || settings.compare.is_some()
            || options.tolerance.is_some()
            || settings.tolerance.is_some()
    }

    fn recipe(&self, program: &PackagedProgram) -> Result<BuildPlan> {
        let options = |source: &Path| self.problem.toolchains.for_tool(source);
        let build_spec = &self.problem.build_spec;
        build_spec.recipe(&program.path, Role::Jury, &program.hints, &options)
    }

    pub fn tool(&self, role: &'static str, program: &PackagedProgram) -> Result<Tool> {
        let recipe = self.recipe(program)?;
        Ok(Tool::new(
            role,
            program.path.clone(),
            recipe,
            self.tool_limits,
        ))
    }

    pub fn set_verifier(&mut self, verifier: Verifier) {
        if !self.user_sets_jury() {
            self.problem.jury.verifier = verifier;
        }
    }

    pub fn set_checkers(&mut self, programs: &[PackagedProgram], protocol: Protocol) -> Result<()> {
        let mut checkers = Vec::new();
        for program in programs {
            checkers.push(Checker::new(self.tool("checker", program)?, Some(protocol)));
        }
        self.set_verifier(Verifier::Checkers(checkers));
        Ok(())
    }

    /// It has the last word, unless checkers are set afterwards.
    pub fn set_interactor(&mut self, program: &PackagedProgram, protocol: Protocol) -> Result<()> {
        let tool = self.tool("interactor", program)?;
        let interactor = Interactor { tool, protocol };
        self.problem.jury.interactor.get_or_insert(interactor);
        self.set_verifier(Verifier::Nothing);
        Ok(())
    }

    /// The files that solutions use in place of the standard streams.
    pub fn set_files(&mut self, input: Option<String>, output: Option<String>) {
        let jury = &mut self.problem.jury;
        jury.input_file = jury.input_file.take().or(input);
        jury.output_file = jury.output_file.take().or(output);
    }

    /// For inputs that are none of the package's tests.
    pub fn set_usual_config(&mut self, config: Arc<TestConfig>) {
        self.problem.jury.usual_config = config.clone();
        self.problem.inputs.usual_config = config;
    }

    /// `accepting` has the exit statuses that mean valid.
    pub fn add_validator(
        &mut self,
        program: &PackagedProgram,
        accepting: &'static [i32],
    ) -> Result<()> {
        if let BuildPlan::Unavailable(why) = self.recipe(program)? {
            self.skip(format!("{}: {why}", self.name_of(&program.path)));
            return Ok(());
        }
        let tool = self.tool(VALIDATOR, program)?;
        let validator = if build_spec::language_of(&program.path) == Some("ctd") {
            // Its interpreters take no arguments, and differ in the status that accepts.
            Validator::of_user(tool)
        } else {
            let stem = program.path.file_stem().unwrap_or_default();
            Validator {
                tool,
                accepting,
                name: Some(stem.to_string_lossy().into_owned()),
            }
        };
        self.problem.inputs.validators.push(validator);
        Ok(())
    }

    pub fn add_solution(&mut self, program: PackagedProgram, expected: Expectation) {
        self.problem.jury_solutions.push(JurySolution {
            name: self.name_of(&program.path),
            source: Submission::File(program.path),
            hints: program.hints,
            expected,
        });
    }

    /// `format` is such as "a Kattis package (legacy)".
    pub fn finish(self, format: &str) -> Result<Generated> {
        let recognised = format!("{format}: {}", self.jury_in_words());
        let problem = self.problem;
        problem.recognised = Some(recognised);
        let inputs = &mut problem.inputs;
        inputs.mutates_tests = inputs.generator.is_none()
            && inputs.description.is_none()
            && !inputs.validators.is_empty();
        let cache = store::data_of(self.root)?;
        problem.test_set.declared = Some(self.tests);
        problem.test_set.more = test_set::added_tests(self.root)?;
        problem.cache = Some(cache);
        Ok(Generated {
            solution_limits: Some(self.tool_limits),
            ..self.generated
        })
    }

    fn jury_in_words(&self) -> String {
        if self.user_sets_jury() {
            return "judged as you have set".to_owned();
        }
        let jury = &self.problem.jury;
        let mut parts = Vec::new();
        if let Some(interactor) = &jury.interactor {
            let name = self.name_of(&interactor.tool.path);
            parts.push(format!("the interactor {name}"));
        }
        match &jury.verifier {
            Verifier::KattisDefault => parts.push("the default validator".to_owned()),
            Verifier::Compare(_) => parts.push("compared with the answers".to_owned()),
            Verifier::Checkers(checkers) => {
                let names = checkers.iter().map(|it| self.name_of(&it.tool.path));
                parts.push(format!("the checker {}", itertools::join(names, " and ")));
            }
            _ => {}
        }
        let args = &jury.usual_config.kattis_args;
        if !args.is_empty() {
            parts.push(excerpt::one_line(&args.join(" ")));
        }
        if jury.most_passes > 1 {
            parts.push(format!("up to {} passes", jury.most_passes));
        }
        if self
            .problem
            .grading
            .as_ref()
            .is_some_and(|it| it.has_scores)
        {
            parts.push("with scores".to_owned());
        }
        parts.join(", ")
    }
}

fn seconds(name: &str, value: Option<f64>) -> Result<Option<Duration>> {
    ensure!(
        value.is_none_or(|it| (0.001..=1e6).contains(&it)),
        "{name} must be from 0.001 to 1,000,000 seconds"
    );
    Ok(value.map(Duration::from_secs_f64))
}

fn megabytes(name: &str, value: Option<f64>) -> Result<Option<u64>> {
    ensure!(
        value.is_none_or(|it| (1.0..=MAX_MEGABYTES as f64).contains(&it)),
        "{name} must be from 1 to {MAX_MEGABYTES} MB"
    );
    Ok(value.map(|it| (it * MB as f64) as u64))
}
