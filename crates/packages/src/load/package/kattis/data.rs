//! `data/`: the tests, their settings, and the files that the validators are tried on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use gridjudge_judge::units::counted;
use gridjudge_judge::{TestConfig, TestEntry, ValidatorTest};
use itertools::Itertools;

use super::format::KattisFormat;
use super::groups::{Folder, GroupNode};
use crate::load::package::builder::Package;
use crate::load::package::yaml::Yaml;

const MAX_DEPTH: usize = 16;
const PLAN: &str = "generators/generators.yaml";
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const GROUP_KEYS: &str = "on_reject grading grader_flags accept_score reject_score range input_validator_flags output_validator_flags max_score score_aggregation require_pass scoring args input_validator_args output_validator_args input_visualizer_args output_visualizer_args full_feedback hint description";
/// Each group has its own.
const NOT_INHERITED: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];
/// These hold no tests. Each name may have an `s`.
const VALIDATOR_TEST_FOLDERS: [&str; 7] = [
    "invalid_input",
    "bad",
    "invalid_output",
    "valid_output",
    "invalid_answer",
    "testing_tool_test",
    "fuzz",
];

struct Reader<'a, 'p> {
    package: &'a mut Package<'p>,
    format: KattisFormat,
    data: PathBuf,
    /// Those of `problem.yaml`, which come before any others.
    checker_args: Vec<String>,
    lone_answers: u64,
}

pub fn read(
    package: &mut Package,
    format: KattisFormat,
    checker_args: Vec<String>,
) -> Result<Folder> {
    let data = package.root.join("data");
    let mut reader = Reader {
        package,
        format,
        data: data.clone(),
        checker_args,
        lone_answers: 0,
    };
    let tree = reader.folder(&data, &Yaml::default(), 0)?;
    let lone_answers = reader.lone_answers;
    // The last tests are the least restricted.
    let last_config = package.tests.last().and_then(TestEntry::config);
    package.set_usual_config(last_config.cloned().unwrap_or_default());
    let left_out = &mut package.problem.test_set.left_out;
    if lone_answers > 0 {
        left_out.push(format!("{} with no input", counted(lone_answers, "answer")));
    }
    if package
        .tests
        .iter()
        .all(|it| it.name.starts_with("sample/"))
    {
        let mut missing = "the secret tests are not there".to_owned();
        if package.root.join(PLAN).exists() {
            missing += ", and generators.yaml is not supported";
        }
        left_out.push(missing);
    }
    Ok(tree)
}

fn sibling(input: &Path, extension: &str) -> Option<PathBuf> {
    Some(input.with_extension(extension)).filter(|it| it.exists())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it == extension)
}

impl Reader<'_, '_> {
    fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.data)
            .unwrap_or(path)
            .iter()
            .map(|part| part.to_string_lossy())
            .join("/")
    }

    fn yaml(&self, path: &Path) -> Result<Yaml> {
        Yaml::read(
            self.package.root,
            path,
            &self.package.problem.build_spec.constants,
        )
    }

    fn entries_in(&mut self, folder: &Path) -> Vec<PathBuf> {
        let skipped = &mut self.package.problem.unsupported;
        self.format.entries_in(folder, skipped)
    }

    fn settings(&self, own: Yaml, outer: &Yaml) -> Result<Yaml> {
        if let Some(key) = own.keys().find(|key| key.starts_with("static_valid")) {
            return Err(own.mistake(key, "static validation is not supported"));
        }
        own.refuse_unknown_keys(GROUP_KEYS)?;
        Ok(own.over(outer, |key| !NOT_INHERITED.contains(&key)))
    }

    fn group_settings(&self, folder: &Path, outer: &Yaml) -> Result<(Yaml, bool)> {
        let mut files = GROUP_FILES.iter().map(|name| folder.join(name));
        let own = match files.find(|it| it.exists()) {
            Some(file) => Some(self.yaml(&file)?),
            None => self.planned_settings(folder)?,
        };
        let has_settings = own.is_some();
        Ok((self.settings(own.unwrap_or_default(), outer)?, has_settings))
    }

    /// Until BAPCtools has made the tests, the samples' settings stand only in its plan for them.
    fn planned_settings(&self, folder: &Path) -> Result<Option<Yaml>> {
        let name = self.name_of(folder);
        if self.data.join("secret").exists() || !["", "sample"].contains(&name.as_str()) {
            return Ok(None);
        }
        let mut plan = self.yaml(&self.package.root.join(PLAN))?;
        if !name.is_empty() {
            plan = plan.map("data")?.map(&name)?;
        }
        let file = GROUP_FILES.into_iter().find(|file| plan.has(file));
        file.map(|file| plan.map(file)).transpose()
    }

    fn config(&self, settings: &Yaml) -> Result<Arc<TestConfig>> {
        let mut validator_args = BTreeMap::new();
        for key in ["input_validator_flags", "input_validator_args"]
            .into_iter()
            .filter(|key| settings.has(key))
        {
            if !settings.has_map(key) {
                validator_args.insert(String::new(), settings.words(key)?);
                continue;
            }
            let map = settings.map(key)?;
            let stem = |name: &str| {
                Path::new(name)
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned()
            };
            if map.has("flags")
                && let Ok(Some(name)) = map.text("name")
            {
                validator_args.insert(stem(&name), map.words("flags")?);
                continue;
            }
            for name in map.keys() {
                validator_args.insert(stem(name), map.words(name)?);
            }
        }
        Ok(Arc::new(TestConfig {
            args: settings.words("args")?,
            kattis_args: [
                self.checker_args.clone(),
                settings.words("output_validator_flags")?,
                settings.words("output_validator_args")?,
            ]
            .concat(),
            validator_args,
            is_validated_as_stored: true,
            ..TestConfig::default()
        }))
    }

    /// `usual` serves unless the test has settings of its own.
    fn config_of(
        &self,
        input: &Path,
        settings: &Yaml,
        usual: &Arc<TestConfig>,
    ) -> Result<Arc<TestConfig>> {
        let own = input.with_extension("yaml");
        if !own.exists() {
            return Ok(usual.clone());
        }
        let settings = self.settings(self.yaml(&own)?, settings)?;
        self.config(&settings)
    }

    fn folder(&mut self, folder: &Path, outer: &Yaml, depth: usize) -> Result<Folder> {
        let shown = self.package.name_of(folder);
        ensure!(depth < MAX_DEPTH, "{shown} leads back into itself");
        let (settings, has_settings) = self.group_settings(folder, outer)?;
        let usual = self.config(&settings)?;
        let mut children = Vec::new();
        let mut entries = self.entries_in(folder);
        entries.sort_by_cached_key(|path| path.with_extension("").into_os_string());
        for path in entries {
            let name = self.name_of(&path);
            let kind = VALIDATOR_TEST_FOLDERS
                .into_iter()
                .find(|kind| name.trim_end_matches('s') == *kind);
            if let Some(kind) = kind.filter(|_| path.is_dir()) {
                self.validator_tests(&path, kind, &settings, depth)?;
            } else if has_extension(&path, "files") {
                let shown = self.package.name_of(&path);
                bail!("{shown}: files that are given to the solution are not supported");
            } else if path.is_dir() {
                children.push(GroupNode::Folder(self.folder(
                    &path,
                    &settings,
                    depth + 1,
                )?));
            } else if has_extension(&path, "in") {
                children.push(GroupNode::Test(self.package.tests.len()));
                let config = self.config_of(&path, &settings, &usual)?;
                self.test(path, config)?;
            } else if has_extension(&path, "ans") && sibling(&path, "in").is_none() {
                self.lone_answers += 1;
            }
        }
        Ok(Folder {
            name: self.name_of(folder),
            settings,
            has_settings,
            children,
        })
    }

    fn test(&mut self, input: PathBuf, config: Arc<TestConfig>) -> Result<()> {
        let shown = self.package.name_of(&input);
        ensure!(input.is_file(), "{shown} is a link that leads nowhere");
        let name = self.name_of(&input.with_extension(""));
        let answer = sibling(&input, "ans");
        // The output that the statement shows must pass. Any other answer may be in a form that
        // only the checker reads.
        let shows_answer = name.starts_with("sample/")
            && sibling(&input, "ans.statement").is_none()
            && sibling(&input, "interaction").is_none();
        let output = sibling(&input, "out");
        let in_statement = output.clone().or(answer.clone().filter(|_| shows_answer));
        if self.format.is_batch()
            && let (Some(answer), Some(output)) = (answer.clone(), in_statement)
        {
            self.package.problem.validator_tests.push(ValidatorTest {
                name: self.package.name_of(&output),
                input: input.clone(),
                judged: Some([answer, output]),
                is_right: true,
                config: config.clone(),
            });
        }
        let test = TestEntry::declared(&name, input, answer.or(output), config);
        self.package.tests.push(test);
        Ok(())
    }

    fn validator_tests(
        &mut self,
        folder: &Path,
        kind: &str,
        outer: &Yaml,
        depth: usize,
    ) -> Result<()> {
        let (settings, _) = self.group_settings(folder, outer)?;
        let usual = self.config(&settings)?;
        for input in self.entries_in(folder) {
            if input.is_dir() && depth < MAX_DEPTH {
                self.validator_tests(&input, kind, &settings, depth + 1)?;
            } else if has_extension(&input, "in") {
                let judged = match kind {
                    "invalid_input" => None,
                    "bad" if sibling(&input, "ans").is_none() => None,
                    "invalid_output" | "valid_output" => {
                        Some(["ans", "out"].map(|it| input.with_extension(it)))
                    }
                    _ => {
                        let part = format!("data/{kind}, which is no part of the format");
                        self.package.skip(part);
                        break;
                    }
                };
                let validator_test = ValidatorTest {
                    name: self.package.name_of(&input.with_extension("")),
                    config: self.config_of(&input, &settings, &usual)?,
                    input,
                    judged,
                    is_right: kind == "valid_output",
                };
                self.package.problem.validator_tests.push(validator_test);
            }
        }
        Ok(())
    }
}
