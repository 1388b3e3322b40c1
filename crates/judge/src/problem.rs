//! A problem as data. Only the loader that built it knows where it came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::build_spec::{BuildSpec, ProgramInfo};
use crate::expectation::JurySolution;
use crate::files;
use crate::inputs::Inputs;
use crate::jury::Jury;
use crate::limits::ProblemLimits;
use crate::scoring::Grading;
use crate::test::TestConfig;
use crate::test_set::TestSet;
use crate::tool::Tool;
use crate::toolchains::Toolchains;

pub struct Problem {
    /// The bundled id, or the folder as it was typed.
    pub name: String,
    /// Its page on a judge.
    pub url: Option<String>,
    pub limits: ProblemLimits,
    pub toolchains: Toolchains,
    pub inputs: Inputs,
    pub jury: Jury,
    pub test_set: TestSet,
    /// What is judged when no solution is named.
    pub own_solution: Option<gridjudge_solutions::Solution>,

    pub build_spec: BuildSpec,
    pub grading: Option<Grading>,
    /// The solutions that come with it, the most trusted first.
    pub jury_solutions: Vec<JurySolution>,
    /// Files that the validators and the checker must refuse, or must not.
    pub validator_tests: Vec<ValidatorTest>,
    /// For a package: its format and its checker, in words.
    pub recognised: Option<String>,
    /// Its folder in the cache.
    pub cache: Option<PathBuf>,
    /// What `verify` would check, and cannot, in words.
    pub unsupported: Vec<String>,
}

pub struct ValidatorTest {
    pub name: String,
    pub input: PathBuf,
    /// An answer and an output. Without them the input itself is at issue.
    pub judged: Option<[PathBuf; 2]>,
    pub is_right: bool,
    pub config: Arc<TestConfig>,
}

impl Problem {
    pub fn new(
        name: String,
        limits: ProblemLimits,
        toolchains: Toolchains,
        jury: Jury,
        test_set: TestSet,
    ) -> Problem {
        Problem {
            name,
            url: None,
            limits,
            toolchains,
            inputs: Inputs::default(),
            jury,
            test_set,
            own_solution: None,

            build_spec: BuildSpec::default(),
            grading: None,
            jury_solutions: Vec::new(),
            validator_tests: Vec::new(),
            recognised: None,
            cache: None,
            unsupported: Vec::new(),
        }
    }

    /// For a package: what was recognised, and which checker and limits apply.
    pub fn summary(&self) -> Option<String> {
        let confined = if self.toolchains.confinement.is_some() {
            "; confined"
        } else {
            ""
        };
        Some(format!(
            "{}; {}{confined}",
            self.recognised.as_ref()?,
            self.limits.in_words()
        ))
    }

    pub(crate) fn hints_for(&self, solution: &Path) -> ProgramInfo {
        // The names are compared first, which needs no system call.
        let is_same = |path: &Path| {
            path.file_name() == solution.file_name() && files::are_same(path, solution)
        };
        let mut all = self.jury_solutions.iter();
        let own = all.find(|it| it.source.path().is_some_and(is_same));
        own.map(|it| it.hints.clone()).unwrap_or_default()
    }

    /// Whether making or validating an input starts a program.
    pub fn has_input_programs(&self) -> bool {
        !self.inputs.tools().is_empty()
    }

    /// The jury's programs, the generator and the validator.
    pub fn tools(&self) -> Vec<&Tool> {
        [self.jury.tools(), self.inputs.tools()].concat()
    }
}
