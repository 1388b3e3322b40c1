//! Where a new problem's folder goes, and what it starts with: a source file, or a folder of files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridjudge_judge::build_spec::substituted;
use gridjudge_judge::units::{self, MB};
use gridjudge_judge::{Monitor, files};
use gridjudge_runner::Language;
use walkdir::{DirEntry, WalkDir};

use crate::load::inherited::Inherited;

const MAX_FILES: usize = 200;
const MAX_BYTES: u64 = 16 * MB;
/// The problem brings the first two, and the others are made by tools.
const LEFT_OUT: [&str; 5] = [
    files::SETTINGS_FILE,
    "test",
    ".git",
    "target",
    "__pycache__",
];
const PLACEHOLDERS: [&str; 4] = ["{judge}", "{contest}", "{letter}", "{name}"];

#[derive(Default)]
pub struct Template {
    /// Each file, and its name in the problem's folder.
    files: Vec<(PathBuf, PathBuf)>,
    layout: Option<String>,
}

impl Template {
    /// The one for problems that go into `contest`. It has no file if no setting names one.
    pub fn of(contest: &Path, monitor: &Monitor) -> Result<Template> {
        let settings = Inherited::of(contest, monitor)?;
        let files = settings.template().map(|path| {
            list(&path)
                .with_context(|| format!("cannot use the template {}", files::name_of(&path)))
        });
        let template = Template {
            files: files.transpose()?.unwrap_or_default(),
            layout: settings.layout(),
        };
        let example = template.folder(["a"; 4]);
        let mut parts = Path::new(&example).components();
        ensure!(
            !example.is_empty()
                && !example.contains(['{', '}'])
                && parts.all(|it| matches!(it, Component::Normal(_))),
            "`layout` must be a relative path with no `..`, which may hold {}",
            PLACEHOLDERS.join(", ")
        );
        Ok(template)
    }

    /// `values` are those of the placeholders, in their order.
    pub(crate) fn folder(&self, values: [&str; 4]) -> String {
        let mut path = self.layout.clone().unwrap_or("{name}".to_owned());
        for (placeholder, value) in PLACEHOLDERS.iter().zip(values) {
            path = path.replace(placeholder, value);
        }
        path.trim_end_matches('/').to_owned()
    }

    /// Each `{{key}}` in a file becomes its value.
    pub(crate) fn copy_into(&self, folder: &Path, values: &BTreeMap<String, String>) -> Result<()> {
        for (file, name) in &self.files {
            let mut text = files::read(file, MAX_BYTES)?;
            // In UTF-16, as Notepad may save it, no key would be found.
            if text.starts_with(b"\xff\xfe") && Language::of(file).is_some() {
                text = files::read_clean(file, MAX_BYTES)?;
            }
            let mut values = values.clone();
            if Language::of(file).is_none() {
                // It may be a script, in which these would start a command.
                (values.values_mut()).for_each(|it| it.retain(|sign| !";&()".contains(sign)));
            }
            // Not `fs::copy`: a template that is kept read-only must give a file to edit.
            files::write_new(&folder.join(name), &substituted(&text, &values))?;
        }
        Ok(())
    }
}

fn list(template: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    let is_wanted = |entry: &DirEntry| {
        entry.depth() != 1 || !LEFT_OUT.iter().any(|name| entry.file_name() == *name)
    };
    let is_folder = fs::metadata(template)?.is_dir();
    let (mut found, mut bytes) = (Vec::new(), 0);
    let entries = WalkDir::new(template).follow_links(true).into_iter();
    for entry in entries.filter_entry(is_wanted) {
        let file = entry?.into_path();
        let Some(length) = files::regular_length(&file) else {
            continue;
        };
        bytes += length;
        if found.len() == MAX_FILES || bytes > MAX_BYTES {
            let most = units::bytes(MAX_BYTES);
            bail!("it may have {MAX_FILES} files and {most} at most");
        }
        let name = if is_folder {
            file.strip_prefix(template)?.to_owned()
        } else {
            solution_name(&file)
        };
        found.push((file, name));
    }
    ensure!(!found.is_empty(), "it holds no file to copy");
    Ok(found)
}

/// Under a name such as `template.cpp` it would not be taken for the solution.
fn solution_name(template: &Path) -> PathBuf {
    let extension = template.extension().unwrap_or_default();
    let stem = if extension == "java" { "Main" } else { "main" };
    Path::new(stem).with_extension(extension)
}
