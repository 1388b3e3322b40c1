//! Compiled programs, kept between runs.
//!
//! Only a compiler knows which files a source reads, so a look-up has two steps. The key of the
//! source and command names a list of the prerequisites that went in last time. That key and
//! their present state name the folder with the program. Both are published by a rename and a
//! program is never changed, so any number of processes can share the cache without waiting.

use super::prerequisites::{CacheKey, Prerequisite, entries, files_below};
use crate::error::{Context, Error};
use crate::origin::FileStamp;
use etcetera::BaseStrategy;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

const MAX_BYTES: u64 = 1 << 30;
/// A folder with no stamp may be a compilation's for this long.
const LONGEST_BUILD: Duration = Duration::from_secs(3600);
/// A header saves seconds after every edit, and a program only if its very source is built again.
/// So a header is kept this many times as long.
const HEADER_WORTH: u32 = 50;
/// The file in an entry that holds its checksum. Its date is that of its last use, and it is locked
/// while the entry is in use.
const STAMP: &str = "last-used";
/// The file in an entry that is a header, not a program.
pub(super) const PRECOMPILED: &str = "preamble.hpp.gch";

pub(super) struct Cache {
    folder: PathBuf,
}

/// A folder in the cache, which is not evicted while a clone of `lease` lives.
pub(super) struct Entry {
    pub folder: PathBuf,
    pub lease: Option<Arc<File>>,
    /// A line for each prerequisite.
    list: String,
}

impl Entry {
    fn leased(folder: PathBuf, list: String) -> Entry {
        let stamp = File::open(folder.join(STAMP)).ok();
        let stamp = stamp.filter(|stamp| stamp.lock_shared().is_ok());
        Entry {
            folder,
            lease: stamp.map(Arc::new),
            list,
        }
    }

    pub fn prerequisites(&self) -> impl Iterator<Item = Prerequisite> {
        self.list.lines().filter_map(Prerequisite::from_line)
    }
}

/// A folder of our own in the user's cache, so that eviction is safe wherever that lies.
pub fn folder_named(name: &str) -> Result<PathBuf, Error> {
    let root = root().ok_or_else(|| {
        Error::Usage("there is no home folder for the cache; set GRIDJUDGE_CACHE".to_owned())
    })?;
    let folder = root.join(name);
    fs::create_dir_all(&folder)
        .and_then(|()| std::path::absolute(&folder))
        .context_at("create the cache (GRIDJUDGE_CACHE moves it) at", &folder)
}

impl Cache {
    pub fn open() -> Result<Cache, Error> {
        folder_named("gridjudge-builds").map(|folder| Cache { folder })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The program that was built from the same files, if there is a sound one.
    pub fn find(&self, key: CacheKey, source_folder: &Path) -> Option<Entry> {
        let list = fs::read_to_string(self.list_path(key)).ok()?;
        let entry = Entry::leased(self.entry_path(key, source_folder, &list)?, list);
        if !is_sound(&entry.folder) {
            return None;
        }
        // A read-only cache still serves.
        let _ = touch(&entry.folder.join(STAMP)).and_then(|()| touch(&self.list_path(key)));
        Some(entry)
    }

    /// The same, and tells any listener of the files that went into it.
    pub fn find_noting(&self, key: CacheKey, source_folder: &Path) -> Option<Entry> {
        let entry = self.find(key, source_folder)?;
        let files = entry.prerequisites().flat_map(|it| it.files(source_folder));
        crate::reads::note_all(|| files);
        Some(entry)
    }

    /// Keeps other processes from claiming `key` for as long as the file is open.
    pub fn claim(&self, key: CacheKey) -> Option<File> {
        let file = File::create(self.path(key).with_extension("lock")).ok()?;
        file.try_lock().is_ok().then_some(file)
    }

    /// Notes that `key` was looked for in vain, and tells whether that is news.
    pub fn is_first_miss(&self, key: CacheKey) -> bool {
        File::create_new(self.path(key).with_extension("lock")).is_ok()
    }

    /// A file whose presence records a fact about `key`.
    pub fn marker(&self, key: CacheKey) -> PathBuf {
        self.path(key).with_extension("marker")
    }

    /// A folder that a tool keeps from build to build. No one else holds it while the file is open.
    pub fn hold_folder(&self, key: CacheKey) -> Result<(PathBuf, File), Error> {
        let folder = self.path(key);
        let stamp = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(STAMP)));
        let stamp = stamp.context_at("write to the cache at", &self.folder)?;
        while matches!(stamp.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            crate::interrupt::check()?;
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok((folder, stamp))
    }

    /// Moves `product` into the cache. Unless its prerequisites are known, it is never found again.
    pub fn store(
        &self,
        key: CacheKey,
        source_folder: &Path,
        prerequisites: Option<&[Prerequisite]>,
        product: &Path,
    ) -> Result<Entry, Error> {
        let publish = || -> io::Result<Entry> {
            let list: Option<String> =
                prerequisites.and_then(|all| all.iter().map(Prerequisite::to_line).collect());
            let entry = list
                .as_ref()
                .and_then(|list| self.entry_path(key, source_folder, list));
            let entry =
                entry.unwrap_or_else(|| self.path(CacheKey::of(&(product, SystemTime::now()))));
            fs::write(product.join(STAMP), checksum(product))?;
            // If the entry is there, someone else has just built the same program.
            if fs::rename(product, &entry).is_err() && !is_sound(&entry) {
                crate::scratch::remove(&entry)?;
                fs::rename(product, &entry)?;
            }
            let entry = Entry::leased(entry, list.clone().unwrap_or_default());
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

    fn path(&self, key: CacheKey) -> PathBuf {
        self.folder.join(key.name())
    }

    fn list_path(&self, key: CacheKey) -> PathBuf {
        self.path(key).with_extension("files")
    }

    fn entry_path(&self, key: CacheKey, source_folder: &Path, list: &str) -> Option<PathBuf> {
        let state = |line| Some(Prerequisite::from_line(line)?.state(source_folder));
        let states: Vec<CacheKey> = list.lines().map(state).collect::<Option<_>>()?;
        Some(self.path(CacheKey::of(&(key, list, states))))
    }

    /// Removes what is least missed, but nothing in use. Failing to is no reason to fail a build.
    fn evict(&self, max_bytes: u64) {
        let describe = |path: PathBuf| Some((staleness(&path)?, size(&path), path));
        let mut entries = Vec::from_iter(entries(&self.folder).into_iter().filter_map(describe));
        entries.sort();
        let mut total: u64 = entries.iter().map(|entry| entry.1).sum();
        while total > max_bytes
            && let Some((staleness, bytes, path)) = entries.pop()
        {
            let stamp = File::open(path.join(STAMP));
            let is_in_use = match &stamp {
                Ok(stamp) => stamp.try_lock().is_err(),
                Err(_) => path.is_dir() && staleness < LONGEST_BUILD,
            };
            if !is_in_use {
                // Without its stamp, a half-removed entry is not found.
                let _ = fs::remove_file(path.join(STAMP));
                drop(stamp);
                let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
                total -= bytes;
            }
        }
    }
}

/// The time since it was last used, which passes more slowly for what is costly to lose.
fn staleness(path: &Path) -> Option<Duration> {
    let stamp = path.join(STAMP).metadata().or_else(|_| path.metadata());
    let used = stamp.and_then(|stamp| stamp.modified()).ok()?;
    let age = used.elapsed().unwrap_or_default();
    // A list is small, and a header is not found without its own.
    if path.join(PRECOMPILED).exists() || path.is_file() {
        return Some(age / HEADER_WORTH);
    }
    Some(age)
}

/// A crash or a full disk can leave an entry cut short, and that must not be the program's crash.
fn is_sound(entry: &Path) -> bool {
    fs::read_to_string(entry.join(STAMP)).is_ok_and(|recorded| recorded == checksum(entry))
}

fn checksum(entry: &Path) -> String {
    let describe = |file: PathBuf| {
        // Reading a header would add a tenth to the wait that it is there to shorten.
        if file.ends_with(PRECOMPILED) {
            return CacheKey::of(&FileStamp::of(&file));
        }
        let name = file.strip_prefix(entry).ok().map(Path::to_owned);
        let is_executable = which::which(&file).is_ok();
        CacheKey::of(&(name, is_executable, CacheKey::of_file(&file).ok()))
    };
    let files = files_below(entry)
        .into_iter()
        .filter(|file| !file.ends_with(STAMP));
    CacheKey::of(&files.map(describe).collect::<Vec<_>>()).name()
}

fn root() -> Option<PathBuf> {
    match std::env::var_os("GRIDJUDGE_CACHE") {
        Some(path) if !path.is_empty() => Some(path.into()),
        _ => Some(
            etcetera::base_strategy::choose_native_strategy()
                .ok()?
                .cache_dir(),
        ),
    }
}

fn touch(path: &Path) -> io::Result<()> {
    File::options()
        .write(true)
        .open(path)?
        .set_modified(SystemTime::now())
}

fn size(path: &Path) -> u64 {
    let files = files_below(path).into_iter();
    files
        .filter_map(|file| Some(file.symlink_metadata().ok()?.len()))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eviction_takes_the_oldest_program_then_a_header_and_never_what_is_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache {
            folder: folder.path().to_owned(),
        };
        let ages = [(9, "main"), (5, PRECOMPILED), (2, "main"), (3, "main")];
        let entries = ages.map(|(minutes, name)| {
            let entry = folder.path().join(minutes.to_string());
            fs::create_dir(&entry).unwrap();
            fs::write(entry.join(name), [0; 100]).unwrap();
            let used = SystemTime::now() - Duration::from_secs(60 * minutes);
            let stamp = File::create(entry.join(STAMP)).unwrap();
            stamp.set_modified(used).unwrap();
            entry
        });
        let _running = Entry::leased(entries[0].clone(), String::new());
        for (max_bytes, kept) in [
            (400, [true, true, true, true]),
            (399, [true, true, true, false]),
            (200, [true, true, false, false]),
            (0, [true, false, false, false]),
        ] {
            cache.evict(max_bytes);
            assert_eq!(entries.each_ref().map(|entry| entry.exists()), kept);
        }
    }
}
