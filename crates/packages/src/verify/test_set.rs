//! A problem's tests, and which of them are the same.

use std::collections::HashMap;
use std::fs::File;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridjudge_judge::scoring::Skipping;
use gridjudge_judge::{Inputs, Monitor, Problem, Test, TestEntry, Worker, files, store};
use itertools::Itertools;

pub struct TestSet {
    pub entries: Vec<TestEntry>,
    pub left_out: Vec<String>,
    /// For each, the first that a solution cannot tell from it. Groups often share their tests.
    pub same_to_solve: Vec<usize>,
    pub same_to_validate: Vec<usize>,
    /// For each, the next that still counts once it has failed.
    pub next_as_the_judge: Vec<usize>,
    pub next_that_can_score: Vec<usize>,
}

fn firsts<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut seen = HashMap::new();
    keys.enumerate()
        .map(|(index, key)| *seen.entry(key).or_insert(index))
        .collect()
}

/// A name for each file's contents. A file is read only if another is as long.
fn contents(paths: &[Option<PathBuf>]) -> Vec<String> {
    let real = paths
        .iter()
        .map(|path| dunce::canonicalize(path.as_ref()?).ok())
        .collect_vec();
    let sharing_length = real
        .iter()
        .flatten()
        .unique()
        .counts_by(|path| files::regular_length(path));
    let name = |path: &Path| match sharing_length[&files::regular_length(path)] {
        1 => None,
        _ => File::open(path).and_then(store::sha256).ok(),
    };
    let names: HashMap<_, _> = real
        .iter()
        .flatten()
        .unique()
        .map(|path| (path, name(path).unwrap_or(format!("{path:?}"))))
        .collect();
    real.iter()
        .enumerate()
        .map(|(index, path)| {
            path.as_ref()
                .map_or(index.to_string(), |it| names[it].clone())
        })
        .collect()
}

impl TestSet {
    pub fn of(problem: &Problem, monitor: &Monitor) -> Result<TestSet> {
        let listing = problem.test_set.list(None, monitor)?;
        let entries = [listing.built_in, listing.found].concat();
        let inputs = contents(
            &entries
                .iter()
                .map(|it| it.is_file().then(|| it.path.clone()))
                .collect_vec(),
        );
        let answers = contents(&entries.iter().map(TestEntry::answer_path).collect_vec());
        let config = || entries.iter().map(TestEntry::config);
        let count = entries.len();
        let ends = |skipping| {
            problem
                .grading
                .as_ref()
                .map(|it| it.next_after_failure(count, skipping))
        };
        let has_scores = problem.grading.as_ref().is_some_and(|it| it.has_scores);
        Ok(TestSet {
            same_to_solve: firsts(itertools::izip!(
                &inputs,
                &answers,
                config().map(|it| it.map(|it| (
                    &it.args,
                    &it.kattis_args,
                    &it.testlib_args,
                    it.full_points
                )))
            )),
            same_to_validate: firsts(
                inputs
                    .iter()
                    .zip(config().map(|it| it.map(|it| (&it.args, &it.validator_args)))),
            ),
            next_as_the_judge: ends(Skipping::AsTheJudge).unwrap_or_else(|| (1..=count).collect()),
            next_that_can_score: ends(Skipping::AllThatCannotScore)
                .filter(|_| has_scores)
                .unwrap_or_else(|| vec![count; count]),
            left_out: listing.left_out,
            entries,
        })
    }

    /// Without validating it, which is done once and apart.
    pub fn load(&self, worker: &mut Worker, index: usize) -> Result<Test> {
        self.entries[index].load(worker, &Inputs::default())
    }
}
