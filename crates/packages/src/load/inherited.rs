//! The settings that pass from the user's own file, and from each folder above, down to a problem.
//!
//! Only compilers, flags, the template and the layout do. A checker or a limit that came from far
//! away would change verdicts unseen. The submit command is read from the user's own file alone.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use gridjudge_judge::note::IgnoredSetting;
use gridjudge_judge::toolchains::Toolchain;
use gridjudge_judge::{Monitor, Note, files};
use gridjudge_runner::{reads, words};
use itertools::Itertools;

use super::settings::{FILE_NAME, Settings};

const INHERITED_KEYS: [&str; 4] = ["compile", "template", "layout", "submit"];
/// Nobody expects these to pass down.
const LABELS: [&str; 3] = ["version", "name", "url"];

/// The files, from the farthest to the nearest.
#[derive(Default)]
pub struct Inherited(Vec<Layer>);

struct Layer {
    folder: PathBuf,
    settings: Settings,
}

/// One value that is in force.
pub struct InForce {
    /// Such as `compile.cpp.flags`, which has one for each file that adds to it.
    pub key: String,
    pub value: String,
    pub file: PathBuf,
}

/// Where the user's own settings are, whether or not there are any.
pub fn users_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.config_dir().join("gridjudge").join(FILE_NAME))
}

impl Inherited {
    /// For a problem that has no folder.
    pub fn of_user(monitor: &Monitor) -> Result<Inherited> {
        let mut inherited = Inherited::default();
        if let Some(file) = users_file() {
            inherited.add(files::folder_of(&file), monitor)?;
        }
        Ok(inherited)
    }

    /// All that holds in `folder`, its own file included.
    pub fn of(folder: &Path, monitor: &Monitor) -> Result<Inherited> {
        let real = dunce::canonicalize(folder).with_context(|| files::cannot_read(folder))?;
        let mut inherited = Inherited::of_user(monitor)?;
        for above in real.ancestors().skip(1).collect_vec().into_iter().rev() {
            inherited.add(above, monitor)?;
        }
        inherited.0.push(Layer::read(folder, monitor)?);
        Ok(inherited)
    }

    fn add(&mut self, folder: &Path, monitor: &Monitor) -> Result<()> {
        let file = folder.join(FILE_NAME);
        if !file.is_file() {
            return Ok(());
        }
        if !is_trusted(&file) {
            monitor.note(Note::ForeignSettings(file));
            return Ok(());
        }
        reads::note(&file);
        let mut layer = Layer::read(folder, monitor)?;
        let mut keys = Vec::new();
        layer.settings.written.retain(|key, _| {
            let is_inherited = INHERITED_KEYS.contains(&key);
            if !is_inherited && !LABELS.contains(&key) {
                keys.push(key.to_owned());
            }
            is_inherited
        });
        if !keys.is_empty() {
            monitor.note(Note::NotInherited { file, keys });
        }
        self.0.push(layer);
        Ok(())
    }

    /// Each file's folder, with each language that it has settings for. Their paths are absolute.
    pub fn toolchains(&self) -> impl Iterator<Item = (&Path, &'static str, Toolchain)> {
        self.0.iter().flat_map(|layer| {
            let all = layer.settings.toolchains(&layer.folder).into_iter();
            all.map(|(language, toolchain)| (layer.folder.as_path(), language, toolchain))
        })
    }

    /// The file or folder that a new problem starts from.
    pub fn template(&self) -> Option<PathBuf> {
        self.0.iter().rev().find_map(Layer::template)
    }

    /// The pattern that names an imported problem's folder.
    pub fn layout(&self) -> Option<String> {
        self.0
            .iter()
            .rev()
            .find_map(|it| it.settings.layout.clone())
    }

    pub fn submit_command(&self) -> Option<Vec<String>> {
        let command = |it: &Layer| Some(it.settings.submit.as_ref()?.anchored(&it.folder));
        self.0.iter().find_map(command)
    }

    pub fn in_force(&self) -> Vec<InForce> {
        let mut all: Vec<InForce> = Vec::new();
        for layer in &self.0 {
            for (key, value) in layer.values() {
                all.retain(|farther| farther.key != key || key.ends_with("flags"));
                let file = layer.folder.join(FILE_NAME);
                all.push(InForce { key, value, file });
            }
        }
        all.sort_by(|a, b| a.key.cmp(&b.key));
        all
    }
}

impl Layer {
    fn read(folder: &Path, monitor: &Monitor) -> Result<Layer> {
        let mut settings = Settings::read(folder)?;
        let is_users =
            users_file().is_some_and(|it| files::are_same(files::folder_of(&it), folder));
        if !is_users && settings.submit.take().is_some() {
            settings.written.remove("submit");
            monitor.note(IgnoredSetting::SubmitOfFolder);
        }
        let folder = folder.to_owned();
        Ok(Layer { folder, settings })
    }

    fn template(&self) -> Option<PathBuf> {
        let written = self.settings.template.as_ref()?;
        Some(files::counted_from(&self.folder, written))
    }

    /// Compilers, flags and the template as they are used, and the rest as it is written.
    fn values(&self) -> Vec<(String, String)> {
        let mut values = Vec::new();
        for (key, value) in &self.settings.written {
            if !["compile", "template", "version"].contains(&key.as_str()) {
                let text = value.as_str().map_or(value.to_string(), str::to_owned);
                values.push((key.clone(), text));
            }
        }
        let template = self.template().map(|path| files::short_name_of(&path));
        values.extend(template.map(|name| ("template".to_owned(), name)));
        for (language, set) in self.settings.toolchains(&self.folder) {
            for (part, words) in [
                ("compiler", set.compiler.unwrap_or_default()),
                ("flags", set.flags),
                ("debug_flags", set.debug_flags),
            ] {
                if !words.is_empty() {
                    let line = words.iter().map(|word| words::quote(word)).join(" ");
                    values.push((format!("compile.{language}.{part}"), line));
                }
            }
        }
        values
    }
}

/// Whether a file that nobody has named may choose commands to run. Anyone can leave one in `/tmp`.
#[cfg(unix)]
fn is_trusted(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let user = rustix::process::geteuid().as_raw();
    let is_own = |found: std::io::Result<std::fs::Metadata>| found.is_ok_and(|it| it.uid() == user);
    let mut link_and_target = [file.symlink_metadata(), file.metadata()].into_iter();
    link_and_target.all(is_own)
}

#[cfg(not(unix))]
fn is_trusted(file: &Path) -> bool {
    let is_at_home = std::env::home_dir().is_some_and(|home| file.starts_with(home));
    is_at_home || users_file().as_deref() == Some(file)
}
