//! Gives a program what keeps it warm, without compiling its source a second time.

use super::cache::Cache;
use super::prerequisites::CacheKey;
use super::recipe::CompileRecipe;
use super::source::Source;
use super::tool::{self, ToolEnv};
use crate::error::{Context, Error};
use crate::origin::FileStamp;
use crate::warmth::{JavaServer, SERVER_LIBRARY, SERVER_OBJECT, ServerKind, WarmState};
use crate::{Language, Runner, Warmth};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// Lies beside an executable that it is part of.
const OBJECT_NAME: &str = "gridjudge-server.o";

macro_rules! java_sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../servers/java/", $name)))),*] };
}
const JAVA_SERVER: &[(&str, &str)] = &java_sources![
    "ClassFile.java",
    "Classes.java",
    "Server.java",
    "Library.java",
    "Run.java",
    "Fallback.java",
    "Usage.java"
];

/// The arguments that link the native server into the program in `product`, if it can have it.
pub(super) fn add_object(recipe: &CompileRecipe, product: &Path) -> Result<Vec<OsString>, Error> {
    let object = &product.join(OBJECT_NAME);
    if SERVER_OBJECT.is_empty() {
        return Ok(Vec::new());
    }
    let args = if recipe.is_like_gcc() {
        // Given as a plain argument, it would fall under a `-x` among the flags.
        vec!["-Xlinker".into(), object.into()]
    } else if recipe.is_rustc() {
        vec![tool::substitute("-Clink-arg={}", "{}", object)]
    } else {
        return Ok(Vec::new());
    };
    fs::write(object, SERVER_OBJECT).context_at("write", object)?;
    Ok(args)
}

/// Removes the object if a linker has complained of it, as one for 32 bits does.
pub(super) fn remove_object_if_refused(diagnostics: &str, product: &Path) -> bool {
    diagnostics.contains(OBJECT_NAME) && fs::remove_file(product.join(OBJECT_NAME)).is_ok()
}

pub(super) fn of_executable(recipe: &CompileRecipe, entry: &Path) -> WarmState {
    if SERVER_OBJECT.is_empty() || recipe.language == Language::Go {
        WarmState::none()
    } else if !entry.join(OBJECT_NAME).exists() {
        WarmState::none().at(Warmth::Fresh, "its compiler cannot link the server")
    } else if recipe.sanitized {
        WarmState::new(ServerKind::Linked).at(Warmth::Forked, "it is built with sanitizers")
    } else {
        WarmState::new(ServerKind::Linked)
    }
}

/// `is_last` tells whether the script is the interpreter's last argument, and stands alone.
pub(super) fn of_script(source: &Source, interpreter: &Path, is_last: bool) -> WarmState {
    if SERVER_LIBRARY.is_empty() || !tool::is_python(interpreter) || !is_last {
        return WarmState::none();
    }
    let (warm_state, text) = (WarmState::new(ServerKind::Python), source.text());
    // In one process a thread runs to its end, whereas Python would not wait for these.
    if ["daemon", "Daemon", "start_new"]
        .iter()
        .any(|word| text.contains(word))
    {
        warm_state.at(Warmth::Forked, "it may start daemon threads")
    } else {
        warm_state
    }
}

pub(super) fn of_jvm(recipe: &CompileRecipe, java: &Path) -> WarmState {
    let javac = match recipe.language {
        Language::Java => recipe.compiler.clone(),
        _ => (java.canonicalize().unwrap_or_default()).with_file_name("javac"),
    };
    let env = recipe.env.clone();
    let compile = move || {
        compile_java_server(&javac, &env)
            .map_err(|error| format!("its server cannot be built: {error}"))
    };
    WarmState::new(ServerKind::Java(JavaServer::new(Box::new(compile))))
}

/// Once for each compiler, whose JVM may be too old for the classes of any other.
fn compile_java_server(javac: &Path, env: &ToolEnv) -> Result<PathBuf, Error> {
    let cache = Cache::open()?;
    let compiler = (javac.canonicalize().ok(), FileStamp::of(javac));
    let key = CacheKey::of(&(JAVA_SERVER, compiler, env.confinement.is_some()));
    if let Some(entry) = cache.find(key, cache.folder()) {
        return Ok(entry.folder);
    }
    let mut runner = Runner::new_in(cache.folder())?;
    let product = runner.files_dir().join("product");
    fs::create_dir(&product).context_at("create", &product)?;
    let mut args = vec!["-J-XX:-UsePerfData".into(), "-proc:none".into()];
    // The class path would be the current folder, whose classes could stand in for the library's.
    for flag in ["-cp", "-d"] {
        args.extend([flag.into(), (&product).into()]);
    }
    for (name, text) in JAVA_SERVER {
        let path = runner.files_dir().join(name);
        fs::write(&path, text).context_at("write", &path)?;
        args.push(path.into());
    }
    let finished = env.run(&mut runner, javac, args)?;
    if !finished.succeeded() {
        return Err(Error::Usage(format!("{:.200}", finished.diagnostics())));
    }
    Ok(cache
        .store(key, cache.folder(), Some(&[]), &product)?
        .folder)
}
