//! Gives a program what keeps it warm, without compiling its source a second time.

use super::recipe::Recipe;
use super::source::Source;
use super::tool;
use crate::error::{Context, Error};
use crate::warmth::{HOST_LIBRARY, HOST_OBJECT, HostKind, Ladder};
use crate::{Language, Warmth};
use std::ffi::OsString;
use std::fs;
use std::path::Path;

/// Lies beside an executable that it is part of.
const OBJECT_NAME: &str = "gridjudge-host.o";

/// The arguments that link the native host into the program in `product`, if it can have it.
pub(super) fn add_object(recipe: &Recipe, product: &Path) -> Result<Vec<OsString>, Error> {
    let object = product.join(OBJECT_NAME);
    let args = match () {
        () if HOST_OBJECT.is_empty() => return Ok(Vec::new()),
        // Given as a plain argument, it would fall under a `-x` among the flags.
        () if recipe.is_like_gcc() => vec!["-Xlinker".into(), object.clone().into()],
        () if recipe.is_rustc() => vec![tool::substitute("-Clink-arg={}", "{}", &object)],
        () => return Ok(Vec::new()),
    };
    fs::write(&object, HOST_OBJECT).context_at("write", &object)?;
    Ok(args)
}

/// Removes the object if a linker has complained of it, as one for 32 bits does.
pub(super) fn remove_object_if_refused(diagnostics: &str, product: &Path) -> bool {
    diagnostics.contains(OBJECT_NAME) && fs::remove_file(product.join(OBJECT_NAME)).is_ok()
}

pub(super) fn of_executable(recipe: &Recipe, entry: &Path) -> Ladder {
    if HOST_OBJECT.is_empty() || recipe.language == Language::Go {
        Ladder::none()
    } else if !entry.join(OBJECT_NAME).exists() {
        Ladder::none().at(Warmth::Fresh, "its compiler cannot link the host")
    } else if recipe.sanitized {
        Ladder::new(HostKind::Linked).at(Warmth::Forked, "it is built with sanitizers")
    } else {
        Ladder::new(HostKind::Linked)
    }
}

/// `is_last` tells whether the script is the interpreter's last argument, and stands alone.
pub(super) fn of_script(source: &Source, interpreter: &Path, is_last: bool) -> Ladder {
    if HOST_LIBRARY.is_empty() || !tool::is_python(interpreter) || !is_last {
        return Ladder::none();
    }
    let (ladder, text) = (Ladder::new(HostKind::Python), source.text());
    // In one process a thread runs to its end, whereas Python would not wait for these.
    match ["daemon", "Daemon", "start_new"]
        .iter()
        .any(|word| text.contains(word))
    {
        true => ladder.at(Warmth::Forked, "it may start daemon threads"),
        false => ladder,
    }
}
