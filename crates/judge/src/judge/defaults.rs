//! What a user's compiler or flags have taken from our usual command line.

use std::path::Path;

use gridjudge_runner::{BuildOptions, Language, inspect};
use gridjudge_spec::text::printable;

use crate::cause::{Cause, LostFlag};

/// The user's part of the command, in order. `None` for a tool whose flags we cannot read, such as
/// a script of the user's.
fn words(options: &BuildOptions) -> Option<Vec<&str>> {
    let is_known = |tool: &String| {
        let name = Path::new(tool)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let families = ["gcc", "g++", "cc", "c++", "clang", "rustc"];
        families.iter().any(|family| name.starts_with(family))
    };
    let compiler = options.compiler.as_deref().unwrap_or_default();
    let words = compiler.iter().chain(&options.flags).map(String::as_str);
    let hides_flags = words.clone().any(|word| word.starts_with('@'));
    (compiler.first().is_none_or(is_known) && !hides_flags).then(|| words.collect())
}

/// For a Rust source that names a crate, and that Cargo did not build.
pub fn outside_cargo(source: &Path, diagnostics: &str, options: &BuildOptions) -> Option<Cause> {
    let signs = [
        "can't find crate",
        "unresolved module or unlinked crate",
        "undeclared crate",
        "missing crate",
    ];
    let lacks_crate = Language::of(source)? == Language::Rust
        && signs.iter().any(|sign| diagnostics.contains(sign));
    let is_alone = || {
        options.compiler.is_some()
            || inspect::cargo_metadata(source, options).is_ok_and(|it| it.is_none())
    };
    (lacks_crate && is_alone()).then_some(Cause::OutsideCargoPackage)
}

pub fn lost_optimisation(source: &Path, options: &BuildOptions) -> Option<Cause> {
    let default = match Language::of(source)? {
        Language::C | Language::Cpp => "-O2",
        Language::Rust => "-C opt-level=2",
        _ => return None,
    };
    let sets_level = |word: &&str| word.starts_with("-O") || word.contains("opt-level=");
    let overridden_by = match words(options)?.into_iter().rfind(sets_level) {
        Some(flag) if flag.ends_with('0') => Some(printable(flag)),
        None if options.compiler.is_some() => None,
        _ => return None,
    };
    Some(Cause::NotOptimised(LostFlag {
        default,
        overridden_by,
    }))
}

/// `text` is that of `source`.
pub fn lost_macro(source: &Path, text: &str, options: &BuildOptions) -> Option<Cause> {
    const NAME: &str = "ONLINE_JUDGE";
    if !text.contains(NAME) {
        return None;
    }
    let default = match Language::of(source)? {
        Language::C | Language::Cpp => "-DONLINE_JUDGE",
        Language::Rust => "--cfg ONLINE_JUDGE",
        _ => return None,
    };
    let line = words(options)?.join(" ").replace("-U ", "-U");
    let overridden_by = match line.rfind(NAME) {
        Some(at) if line[..at].ends_with("-U") => Some(format!("-U{NAME}")),
        None if options.compiler.is_some() => None,
        _ => return None,
    };
    Some(Cause::OnlineJudgeUndefined(LostFlag {
        default,
        overridden_by,
    }))
}

pub fn lost_maths_library(
    source: &Path,
    diagnostics: &str,
    options: &BuildOptions,
) -> Option<Cause> {
    const FUNCTIONS: [&str; 14] = [
        "sqrt", "cbrt", "pow", "exp", "log", "sin", "cos", "tan", "atan", "acos", "hypot", "floor",
        "ceil", "round",
    ];
    let is_missing = |name: &&str| {
        let spellings = ["", "l", "f", "2", "10"].iter();
        spellings
            .map(|end| format!("undefined reference to `{name}{end}'"))
            .any(|words| diagnostics.contains(&words))
    };
    let is_lost = Language::of(source) == Some(Language::C)
        && options.compiler.is_some()
        && !words(options)?.contains(&"-lm");
    (is_lost && FUNCTIONS.iter().any(is_missing)).then_some(Cause::MathsLibraryNotLinked)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(compiler: &str, flags: &str) -> BuildOptions {
        BuildOptions {
            compiler: shlex::split(compiler).filter(|words| !words.is_empty()),
            flags: shlex::split(flags).unwrap(),
            ..BuildOptions::default()
        }
    }

    #[test]
    fn only_a_default_that_is_really_gone_is_named() {
        let lost = |default, by: Option<&str>| {
            let overridden_by = by.map(str::to_owned);
            Some(Cause::NotOptimised(LostFlag {
                default,
                overridden_by,
            }))
        };
        for (file, compiler, flags, optimisation, is_macro_lost) in [
            ("a.cpp", "", "", None, false),
            ("a.cpp", "", "-O0 -O3 -DLOCAL", None, false),
            (
                "a.cpp",
                "",
                "-O0 -U ONLINE_JUDGE",
                lost("-O2", Some("-O0")),
                true,
            ),
            ("a.cpp", "clang++", "", lost("-O2", None), true),
            ("a.cpp", "g++-13 -Ofast", "-DONLINE_JUDGE", None, false),
            ("a.cpp", "./build.sh", "", None, false),
            ("a.rs", "rustc", "", lost("-C opt-level=2", None), true),
            ("a.rs", "rustc -O --cfg ONLINE_JUDGE", "", None, false),
            ("a.py", "pypy3", "", None, false),
        ] {
            let (source, options) = (Path::new(file), options(compiler, flags));
            let cause = lost_optimisation(source, &options);
            assert_eq!(cause, optimisation, "{compiler} {flags}");
            assert_eq!(
                lost_macro(source, "#ifndef ONLINE_JUDGE", &options).is_some(),
                is_macro_lost
            );
            assert_eq!(lost_macro(source, "int main() {}", &options), None);
        }
    }
}
