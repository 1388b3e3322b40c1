//! The files of one program.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::constants::substituted;
use crate::files;
use crate::store::{self, Key};
use crate::units::MB;

const MAX_FILES: usize = 2000;
const MAX_FILE_BYTES: u64 = 64 * MB;
/// The ways in which a main function starts.
const MAIN_SIGNS: [&str; 4] = ["main(", "main (", "Main(", "__main__"];

pub struct ProgramFiles {
    folder: PathBuf,
    /// Where each file lies, by its path within the program.
    files: BTreeMap<PathBuf, PathBuf>,
    /// Those that the package added, among which may be the main one.
    added: Vec<PathBuf>,
    /// Whether constants go only into those.
    pub keeps_own_text: bool,
    /// Whether it must not see the files that lie beside it.
    pub stands_alone: bool,
}

fn files_under(folder: &Path) -> Result<BTreeMap<PathBuf, PathBuf>> {
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    let mut found = BTreeMap::new();
    for entry in walk
        .filter_entry(|entry| !files::is_hidden(entry.path()))
        .flatten()
        .filter(|it| it.file_type().is_file())
    {
        ensure!(
            found.len() < MAX_FILES,
            "{} has over {MAX_FILES} files, too many for a program",
            files::name_of(folder)
        );
        found.insert(
            entry.path().strip_prefix(folder)?.to_owned(),
            entry.into_path(),
        );
    }
    Ok(found)
}

/// With an extension that the runner knows.
pub fn buildable_name(name: &Path) -> PathBuf {
    if name
        .extension()
        .is_some_and(|it| it == "py2" || it == "py3")
    {
        name.with_extension("py")
    } else {
        name.to_owned()
    }
}

impl ProgramFiles {
    pub fn of(path: &Path) -> Result<ProgramFiles> {
        path.metadata().with_context(|| files::cannot_read(path))?;
        let (folder, files) = if path.is_dir() {
            (path.to_owned(), files_under(path)?)
        } else {
            (
                path.with_file_name(""),
                BTreeMap::from([(path.file_name().unwrap_or_default().into(), path.to_owned())]),
            )
        };
        Ok(ProgramFiles {
            folder,
            files,
            added: Vec::new(),
            keeps_own_text: false,
            stands_alone: false,
        })
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.values().map(PathBuf::as_path)
    }

    /// Those that the package did not add.
    pub fn own_files(&self) -> impl Iterator<Item = &Path> {
        let own = self
            .files
            .iter()
            .filter(|(name, _)| !self.added.contains(name));
        own.map(|(_, file)| file.as_path())
    }

    pub fn own_folder(&self) -> &Path {
        &self.folder
    }

    pub fn has_several_files(&self) -> bool {
        self.files.len() > 1
    }

    /// Keeps the file's extension.
    pub fn rename_only_file(&mut self, stem: &str) {
        if self.files.len() == 1
            && let Some((name, file)) = self.files.pop_first()
        {
            let extension = name.extension().unwrap_or_default().to_string_lossy();
            let stem = stem.replace(['/', '\\'], "_");
            self.files
                .insert(format!("{stem}.{extension}").into(), file);
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.contains_key(Path::new(name))
    }

    pub fn lay_over(&mut self, folder: &Path) -> Result<()> {
        let more = files_under(folder)?;
        self.added.extend(more.keys().cloned());
        self.files.extend(more);
        Ok(())
    }

    pub fn add(&mut self, file: &Path) {
        let name = PathBuf::from(file.file_name().unwrap_or_default());
        self.added.push(name.clone());
        self.files.insert(name, file.to_owned());
    }

    /// The sources for which `is_source` holds, by their paths within the program.
    pub fn main_and_others(
        &self,
        is_source: impl Fn(&Path) -> bool,
        entry: Option<&str>,
    ) -> Option<(PathBuf, Vec<PathBuf>)> {
        let mut sources = self
            .files
            .keys()
            .filter(|name| is_source(name))
            .cloned()
            .collect_vec();
        let rank = |name: &PathBuf| {
            let text =
                String::from_utf8_lossy(&files::read(&self.files[name], MB).unwrap_or_default())
                    .into_owned();
            let is_entry = entry.is_some_and(|entry| {
                name == Path::new(entry)
                    || name
                        .file_stem()
                        .is_some_and(|it| entry.rsplit('.').next() == it.to_str())
            });
            let stem = files::lower_stem(name);
            let is_called_main = stem == "main" || stem == "__main__";
            let is_added = self.added.contains(name);
            [
                is_added && (is_called_main || stem == "grader"),
                is_entry,
                is_called_main,
                MAIN_SIGNS.iter().any(|sign| text.contains(sign)),
                !is_added,
            ]
            .map(|holds| !holds)
        };
        let main = sources.remove(sources.iter().map(rank).position_min()?);
        Some((main, sources))
    }

    /// The folder to build in: its own, unless a file must be added, changed or kept apart.
    pub fn laid_out(&self, constants: &BTreeMap<String, String>) -> Result<PathBuf> {
        let is_as_it_is = |(name, file): (&PathBuf, &PathBuf)| {
            let has_constant = || {
                files::read(file, MAX_FILE_BYTES).is_ok_and(|it| substituted(&it, constants) != it)
            };
            buildable_name(name) == *name
                && (constants.is_empty() || self.keeps_own_text || !has_constant())
        };
        if !self.stands_alone && self.added.is_empty() && self.files.iter().all(is_as_it_is) {
            Ok(self.folder.clone())
        } else {
            self.copied(constants)
        }
    }

    /// A copy in the cache.
    pub fn copied(&self, constants: &BTreeMap<String, String>) -> Result<PathBuf> {
        let contents = |name: &PathBuf, file: &Path| {
            gridjudge_runner::reads::note(file);
            let is_kept = self.keeps_own_text && !self.added.contains(name);
            files::read(file, MAX_FILE_BYTES).map(|bytes| {
                if is_kept {
                    bytes
                } else {
                    substituted(&bytes, constants)
                }
            })
        };
        let mut key = Key::default();
        for (name, file) in &self.files {
            key = key
                .with(name.as_os_str().as_encoded_bytes())
                .with(contents(name, file)?);
        }
        store::folder(store::PROGRAMS, &key, |folder| {
            for (name, file) in &self.files {
                let copy = folder.join(buildable_name(name));
                fs::create_dir_all(files::folder_of(&copy))?;
                let is_script = ["build", "run"]
                    .iter()
                    .any(|script| name == Path::new(script));
                let bytes = contents(name, file)?;
                let is_text = bytes.starts_with(b"#!") || std::str::from_utf8(&bytes).is_ok();
                fs::write(
                    &copy,
                    if is_script && is_text {
                        gridjudge_spec::text::cleaned(&bytes[..])?
                    } else {
                        bytes
                    },
                )?;
                // A zip or another system may have lost the right to run it.
                #[cfg(unix)]
                fs::set_permissions(&copy, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
            }
            Ok(())
        })
    }
}
