//! Where an export goes: to a file, or to the user's command for submitting.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gridjudge_runner::inspect;

use super::Export;
use crate::files::{self, Destination, Overwrite};
use crate::hint::Hint;
use crate::store::{self, Key};

const URL: &str = "{url}";
const FILE: &str = "{file}";

/// A mark in the file would be submitted with it, so the cache has an empty file for each export
/// that was written, named for its place and its contents.
fn receipt(path: &Path) -> Result<PathBuf> {
    let key = Key::of_place(path)?.with_contents_of(path);
    Ok(store::root(store::PROGRAMS)?
        .join(key.name())
        .with_extension("export"))
}

impl Export {
    /// Fails if `path` may not be written. An earlier export may, unless it has been edited.
    pub fn destination(&self, path: &Path, mut overwrite: Overwrite) -> Result<Destination> {
        if path.is_file() && receipt(path).is_ok_and(|it| it.exists()) {
            overwrite = Overwrite::Any;
        }
        let destination = Destination::replacing(path, overwrite, |_| false);
        destination.ensure_free(self.text()).map(|()| destination)
    }

    pub fn write(&self, path: &Path, overwrite: Overwrite) -> Result<()> {
        // A file that is the same already may be the user's own, such as the source itself.
        if path.is_file() && std::fs::read(path).is_ok_and(|old| old == self.text()) {
            return Ok(());
        }
        self.destination(path, overwrite)?.write(self.text())?;
        if path.is_file() {
            // Without it the next export is refused, and nothing is lost.
            let _ = receipt(path).map(std::fs::File::create);
        }
        Ok(())
    }
}

pub struct Submitter {
    words: Vec<String>,
    url: String,
}

impl Submitter {
    /// `words` are the user's own. `url` is the problem's, which anyone may have written.
    pub fn new(words: Option<Vec<String>>, url: Option<&str>) -> Result<Submitter> {
        let words = words.filter(|words| !words.is_empty());
        let mut words = words.ok_or(Hint::SetSubmit.error("there is no command to submit with"))?;
        // No program can take this for a flag.
        let url = url.filter(|url| url.starts_with("https://") || url.starts_with("http://"));
        let url = url.ok_or(Hint::SetUrl.error("the problem has no web address to submit to"))?;
        // Within a longer word, as after `sh -c`, a value could become shell text.
        for (word, value) in itertools::iproduct!(&words, [URL, FILE]) {
            ensure!(
                word == value || !word.contains(value),
                "in `submit`, {value} must be a word of its own"
            );
        }
        if !words.iter().any(|word| word == URL || word == FILE) {
            words.extend([URL, FILE].map(str::to_owned));
        }
        let name = files::name_of(words[0].as_ref());
        ensure!(
            inspect::is_installed(&words[0]),
            "cannot submit: {name} is not installed"
        );
        let url = url.to_owned();
        Ok(Submitter { words, url })
    }

    /// The command has the terminal, and starts in a folder with nothing but the file. In the
    /// problem's folder it might pick up a script or a module that came with the problem.
    pub fn submit(&self, export: &Export) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join(&export.file_name);
        std::fs::write(&file, export.text())?;
        let args = self.words[1..].iter().map(|word| match word.as_str() {
            URL => self.url.as_ref(),
            FILE => file.as_os_str(),
            other => other.as_ref(),
        });
        let name = files::name_of(self.words[0].as_ref());
        let mut command = Command::new(&self.words[0]);
        let status = command.args(args).current_dir(&folder).status();
        let status = status.with_context(|| format!("cannot start {name}"))?;
        ensure!(
            status.success(),
            "{name} failed ({status}), so the file may not have been submitted"
        );
        Ok(())
    }
}
