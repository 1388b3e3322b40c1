//! Has Cargo build a source that is a program of a package.
//!
//! # Theory of operation
//!
//! Cargo works in a folder of our cache, one for each workspace, so that our flags never make the
//! user's own builds start again. The executable is copied from there into an ordinary cache entry,
//! whose prerequisites are all the files that Cargo read. With none of them changed, Cargo is not run.

use super::cache::{Cache, Entry};
use super::dependencies;
use super::manifest::{MANIFEST, Metadata, Project};
use super::options::{BuildOptions, JudgeMacro};
use super::prerequisites::{CacheKey, Prerequisite};
use super::product;
use super::recipe::{CompileRecipe, stack_flag};
use super::servers;
use super::source::Source;
use crate::error::{BuildError, Context, Error};
use crate::warmth::SERVER_OBJECT;
use crate::{Language, Program, Runner, reads};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const JUDGE_CFG: &str = "--cfg=ONLINE_JUDGE";
const CHECKS: [&str; 2] = [
    "--config=profile.release.overflow-checks=true",
    "--config=profile.release.debug-assertions=true",
];
/// In the package's folder or any above it.
const SETTINGS: [&str; 5] = [
    MANIFEST,
    ".cargo/config.toml",
    ".cargo/config",
    "rust-toolchain.toml",
    "rust-toolchain",
];
const VARIABLES: [&str; 5] = [
    "RUSTFLAGS",
    "RUSTUP_TOOLCHAIN",
    "CARGO_BUILD_",
    "CARGO_ENCODED_",
    "CARGO_PROFILE_",
];

/// One line of Cargo's output.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    manifest_path: PathBuf,
    package_id: String,
    executable: Option<PathBuf>,
    message: Diagnostic,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
}

impl Message {
    fn is_users(&self) -> bool {
        self.package_id.contains("path+file:")
    }
}

struct CargoBuild<'a> {
    project: Project,
    source: &'a Source,
    options: &'a BuildOptions,
    recipe: &'a CompileRecipe,
}

/// `None` if the source is no program of a package, or the user has named a compiler.
pub(super) fn compile(
    recipe: &CompileRecipe,
    source: &Source,
    options: &BuildOptions,
) -> Result<Option<Program>, BuildError> {
    let is_for_cargo = source.language == Language::Rust && options.compiler.is_none();
    let Some(project) = is_for_cargo
        .then(|| Project::around(source, options))
        .flatten()
    else {
        return Ok(None);
    };
    let build = CargoBuild {
        project,
        source,
        options,
        recipe,
    };
    let (cache, key) = (Cache::open()?, build.key()?);
    let entry = match cache.find_noting(key, source.folder()) {
        Some(entry) => entry,
        None => {
            reads::note(&build.project.folder.join(MANIFEST));
            match build.project.metadata(source, &["--no-deps"])? {
                Some(metadata) => build.make(&cache, key, &metadata)?,
                None => return Ok(None),
            }
        }
    };
    product::program_in(&entry, source, recipe).map(Some)
}

impl CargoBuild<'_> {
    fn key(&self) -> Result<CacheKey, Error> {
        let matters = |(name, _): &(OsString, OsString)| {
            let name = name.to_string_lossy();
            VARIABLES.iter().any(|start| name.starts_with(start))
        };
        Ok(CacheKey::of(&(
            ("cargo", env!("CARGO_PKG_VERSION"), SERVER_OBJECT),
            (&self.source.path, &self.source.saved, &self.recipe.flags),
            self.recipe.compiler_identity()?,
            BTreeSet::from_iter(std::env::vars_os().filter(matters)),
            (dependencies::variables(self.recipe), &self.project.env),
        )))
    }

    fn make(&self, cache: &Cache, key: CacheKey, metadata: &Metadata) -> Result<Entry, BuildError> {
        // A confined build script must leave nothing for a build that is not confined.
        let key_of_folder = CacheKey::of(&(&metadata.workspace_root, &self.options.confinement));
        let cargo_dir = CargoDir::enter(cache, key_of_folder)?;
        self.project.fetch_if_confined()?;
        let mut env = self.project.env.clone().writing(&cargo_dir.folder);
        env.variables.extend(self.judge_cfg_in_variables());
        let mut runner = Runner::new_in(cache.folder())?;
        let product = runner.files_dir().join("product");
        fs::create_dir(&product).context_at("create", &product)?;

        let started = SystemTime::now();
        let linking = servers::add_object(self.recipe, &cargo_dir.folder)?;
        servers::add_object(self.recipe, &product)?;
        let mut run = |linking: &[OsString]| {
            let args = [&self.args(metadata, &cargo_dir.target()), linking].concat();
            env.run(&mut runner, &self.project.cargo, args)
        };
        let mut finished = run(&linking)?;
        if !finished.succeeded() && servers::remove_object_if_refused(&finished.stdout, &product) {
            finished = run(&[])?;
        }
        let lines = finished.stdout.lines();
        let messages: Vec<Message> = lines.flat_map(serde_json::from_str).collect();
        let executable = messages.iter().rev().find_map(|it| it.executable.as_ref());
        let Some(executable) = executable.filter(|_| finished.succeeded()) else {
            reads::note_all(|| cargo_dir.files_seen().into_iter().map(|seen| seen.1));
            finished.stdout.clear();
            return Err(self.blame(&messages, finished.diagnostics()));
        };
        fs::copy(executable, product::path_in(&product, Language::Rust))
            .context_at("copy", executable)?;

        let mut files = self.settings(&messages);
        let rules = fs::read_to_string(executable.with_extension("d")).unwrap_or_default();
        let sources = dependencies::parse(&rules);
        let is_known = !sources.is_empty() && sources.iter().all(|file| file.is_file());
        files.extend(sources);
        cargo_dir.note_seen(&files);
        reads::note_all(|| files.clone());
        let mut prerequisites = Vec::from_iter(files.into_iter().map(Prerequisite::File));
        let folder = self.source.folder();
        let is_sound = is_known
            && fs::read(&self.source.path).is_ok_and(|bytes| bytes == self.source.saved)
            && !prerequisites
                .iter()
                .any(|one| one.changed_since(started, folder));
        // Cargo may just have written this one.
        prerequisites.push(Prerequisite::File(
            metadata.workspace_root.join("Cargo.lock"),
        ));
        prerequisites.extend(self.variables_read(&prerequisites));
        Ok(cache.store(key, folder, is_sound.then_some(&prerequisites), &product)?)
    }

    fn args(&self, metadata: &Metadata, target_folder: &Path) -> Vec<OsString> {
        let mut args = vec!["rustc", "--release", "--quiet", "--message-format=json"];
        if self.options.build != crate::Build::Normal {
            args.extend(CHECKS);
        }
        let mut args = Vec::from_iter(args.into_iter().map(OsString::from));
        args.extend(["--target-dir".into(), target_folder.into()]);
        if let Some((package, target)) = metadata.program_of(&self.source.path) {
            args.extend(package.selecting(target));
        }
        args.extend(self.judge_cfg_in_settings().map(OsString::from));
        args.push("--".into());
        // In case the flags for all crates come from some other place.
        if self.options.judge_macro == JudgeMacro::Defined {
            args.push(JUDGE_CFG.into());
        }
        args.extend(stack_flag(Language::Rust).map(Into::into));
        // The manifest has the edition, and rustc refuses a second one.
        let mut flags = self.options.flags.iter();
        while let Some(flag) = flags.next() {
            match flag.strip_prefix("--edition") {
                Some("") => drop(flags.next()),
                Some(_) => {}
                None => args.push(flag.into()),
            }
        }
        args
    }

    /// Every crate sees `ONLINE_JUDGE`, as it does in an exported file. Cargo takes its flags for
    /// all crates from one place alone, so ours join the user's: in a variable, if one is set.
    fn judge_cfg_in_variables(&self) -> Option<(&'static str, OsString)> {
        if self.options.judge_macro == JudgeMacro::Undefined {
            return None;
        }
        let places = [("CARGO_ENCODED_RUSTFLAGS", "\x1f"), ("RUSTFLAGS", " ")];
        places.into_iter().find_map(|(name, separator)| {
            let mut flags = std::env::var_os(name)?;
            if !flags.is_empty() {
                flags.push(separator);
            }
            flags.push(JUDGE_CFG);
            Some((name, flags))
        })
    }

    /// Or else in the settings, where flags for a target replace those under `build`.
    fn judge_cfg_in_settings(&self) -> Option<String> {
        if self.options.judge_macro == JudgeMacro::Undefined {
            return None;
        }
        let mut folders =
            Vec::from_iter(self.project.folder.ancestors().map(|it| it.join(".cargo")));
        folders.extend(std::env::var_os("CARGO_HOME").map(PathBuf::from));
        folders.extend(std::env::home_dir().map(|home| home.join(".cargo")));
        let files = folders
            .iter()
            .flat_map(|it| [it.join("config.toml"), it.join("config")]);
        let has_build_flags = files.flat_map(fs::read_to_string).any(|text| {
            let is_it = |table: &str| table.starts_with("build]") && table.contains("rustflags");
            format!("\n{text}").split("\n[").any(is_it) || text.contains("build.rustflags")
        });
        let table = if has_build_flags || std::env::var_os("CARGO_BUILD_RUSTFLAGS").is_some() {
            "build"
        } else {
            "target.'cfg(all())'"
        };
        Some(format!("--config={table}.rustflags=['{JUDGE_CFG}']"))
    }

    /// Only an error in the user's own crates is a compilation error.
    fn blame(&self, messages: &[Message], said: String) -> BuildError {
        let errors = || messages.iter().filter(|it| it.message.level == "error");
        let diagnostics: String = errors()
            .flat_map(|it| it.message.rendered.as_deref())
            .collect();
        let is_machines = ["error: linker `", "No space left on device"];
        if errors().any(Message::is_users) && !is_machines.iter().any(|it| diagnostics.contains(it))
        {
            BuildError::Rejected { diagnostics }
        } else {
            self.project.fault(diagnostics + &said).into()
        }
    }

    /// Each counts by its absence too.
    fn settings(&self, messages: &[Message]) -> BTreeSet<PathBuf> {
        let own = messages.iter().filter(|message| message.is_users());
        let folders = own.flat_map(|message| message.manifest_path.ancestors().skip(1));
        let folders = folders.chain(self.source.folder().ancestors());
        folders
            .flat_map(|folder| SETTINGS.map(|name| folder.join(name)))
            .collect()
    }

    /// Cargo's list of the files read leaves out the variables of `env!` and `option_env!`.
    fn variables_read(&self, prerequisites: &[Prerequisite]) -> Vec<Prerequisite> {
        let files = prerequisites
            .iter()
            .flat_map(|one| one.files(self.source.folder()));
        let texts = Vec::from_iter(files.flat_map(fs::read_to_string));
        let calls = texts.iter().flat_map(|text| text.split("env!").skip(1));
        let names = BTreeSet::from_iter(calls.filter_map(|rest| rest.split('"').nth(1)));
        let is_name = |name: &&str| name.chars().all(|it| it == '_' || it.is_alphanumeric());
        Vec::from_iter(
            names
                .into_iter()
                .filter(is_name)
                .map(|name| Prerequisite::Variable(name.into())),
        )
    }
}

/// The folder in which Cargo builds for one workspace, held by one build at a time.
struct CargoDir {
    folder: PathBuf,
    _lock: File,
}

impl CargoDir {
    fn enter(cache: &Cache, key: CacheKey) -> Result<CargoDir, Error> {
        let (folder, lock) = cache.hold_folder(key)?;
        let cargo_dir = CargoDir {
            folder,
            _lock: lock,
        };
        if cargo_dir.would_miss_a_change() {
            crate::scratch::remove(&cargo_dir.target()).context_at("empty", &cargo_dir.folder)?;
            let _ = fs::remove_file(cargo_dir.list());
        }
        Ok(cargo_dir)
    }

    fn target(&self) -> PathBuf {
        self.folder.join("target")
    }

    fn list(&self) -> PathBuf {
        self.folder.join("seen")
    }

    fn files_seen(&self) -> Vec<(String, PathBuf)> {
        let list = fs::read_to_string(self.list()).unwrap_or_default();
        let entries = list.lines().filter_map(|line| line.split_once(' '));
        entries
            .map(|(key, path)| (key.to_owned(), path.into()))
            .collect()
    }

    fn note_seen(&self, files: &BTreeSet<PathBuf>) {
        let mut seen = self.files_seen();
        // One that has been edited since is left out, as its date tells Cargo so.
        seen.retain(|(state, file)| {
            !files.contains(file) && CacheKey::of_file(file).is_ok_and(|now| *state == now.name())
        });
        let state = |file: &PathBuf| Some((CacheKey::of_file(file).ok()?.name(), file.clone()));
        seen.extend(files.iter().filter_map(state));
        let lines = seen
            .iter()
            .map(|(key, path)| format!("{key} {}\n", path.display()));
        let _ = fs::write(self.list(), String::from_iter(lines));
    }

    /// Cargo goes by dates alone, so it overlooks an older file that is moved in over a newer one.
    fn would_miss_a_change(&self) -> bool {
        let last_build = date(&self.list());
        self.files_seen().iter().any(|(state, file)| {
            date(file) <= last_build
                && CacheKey::of_file(file).is_ok_and(|now| *state != now.name())
        })
    }
}

fn date(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}
