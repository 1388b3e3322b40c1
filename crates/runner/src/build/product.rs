//! The program that a cache entry holds.

use super::cache::Entry;
use super::recipe::CompileRecipe;
use super::source::Source;
use super::{java, servers, warnings};
use crate::program::Runtime;
use crate::{BuildError, Language, Program};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the compiler writes, in the folder that becomes a cache entry.
pub(super) fn path_in(entry: &Path, language: Language) -> PathBuf {
    match language.spec().product {
        "" => entry.to_owned(),
        name => entry.join(name),
    }
}

pub(super) fn program_in(
    entry: &Entry,
    source: &Source,
    recipe: &CompileRecipe,
) -> Result<Program, BuildError> {
    Ok(Program {
        _lease: entry.lease.clone(),
        ..of_language(&entry.folder, source, recipe)?
    })
}

fn of_language(
    entry: &Path,
    source: &Source,
    recipe: &CompileRecipe,
) -> Result<Program, BuildError> {
    let product = path_in(entry, recipe.language);
    let runtime = match recipe.language {
        Language::Java => return java::of_classes(source, recipe, product),
        Language::Kotlin => return java::of_jar(recipe, product),
        Language::CSharp => {
            return Ok(Program {
                args: vec![product.clone().into()],
                own_files: vec![product],
                ..Program::at(recipe.env.find("mono", "C# runtime")?)
            });
        }
        Language::Go => Runtime::Go,
        _ if recipe.sanitized => Runtime::Sanitizers(recipe.build),
        _ => Runtime::Plain,
    };
    Ok(Program {
        runtime,
        warm_state: Arc::new(servers::of_executable(recipe, entry)),
        warnings: warnings::stored(entry).into(),
        ..Program::at(product)
    })
}
