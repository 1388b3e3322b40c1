//! A zip, unpacked into the cache under the hash of its bytes.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridjudge_judge::store::{self, Key};
use gridjudge_judge::{Monitor, Note, Unit, files, units};
use gridjudge_spec::text::quote;
use zip::ZipArchive;

const MAX_BYTES: u64 = 4 << 30;
const MAX_ENTRIES: usize = 200_000;
const MAX_LINK: u64 = 4096;

pub fn is_archive(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("zip") || it == "kpp")
        && path.is_file()
}

/// Whether a zip that was not asked for by name is worth unpacking.
pub fn holds_package(zip: &Path) -> bool {
    let is_sign = |name: &str| {
        ["problem.yaml", "problem.xml", "info.toml", "task.yaml"]
            .iter()
            .any(|sign| name.ends_with(sign))
    };
    let open = || ZipArchive::new(BufReader::new(File::open(zip)?));
    // One that cannot be read is to be reported.
    is_archive(zip)
        && open().map_or(true, |mut archive| {
            (0..archive.len()).any(|index| {
                archive
                    .by_index_raw(index)
                    .is_ok_and(|it| is_sign(&String::from_utf8_lossy(it.name_raw())))
            })
        })
}

/// The folder that holds its contents, past any folders that only wrap them.
pub fn unpacked(zip: &Path, monitor: &Monitor) -> Result<PathBuf> {
    gridjudge_runner::reads::note(zip);
    let copy = copy_of(zip, monitor);
    let folder = copy.with_context(|| format!("cannot unpack {}", files::name_of(zip)))?;
    Ok(past_wrappers(folder))
}

pub fn past_wrappers(mut folder: PathBuf) -> PathBuf {
    while let [only] = &files::entries_in(&folder)[..]
        && only.is_dir()
        && !only.ends_with("data")
        && !only.ends_with("tests")
    {
        folder = only.clone();
    }
    folder
}

fn copy_of(zip: &Path, monitor: &Monitor) -> Result<PathBuf> {
    let key = Key::default().with(store::sha256(File::open(zip)?)?);
    let fill = |folder: &Path| unpack(zip, &folder.join("zip"), monitor);
    let folder = store::folder(store::DATA, &key, fill)?;
    remove_earlier_copy(zip, &key.name())?;
    Ok(folder.join("zip"))
}

/// Each path remembers its copy's name, so that a zip that changes leaves no copies behind.
fn remove_earlier_copy(zip: &Path, current: &str) -> Result<()> {
    let notes = store::data_of(zip)?;
    for note in files::entries_in(&notes) {
        if note.extension().is_some_and(|it| it == "unpacked")
            && let Some(earlier) = note.file_stem().filter(|&it| it != current)
        {
            // Moved away first, so that nobody takes a half-removed copy for a whole one.
            let bin = tempfile::tempdir_in(&notes)?;
            let copy = store::root(store::DATA)?.join(earlier);
            let _ = fs::rename(copy, bin.path().join(earlier));
            let _ = fs::remove_file(&note);
        }
    }
    File::create(notes.join(current).with_extension("unpacked"))?;
    Ok(())
}

/// A zip does not say which code page a name is in. One that is not UTF-8 is written with `%XX`
/// escapes, which keeps different names apart on every file system.
fn decoded(name: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(name) {
        return text.to_owned();
    }
    let mut text = String::new();
    let mut previous = 0u8;
    for &byte in name {
        // In GBK and Shift JIS, the second byte of a character may be a backslash.
        let ends_character = byte == b'\\' && !previous.is_ascii();
        if byte.is_ascii() && !ends_character {
            text.push(byte.into());
        } else {
            text += &format!("%{byte:02X}");
        }
        previous = byte;
    }
    text
}

/// `None` if `name`, counted from `base`, leads out of the archive.
fn inside(base: &Path, name: &str) -> Option<PathBuf> {
    let mut path = base.to_owned();
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::Normal(part) if !cfg!(windows) || !part.to_string_lossy().contains(':') => {
                path.push(part)
            }
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return None,
        }
    }
    Some(path)
}

fn unpack(zip: &Path, root: &Path, monitor: &Monitor) -> Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    ensure!(
        archive.len() <= MAX_ENTRIES,
        "it has over {} files",
        units::grouped(MAX_ENTRIES as u64)
    );
    let (mut total, mut names) = (0u64, Vec::new());
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let name = decoded(entry.name_raw());
        total = total.saturating_add(entry.size());
        names.push(
            inside(Path::new(""), &name)
                .with_context(|| format!("{} lies outside it", quote(name.as_bytes())))?,
        );
    }
    ensure!(
        total <= MAX_BYTES,
        "it unpacks to {}, over the limit of {} GB",
        units::bytes(total),
        MAX_BYTES >> 30
    );
    let stage = monitor.stage("unpacking", Some(total), Unit::Bytes);
    fs::create_dir(root)?;
    let mut links = Vec::new();
    for (index, name) in names.iter().enumerate() {
        monitor.ensure_not_cancelled()?;
        let (mut entry, shown) = (archive.by_index(index)?, files::name_of(name));
        // Settings name commands, and those would run unconfined.
        if entry.is_dir() || name.starts_with("__MACOSX") || name.ends_with(files::SETTINGS_FILE) {
            if name.ends_with(files::SETTINGS_FILE) {
                monitor.note(Note::SettingsInZip(name.to_owned()));
            }
            continue;
        }
        let path = root.join(name);
        fs::create_dir_all(files::folder_of(&path)).with_context(|| shown.clone())?;
        if entry.is_symlink() {
            let mut text = Vec::new();
            entry.take(MAX_LINK).read_to_end(&mut text)?;
            let target = inside(name.parent().unwrap_or(name), &decoded(&text));
            links.push((
                path,
                root.join(target.with_context(|| format!("the link {shown} leads outside it"))?),
            ));
            continue;
        }
        let size = entry.size();
        let mut options = File::options();
        #[cfg(unix)]
        if entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0) {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
        }
        // Two entries may name one file, and neither may replace the other unseen.
        let written = options
            .write(true)
            .create_new(true)
            .open(&path)
            .and_then(|mut file| io::copy(&mut entry.by_ref().take(size + 1), &mut file))
            .with_context(|| shown.clone())?;
        ensure!(
            written == size,
            "{shown} is not of the size that it declares"
        );
        stage.advance(size);
    }
    follow(links, root)
}

/// Each becomes one more name of its file, so that nothing can be written through a link.
fn follow(mut links: Vec<(PathBuf, PathBuf)>, root: &Path) -> Result<()> {
    // A link may lead to another.
    for _ in 0..8 {
        links.retain(|(link, target)| !target.is_file() || fs::hard_link(target, link).is_err());
    }
    match links.first() {
        Some((link, _)) => bail!(
            "the link {} leads to no file; links to folders are not supported in a zip",
            files::name_of(link.strip_prefix(root)?)
        ),
        None => Ok(()),
    }
}
