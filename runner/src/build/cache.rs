//! Compiled programs, kept between runs.
//!
//! Only a compiler knows which files a source reads, so a look-up has two steps. The key of the
//! source and command names a list of the files that were read last time. That key and those
//! files' present contents name the folder with the program. Both are published by a rename and a
//! program is never changed, so any number of processes can share the cache without a lock.

use crate::error::{Context, Error};
use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use xxhash_rust::xxh3::Xxh3;

const MAX_BYTES: u64 = 512 << 20;
/// What was used this recently may be running, and is never evicted.
const IN_USE: Duration = Duration::from_secs(3600);
/// The file in an entry whose date is that of its last use.
const STAMP: &str = "last-used";

#[derive(Clone, Copy, Hash)]
pub(super) struct Key(u128);

impl Key {
    pub fn of(value: &impl Hash) -> Key {
        let mut hasher = Xxh3::new();
        value.hash(&mut hasher);
        Key(hasher.digest128())
    }
}

pub(super) struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn open() -> Result<Cache, Error> {
        let root = root().ok_or_else(|| {
            Error::Usage("there is no home folder for the cache; set GRIDJUDGE_CACHE".to_owned())
        })?;
        // A folder of our own, so that eviction is safe wherever GRIDJUDGE_CACHE points.
        let folder = root.join("gridjudge-builds");
        fs::create_dir_all(&folder)
            .and_then(|()| std::path::absolute(&folder))
            .map(|folder| Cache { folder })
            .context_at("create the cache (GRIDJUDGE_CACHE moves it) at", &folder)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folder of the program that was built from the same files, if there is one.
    pub fn find(&self, key: Key, source_folder: &Path) -> Option<PathBuf> {
        let list = fs::read_to_string(self.list_path(key)).ok()?;
        let entry = self.entry_path(key, source_folder, &list)?;
        if !entry.join(STAMP).exists() {
            return None;
        }
        // A read-only cache still serves.
        let _ = touch(&entry.join(STAMP)).and_then(|()| touch(&self.list_path(key)));
        Some(entry)
    }

    /// Moves `product` into the cache. Unless the files `read` are known, it is never found again.
    pub fn store(
        &self,
        key: Key,
        source_folder: &Path,
        read: Option<&[PathBuf]>,
        product: &Path,
    ) -> Result<PathBuf, Error> {
        let publish = || -> io::Result<PathBuf> {
            let list = read.and_then(|files| list_of(files, source_folder));
            let entry = list
                .as_ref()
                .and_then(|list| self.entry_path(key, source_folder, list));
            let entry = entry.unwrap_or_else(|| self.path(Key::of(&(product, SystemTime::now()))));
            File::create(product.join(STAMP))?;
            // If the entry is there, someone else has just built the same program.
            if fs::rename(product, &entry).is_err() && !entry.join(STAMP).exists() {
                crate::scratch::remove(&entry)?;
                fs::rename(product, &entry)?;
            }
            if let Some(list) = list {
                let mut file =
                    tempfile::NamedTempFile::new_in(product.parent().unwrap_or(product))?;
                file.write_all(list.as_bytes())?;
                file.persist(self.list_path(key))?;
            }
            Ok(entry)
        };
        let entry = publish().context_at("write to the cache at", &self.folder)?;
        self.evict(MAX_BYTES);
        Ok(entry)
    }

    fn path(&self, key: Key) -> PathBuf {
        self.folder.join(format!("{:032x}", key.0))
    }

    fn list_path(&self, key: Key) -> PathBuf {
        self.path(key).with_extension("files")
    }

    fn entry_path(&self, key: Key, source_folder: &Path, list: &str) -> Option<PathBuf> {
        let hash = |name| Some(Key::of(&fs::read(source_folder.join(name)).ok()?));
        let contents: Vec<Key> = list.lines().map(hash).collect::<Option<_>>()?;
        Some(self.path(Key::of(&(key, list, contents))))
    }

    /// Removes what was used longest ago. Failing to is no reason to fail a build.
    fn evict(&self, max_bytes: u64) {
        let describe = |path: PathBuf| {
            let stamp = path.join(STAMP).metadata().or_else(|_| path.metadata());
            let age = stamp
                .and_then(|stamp| stamp.modified())
                .ok()?
                .elapsed()
                .unwrap_or_default();
            Some((age, size(&path), path))
        };
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut entries: Vec<_> = entries.filter_map(|entry| describe(entry.path())).collect();
        entries.sort();
        let mut total = 0;
        for (age, bytes, path) in entries {
            total += bytes;
            if total > max_bytes && age > IN_USE {
                // Without its stamp, a half-removed entry is not found.
                let _ = fs::remove_file(path.join(STAMP));
                let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            }
        }
    }
}

/// One path a line; relative to the source's folder where possible, so that a copy of that
/// folder finds the same program.
fn list_of(files: &[PathBuf], source_folder: &Path) -> Option<String> {
    let line = |file: &PathBuf| {
        let file = std::path::absolute(file).ok()?;
        Some(format!(
            "{}\n",
            file.strip_prefix(source_folder).unwrap_or(&file).to_str()?
        ))
    };
    files.iter().map(line).collect()
}

fn root() -> Option<PathBuf> {
    let variable = |name| {
        std::env::var_os(name)
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
    };
    let user_cache = || match std::env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => Some(std::env::home_dir()?.join("Library/Caches")),
        _ => variable("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache"))),
    };
    variable("GRIDJUDGE_CACHE").or_else(user_cache)
}

fn touch(path: &Path) -> io::Result<()> {
    File::options()
        .write(true)
        .open(path)?
        .set_modified(SystemTime::now())
}

fn size(path: &Path) -> u64 {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_dir() => fs::read_dir(path)
            .into_iter()
            .flatten()
            .flatten()
            .map(|e| size(&e.path()))
            .sum(),
        metadata => metadata.map_or(0, |metadata| metadata.len()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eviction_takes_the_oldest_and_spares_what_may_be_running() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache {
            folder: folder.path().to_owned(),
        };
        let entries = [0, 2, 3].map(|hours| {
            let entry = folder.path().join(hours.to_string());
            fs::create_dir(&entry).unwrap();
            fs::write(entry.join("main"), [0; 100]).unwrap();
            let stamp = File::create(entry.join(STAMP)).unwrap();
            stamp
                .set_modified(SystemTime::now() - IN_USE * hours)
                .unwrap();
            entry
        });
        cache.evict(250);
        assert_eq!(
            entries.each_ref().map(|entry| entry.exists()),
            [true, true, false]
        );
        cache.evict(0);
        assert_eq!(
            entries.each_ref().map(|entry| entry.exists()),
            [true, false, false]
        );
    }
}
