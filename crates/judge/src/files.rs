//! Reading what users saved, and writing without losing anything of theirs.

use std::fs::{self, File};
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridjudge_spec::text;
use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::hint::Hint;
use crate::units;

/// Stands near the top of each picture and page, so that a later one may replace it.
pub const MARKER: &str = "Made by gridjudge";
pub const SETTINGS_FILE: &str = "gridjudge.toml";
/// The largest test input or answer.
pub const MAX_TEST_BYTES: u64 = 1 << 30;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn name_of(path: &Path) -> String {
    if is_stdin(path) {
        return "standard input".to_owned();
    }
    text::printable(&path.to_string_lossy())
}

/// Counted from the current folder, where it lies in that.
pub fn short_name_of(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let inner = path.strip_prefix(".").or(path.strip_prefix(here));
    name_of(inner.unwrap_or(path))
}

/// For a heading: as `short_name_of`, and of an absolute path only the end.
pub fn brief_name_of(path: impl AsRef<Path>) -> String {
    let short = PathBuf::from(short_name_of(path.as_ref()));
    let start = short
        .ancestors()
        .nth(2)
        .filter(|it| it.is_absolute() && it.parent().is_some());
    match start.and_then(|start| short.strip_prefix(start).ok()) {
        Some(end) => name_of(&Path::new("...").join(end)),
        None if short.as_os_str().is_empty() => "this folder".to_owned(),
        None => name_of(&short),
    }
}

/// A path that a settings file in `folder` names, where `~/` is the home folder.
pub fn counted_from(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    match (path.as_ref().strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    }
}

pub fn folder_name_of(folder: &Path) -> String {
    if folder == Path::new(".") {
        return "this folder".to_owned();
    }
    name_of(folder)
}

/// `a.cpp, b.cpp or c.py`
pub fn alternatives(paths: &[PathBuf]) -> String {
    const MOST: usize = 8;
    let mut names: Vec<_> = paths.iter().take(MOST).map(|path| name_of(path)).collect();
    names.extend((paths.len() > MOST).then(|| "another".to_owned()));
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

/// Without its folders.
pub fn lower_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase()
}

pub fn lower_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}

pub fn are_same(a: &Path, b: &Path) -> bool {
    (a.canonicalize()).is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// What is in `folder`, in no order. Nothing, if it cannot be listed.
pub fn all_entries_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.read_dir().into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

/// The files and folders in `folder` that are not hidden, in the order of their names' bytes.
pub fn entries_in(folder: &Path) -> Vec<PathBuf> {
    let visible = all_entries_in(folder).filter(|path| !is_hidden(path));
    visible.sorted().collect()
}

/// The files in `folder` itself that are not hidden, in order, and with no `./` before them.
pub fn visible_in(folder: &Path) -> Vec<PathBuf> {
    let files = entries_in(folder).into_iter().filter(|path| path.is_file());
    files
        .map(|path| path.strip_prefix(".").unwrap_or(&path).to_owned())
        .collect()
}

pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    ensure!(
        !path.is_dir(),
        "cannot read {}: it is a folder",
        name_of(path)
    );
    let file = File::open(path).with_context(|| cannot_read(path))?;
    Ok(Box::new(file))
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", name_of(path))
}

/// A stream of the file's text in UTF-8.
pub fn open_text(path: &Path) -> Result<Box<dyn BufRead>> {
    Ok(text::decoded(open(path)?))
}

/// Puts off a failure to open until the first read.
pub(crate) fn unreadable(error: anyhow::Error) -> Box<dyn BufRead> {
    struct Unreadable(String);
    impl Read for Unreadable {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other(self.0.clone()))
        }
    }
    Box::new(io::BufReader::new(Unreadable(format!("{error:#}"))))
}

/// `None` for anything that cannot be read twice, such as a pipe.
pub fn regular_length(path: &Path) -> Option<u64> {
    let file = path
        .metadata()
        .ok()
        .filter(|file| file.is_file() && !is_stdin(path));
    file.map(|file| file.len())
}

pub(crate) fn ensure_within(path: &Path, length: u64, limit: u64) -> Result<()> {
    ensure!(
        length <= limit,
        "{} is over the limit of {}",
        name_of(path),
        units::bytes(limit)
    );
    Ok(())
}

/// The whole file, which may have `limit` bytes at most.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    ensure_within(path, regular_length(path).unwrap_or(0), limit)?;
    let mut bytes = Vec::new();
    let read = open(path)?.take(limit + 1).read_to_end(&mut bytes);
    ensure_within(path, read.with_context(|| cannot_read(path))? as u64, limit)?;
    Ok(bytes)
}

/// A reader that closes the pipe has all that it wants, and the exit status still tells the verdict.
pub fn unless_pipe_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// The whole file as a judge would store it: UTF-8, no byte order mark, LF line ends.
pub fn read_clean(path: &Path, limit: u64) -> Result<Vec<u8>> {
    text::cleaned(&read(path, limit)?[..]).with_context(|| cannot_read(path))
}

/// A file of settings.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = read_clean(path, units::MB)?;
    // With CRLF gone, a carriage return is an old Mac's line end.
    bytes
        .iter_mut()
        .filter(|byte| **byte == b'\r')
        .for_each(|byte| *byte = b'\n');
    String::from_utf8(bytes).or_else(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        bail!(
            "{}, line {line}: this is not UTF-8; save the file as UTF-8",
            name_of(path)
        )
    })
}

/// Which existing files a [`Destination`] may replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overwrite {
    /// An earlier one of the same kind, which we wrote.
    OurOwn,
    Any,
}

/// A file that the user asked for by name.
#[derive(Clone)]
pub struct Destination {
    path: PathBuf,
    overwrite: Overwrite,
    /// Tells from a file's first bytes that it is an earlier one of the same kind.
    is_ours: fn(&str) -> bool,
}

impl Destination {
    /// For a picture or a page. Fails at once if it could not be written, before any long work.
    pub fn new(path: &Path, overwrite: Overwrite) -> Result<Self> {
        let destination = Self::replacing(path, overwrite, |start| start.contains(MARKER));
        destination.ensure_free(&[])?;
        Ok(destination)
    }

    pub fn replacing(path: &Path, overwrite: Overwrite, is_ours: fn(&str) -> bool) -> Self {
        Destination {
            path: path.to_owned(),
            overwrite,
            is_ours,
        }
    }

    pub fn ensure_free(&self, contents: &[u8]) -> Result<()> {
        let name = name_of(&self.path);
        ensure!(!self.path.is_dir(), "cannot write {name}: it is a folder");
        let has_folder = folder_of(&self.path).is_dir();
        ensure!(has_folder, "cannot write {name}: no such folder");
        if self.overwrite == Overwrite::Any || !self.path.is_file() {
            return Ok(());
        }
        let mut start = Vec::new();
        open(&self.path)?
            .take(contents.len() as u64 + 1024)
            .read_to_end(&mut start)?;
        let head = String::from_utf8_lossy(&start[..start.len().min(1024)]);
        let is_free = start.is_empty() || start == contents || (self.is_ours)(&head);
        ensure!(
            is_free,
            Hint::Overwrite.error(format!("{name} exists already"))
        );
        Ok(())
    }

    pub fn write(&self, contents: &[u8]) -> Result<()> {
        self.ensure_free(contents)?;
        let written = if is_stdin(&self.path) {
            unless_pipe_closed(io::stdout().write_all(contents))
        } else if self.path.exists() && !self.path.is_file() {
            // A device or a pipe must be written to, not replaced.
            fs::write(&self.path, contents)
        } else {
            let target = fs::canonicalize(&self.path).unwrap_or(self.path.clone());
            staged(&target, contents).and_then(|file| Ok(file.persist(&target).map(drop)?))
        };
        written.with_context(|| format!("cannot write {}", name_of(&self.path)))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

pub fn folder_of(path: &Path) -> &Path {
    let parent = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

fn staged(target: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    // Opened by us, so that it gets the permissions of any new file and not a temporary one's.
    let mut file =
        tempfile::Builder::new().make_in(folder_of(target), |path| File::create_new(path))?;
    file.write_all(contents)?;
    Ok(file)
}

/// Writes a new file and its folders. Returns false if another file has the name, and keeps that.
pub fn write_new(path: &Path, contents: &[u8]) -> Result<bool> {
    let write = || {
        fs::create_dir_all(folder_of(path))?;
        match staged(path, contents)?.persist_noclobber(path) {
            Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => {
                Ok(path.is_file() && fs::read(path)? == contents)
            }
            other => io::Result::Ok(other.map(|_| true)?),
        }
    };
    write().with_context(|| format!("cannot write {}", name_of(path)))
}

/// As [`write_new`], for contents that may be long. That another file has the name is an error.
pub fn stream_new(path: &Path, mut contents: impl Read) -> Result<()> {
    let mut write = || {
        fs::create_dir_all(folder_of(path))?;
        let mut file = staged(path, b"")?;
        io::copy(&mut contents, &mut file)?;
        io::Result::Ok(file.persist_noclobber(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", name_of(path)))
}
