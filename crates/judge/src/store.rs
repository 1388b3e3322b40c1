//! What is made from a package, and never put into it. All but saved failures is in the cache.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use gridjudge_runner::inspect;
use sha2::{Digest, Sha256};

use crate::files;

/// Holds answers, so solutions may not read it.
pub const DATA: &str = "gridjudge-data";
pub const PROGRAMS: &str = "gridjudge-programs";
const STAMP: &str = ".used";
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 3600);

/// Names a thing by all that it is made from.
#[derive(Clone, Default)]
pub struct Key(Sha256);

impl Key {
    pub fn with(mut self, bytes: impl AsRef<[u8]>) -> Key {
        self.0.update(bytes.as_ref().len().to_le_bytes());
        self.0.update(bytes);
        self
    }

    /// By its real path.
    pub fn of_place(path: &Path) -> Result<Key> {
        let place = dunce::canonicalize(path).with_context(|| files::cannot_read(path))?;
        Ok(Key::default().with(place.as_os_str().as_encoded_bytes()))
    }

    /// By its place, length and date, for a file that may be large.
    pub fn with_state_of(self, path: &Path) -> Key {
        let state = path
            .metadata()
            .ok()
            .map(|file| (file.len(), file.modified().ok()));
        self.with(format!("{:?} {state:?}", dunce::canonicalize(path).ok()))
    }

    pub fn with_contents_of(self, path: &Path) -> Key {
        self.with(fs::read(path).unwrap_or_default())
    }

    pub fn name(&self) -> String {
        hex(&self.0.clone().finalize()[..16])
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn sha256(mut source: impl Read) -> std::io::Result<String> {
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    while let length @ 1.. = source.read(&mut buffer)? {
        hasher.update(&buffer[..length]);
    }
    Ok(hex(&hasher.finalize()))
}

pub fn root(kind: &str) -> Result<PathBuf> {
    Ok(inspect::cache_folder(kind)?)
}

/// The folder for `key`, which `fill` makes unless it is there. Nobody sees it half made.
pub fn folder(kind: &str, key: &Key, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let root = root(kind)?;
    let folder = root.join(key.name());
    let cannot_write = || format!("cannot write to the cache at {}", files::name_of(&root));
    if !folder.join(STAMP).exists() {
        remove_unused(&root);
        let draft = tempfile::tempdir_in(&root).with_context(cannot_write)?;
        fill(draft.path())?;
        File::create(draft.path().join(STAMP)).with_context(cannot_write)?;
        // If it is there by now, someone else has just made the same.
        if fs::rename(draft.path(), &folder).is_err() && !folder.join(STAMP).exists() {
            fs::remove_dir_all(&folder)
                .and_then(|()| fs::rename(draft.path(), &folder))
                .with_context(cannot_write)?;
        }
    }
    let _ = File::options()
        .write(true)
        .open(folder.join(STAMP))
        .and_then(|it| it.set_modified(std::time::SystemTime::now()));
    Ok(folder)
}

/// The folder for what is made from the package at `root`.
pub fn data_of(root: &Path) -> Result<PathBuf> {
    folder(DATA, &Key::of_place(root)?, |_| Ok(()))
}

/// Has a folder of saved failures for each package. It may not exist yet.
pub fn failures_root() -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy();
    let folders = folders.context("there is no home folder in which to save failures")?;
    Ok(folders.data_dir().join("gridjudge").join("failures"))
}

fn remove_unused(root: &Path) {
    for folder in files::all_entries_in(root) {
        let used = folder
            .join(STAMP)
            .metadata()
            .or_else(|_| folder.metadata())
            .and_then(|it| it.modified());
        if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > KEPT_UNUSED)) {
            let _ = fs::remove_dir_all(&folder).or_else(|_| fs::remove_file(&folder));
        }
    }
}
