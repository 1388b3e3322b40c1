//! Makes the inputs and answers that a package leaves to be made.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridjudge_judge::files::{self, MAX_TEST_BYTES};
use gridjudge_judge::{
    Build, CompileError, Pool, Problem, Solution, Test, Text, Tool, Unit, Worker, store,
};
use gridjudge_runner::{Job, Limits};
use itertools::Itertools;
use tempfile::NamedTempFile;

#[derive(Default)]
pub struct Generated {
    pub(super) files: Vec<TestFile>,
    pub(super) generators: Vec<Tool>,
    /// For the main solution, while it makes answers.
    pub(super) solution_limits: Option<Limits>,
}

/// An input or an answer that is made in the cache.
pub struct TestFile {
    pub test: String,
    pub target: PathBuf,
    pub origin: FileOrigin,
    pub sha256: Option<String>,
}

pub enum FileOrigin {
    Copy(PathBuf),
    /// By one of the package's generators. With a `file`, it writes that and not its output.
    Generate {
        generator: usize,
        args: Vec<String>,
        file: Option<String>,
    },
    /// The main solution's answer to this input.
    Solve(PathBuf),
}

impl Generated {
    /// What is in the cache already is not made again.
    pub fn make_missing(&self, pool: &mut Pool, problem: &Problem) -> Result<()> {
        let open = self
            .files
            .iter()
            .filter(|it| !it.target.exists())
            .unique_by(|it| &it.target);
        let (answers, inputs): (Vec<_>, Vec<_>) =
            open.partition(|it| matches!(it.origin, FileOrigin::Solve(_)));
        if answers.is_empty() && inputs.is_empty() {
            return Ok(());
        }
        self.remove_outdated();
        if cfg!(target_os = "linux") {
            // Else each generator would start a precompiled header for this package's flags alone.
            gridjudge_runner::inspect::expect_many_builds();
        }
        let monitor = pool.monitor();
        let used = inputs.iter().filter_map(|it| match it.origin {
            FileOrigin::Generate { generator, .. } => Some(generator),
            _ => None,
        });
        pool.map(BTreeSet::from_iter(used).into_iter(), |_, index| {
            self.generators[index].built(&monitor).map(drop)
        })?;
        let stage = monitor.stage(
            "making the tests",
            Some((answers.len() + inputs.len()) as u64),
            Unit::Items,
        );
        let mut make_all = |missing: Vec<&TestFile>, main: Option<&Solution>| {
            pool.map(missing.into_iter(), |worker, wanted| {
                stage.advance(1);
                self.make(worker, problem, wanted, main)
                    .with_context(|| format!("cannot make the test {}", wanted.test))
            })
        };
        make_all(inputs, None)?;
        if !answers.is_empty() {
            let main = problem
                .jury_solutions
                .first()
                .filter(|it| it.expected.is_trusted());
            let main =
                main.context("answers are missing, and there is no main solution to make them")?;
            let built = Solution::build(problem, &main.source, Build::Normal, &monitor)?;
            let built = built.map_err(CompileError::into_fault)?;
            make_all(answers, Some(&built))?;
        }
        Ok(())
    }

    fn remove_outdated(&self) {
        let wanted = BTreeSet::from_iter(self.files.iter().map(|it| &it.target));
        let present = self
            .files
            .iter()
            .take(1)
            .flat_map(|it| files::entries_in(files::folder_of(&it.target)));
        let is_made = |path: &Path| path.extension().is_some_and(|it| it == "in" || it == "ans");
        present
            .filter(|path| is_made(path) && !wanted.contains(path))
            .for_each(|path| drop(fs::remove_file(path)));
    }

    fn make(
        &self,
        worker: &mut Worker,
        problem: &Problem,
        wanted: &TestFile,
        main: Option<&Solution>,
    ) -> Result<()> {
        let with_room = |limits| Limits {
            output_bytes: MAX_TEST_BYTES,
            ..limits
        };
        match &wanted.origin {
            FileOrigin::Copy(stored) => keep(wanted, files::open(stored)?),
            FileOrigin::Generate {
                generator,
                args,
                file,
            } => {
                let tool = &self.generators[*generator];
                let args = args.iter().map(Into::into).collect_vec();
                let job = Job {
                    output_file: file.as_deref(),
                    limits: with_room(tool.limits),
                    ..tool.job(&worker.monitor, &args)?
                };
                let outcome = worker.run(&job)?;
                if let Some(fault) = tool.fault_of_ending(&outcome, job.limits) {
                    return Err(fault.into_error());
                }
                ensure!(
                    file.is_none() || !outcome.stdout.is_empty(),
                    "the generator did not write its file"
                );
                keep(wanted, outcome.stdout.reader())
            }
            FileOrigin::Solve(input) => {
                let test = Test::new(Text::read(worker, input)?);
                let main = main.and_then(Solution::built);
                let main = main.context("there is no main solution")?;
                let limits = self.solution_limits.unwrap_or(problem.limits.for_tools());
                let run = problem.jury.run(worker, main, &test, with_room(limits))?;
                if run.ruling.is_failure() {
                    bail!("the main solution: {}", run.ruling.message);
                }
                keep(wanted, run.trace.output.reader())
            }
        }
    }
}

fn keep(wanted: &TestFile, mut contents: impl Read) -> Result<()> {
    let mut file = NamedTempFile::new_in(files::folder_of(&wanted.target))?;
    io::copy(&mut contents, &mut file)?;
    if let Some(pinned) = &wanted.sha256
        && store::sha256(File::open(&file)?)? != *pinned
    {
        // A checkout or a program on Windows has other line ends.
        let mut clean = NamedTempFile::new_in(files::folder_of(&wanted.target))?;
        gridjudge_spec::text::clean_into(File::open(&file)?, &mut clean)?;
        let what = if matches!(wanted.origin, FileOrigin::Solve(_)) {
            "answer"
        } else {
            "input"
        };
        ensure!(
            store::sha256(File::open(&clean)?)? == *pinned,
            "its {what} does not have the hash in hash.json"
        );
    }
    Ok(file.persist(&wanted.target).map(drop)?)
}
