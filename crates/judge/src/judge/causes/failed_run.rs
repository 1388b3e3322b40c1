//! A failure, with all that is needed to reproduce it.

use gridjudge_runner::{Job, Language, Limits};

use crate::cause::SourceLine;
use crate::judge::solution::Solution;
use crate::jury::Attempt;
use crate::problem::Problem;
use crate::test::Test;
use crate::{files, units};

pub struct FailedRun<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    pub test: &'a Test,
    pub attempt: &'a Attempt,
    /// Empty for an executable or a command.
    pub source: String,
    pub language: Option<Language>,
}

impl<'a> FailedRun<'a> {
    pub fn new(
        problem: &'a Problem,
        solution: &'a Solution,
        test: &'a Test,
        attempt: &'a Attempt,
    ) -> FailedRun<'a> {
        let language = solution.submission.language();
        let path = solution.submission.path().filter(|_| language.is_some());
        let bytes = path.and_then(|path| files::read_clean(path, units::MB).ok());
        FailedRun {
            problem,
            solution,
            test,
            attempt,
            source: String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned(),
            language,
        }
    }

    pub fn limits(&self) -> Limits {
        self.problem.limits.for_input(&self.test.input)
    }

    /// The run that failed. `None` for an interaction, and for a command: that runs in the user's
    /// folder, where a second run may do harm.
    pub fn job(&self) -> Option<Job<'a>> {
        let jury = &self.problem.jury;
        self.solution.submission.path()?;
        let built = self
            .solution
            .built()
            .filter(|_| jury.judges_one_output() && jury.config(self.test).args.is_empty())?;
        Some(Job {
            input_file: jury.input_file.as_deref(),
            output_file: jury.output_file.as_deref(),
            ..Job::new(&built.program, self.test.input.as_input(), self.limits())
        })
    }

    /// The source's lines with their numbers, trimmed, and without those that are comments.
    pub fn code(&self) -> impl Iterator<Item = (u64, &str)> {
        let comment = match self.language {
            Some(Language::Python) => "#",
            _ => "//",
        };
        let mut in_block = false;
        let lines = (1..).zip(self.source.lines().map(str::trim));
        lines.filter(move |(_, line)| {
            let is_comment = in_block || line.starts_with("/*") || line.starts_with(comment);
            in_block = (in_block || line.starts_with("/*")) && !line.contains("*/");
            !is_comment
        })
    }

    pub(super) fn source_line(&self, line: u64) -> SourceLine {
        SourceLine {
            file: self.solution.submission.name(),
            line,
        }
    }
}
