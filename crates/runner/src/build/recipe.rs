//! The command line of each compiler.

use super::cache;
use super::finished::Finished;
use super::options::{BuildOptions, JudgeMacro};
use super::prerequisites::CacheKey;
use super::sanitizers::{Build, RUST_CHECKS};
use super::source::Source;
use super::tool::{self, ToolEnv};
use super::whole_library;
use crate::backend::LINKED_STACK;
use crate::{Error, Language, Runner};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub(super) struct CompileRecipe {
    pub language: Language,
    pub compiler: PathBuf,
    pub env: ToolEnv,
    /// May hold `{source}` and `{output}`.
    pub flags: Vec<String>,
    /// More flags for the first attempt and, where a second makes sense, for that.
    pub attempts: Vec<Vec<String>>,
    pub sanitized: bool,
    pub build: Build,
    /// Whether the user had a say in the command.
    pub is_custom: bool,
    pub judge_macro: JudgeMacro,
    pub main_class: Option<String>,
    /// Where the headers or other classes lie of a source whose copy is compiled.
    pub source_folders: Vec<PathBuf>,
    /// It is searched last, so that a header of the compiler's or the user's own wins.
    supplied_headers: Option<PathBuf>,
}

impl CompileRecipe {
    pub fn new(source: &Source, options: &BuildOptions) -> Result<CompileRecipe, Error> {
        let language = source.language;
        let spec = language.spec();
        let mut env = ToolEnv::of(source, options);
        let (name, custom) = options.tool(language)?;
        let compiler = env.find(name, spec.tool_role)?;
        let is_default = options.compiler.is_none();
        let is_c = language.is_c_or_cpp();

        let mut flags = if is_default {
            words(spec.flags)
        } else {
            custom.to_vec()
        };
        if is_default && options.judge_macro == JudgeMacro::Defined {
            flags.extend(words(spec.judge_flags));
        }
        let is_like_gcc = is_like_gcc(language, &compiler);
        let mut gcc_version = None;
        if is_like_gcc {
            gcc_version = gnu_banner(&env, &compiler)?.and_then(|it| major_version(&it));
        }
        if is_default && let Some(standard) = older_standard(language, gcc_version) {
            flags[0] = standard.to_owned();
        }
        if options.build != Build::Normal && is_c {
            // At -O2 some faulty accesses are optimised away, and lines are less exact.
            flags.extend(is_default.then(|| "-O1".to_owned()));
            let can_fill_locals = is_like_gcc && gcc_version.is_none_or(|version| version >= 12);
            flags.extend(options.build.flags(source, can_fill_locals));
        }
        if options.build != Build::Normal && is_rustc(language, &compiler) {
            flags.extend(words(RUST_CHECKS));
        }
        // Not every installation of Mono has this library.
        if language == Language::CSharp && source.text().contains("System.Numerics") {
            flags.push("-r:System.Numerics".to_owned());
        }
        flags.extend_from_slice(&options.flags);
        let has = |prefix| flags.iter().any(|flag: &String| flag.starts_with(prefix));
        let sanitized = is_c && has("-fsanitize=");
        let attempts: &[&str] = match language {
            Language::Rust if !has("--edition") => &["--edition=2021", "--edition=2024"],
            // Its DLLs lie beside the compiler, which need not be on PATH.
            _ if cfg!(windows) && !is_default && is_like_gcc => &["-static", ""],
            _ if !is_c || !is_default => &[""],
            // Apple has no static libraries to link with.
            _ if cfg!(target_os = "macos") => &[""],
            _ if sanitized => &["-static-libasan -static-libubsan -static-libstdc++", ""],
            // Before glibc 2.34, a static program with threads links and then crashes.
            _ if source.text().contains("thread") => &["-pthread"],
            // It takes half the time of the usual linker, for which the user waits after each edit.
            Language::Cpp if cfg!(target_os = "linux") && which::which("ld.gold").is_ok() => {
                &["-static -fuse-ld=gold", ""]
            }
            _ if cfg!(windows) => &[&format!("-static -Wl,--stack,{LINKED_STACK}"), ""],
            // Static programs start far faster.
            _ => &["-static", ""],
        };
        let stack = stack_flag(language).filter(|_| is_like_gcc || is_rustc(language, &compiler));
        let with_stack = |flags: &&str| words(flags).into_iter().chain(stack.clone()).collect();
        let attempts = attempts.iter().map(with_stack).collect();
        let lacks_header =
            language == Language::Cpp && is_like_gcc && gnu_banner(&env, &compiler)?.is_none();
        let supplied_headers = lacks_header.then(whole_library::folder).transpose()?;

        let mut source_folders = Vec::new();
        if language == Language::Java || !source.is_usable_in_place() {
            source_folders.push(source.folder().to_owned());
        }
        source_folders.extend(options.original_folder.clone());
        for folder in source_folders.iter().chain(&supplied_headers) {
            env = env.reading(folder);
        }
        if language == Language::Java && !options.is_foreign() {
            source_folders.push(".".into());
        }
        if language == Language::Go && options.confinement.is_some() {
            env = with_own_go_cache(env, &compiler, &flags)?;
            // It would fail on a `go.mod` in the current folder that it may not read.
            env.folder = options.is_foreign().then(|| source.folder().to_owned());
        }
        Ok(CompileRecipe {
            language,
            compiler,
            env,
            flags,
            attempts,
            sanitized,
            build: options.build,
            is_custom: !is_default || !options.flags.is_empty(),
            judge_macro: options.judge_macro,
            main_class: options.main_class.clone(),
            source_folders,
            supplied_headers,
        })
    }

    /// A C++ command with these flags and no others.
    pub fn exactly(compiler: PathBuf, flags: Vec<String>, env: ToolEnv) -> CompileRecipe {
        CompileRecipe {
            language: Language::Cpp,
            compiler,
            env,
            flags,
            attempts: vec![Vec::new()],
            sanitized: false,
            build: Build::Normal,
            is_custom: true,
            judge_macro: JudgeMacro::Undefined,
            main_class: None,
            source_folders: Vec::new(),
            supplied_headers: None,
        }
    }

    pub fn is_like_gcc(&self) -> bool {
        is_like_gcc(self.language, &self.compiler)
    }

    pub fn is_rustc(&self) -> bool {
        is_rustc(self.language, &self.compiler)
    }

    /// Of a compiler that is like GCC: whether it is the real one.
    pub fn is_gnu(&self) -> Result<bool, Error> {
        Ok(gnu_banner(&self.env, &self.compiler)?.is_some())
    }

    /// Whether the files read are listed on standard output. The flags may name more sources, and
    /// each one's list would overwrite the last in a file.
    pub fn lists_on_stdout(&self) -> bool {
        let names_file = |flag: &String| Path::new(flag.trim_start_matches('@')).is_file();
        self.is_like_gcc() && self.flags.iter().any(names_file)
    }

    /// Whether the next attempt could succeed where one with these diagnostics failed.
    pub fn is_worth_retrying(&self, diagnostics: &str) -> bool {
        let about_linking = ["collect2", "linker command failed", "-static"];
        self.language == Language::Rust || about_linking.iter().any(|s| diagnostics.contains(s))
    }

    /// The arguments that compile `source` to `output`, and list the files read in `depfile`.
    pub fn args(
        &self,
        extra: &[String],
        source: &Path,
        output: &Path,
        depfile: &Path,
    ) -> Vec<OsString> {
        let holds = |placeholder| self.flags.iter().any(|flag| flag.contains(placeholder));
        let expand = |flag: &String| {
            if flag.contains("{source}") {
                tool::substitute(flag, "{source}", source)
            } else {
                tool::substitute(flag, "{output}", output)
            }
        };
        let is_c = self.language.is_c_or_cpp();
        // A linker only takes from a library what the files before it need. Go wants its files last.
        let (libraries, flags): (Vec<_>, Vec<_>) = self.flags.iter().partition(|flag| {
            is_c && (flag.starts_with("-l") && flag.len() > 2 || flag.ends_with(".a"))
                || is_go_file(flag)
        });
        let mut args: Vec<OsString> = flags.into_iter().chain(extra).map(expand).collect();
        if self.is_like_gcc() {
            let list = if self.lists_on_stdout() {
                Path::new("-")
            } else {
                depfile
            };
            args.extend(["-MD".into(), "-MF".into(), list.into()]);
            for folder in &self.source_folders {
                args.extend(["-iquote".into(), folder.into()]);
            }
            if let Some(folder) = &self.supplied_headers {
                args.extend(["-idirafter".into(), folder.into()]);
            }
        } else if self.is_rustc() {
            args.push(tool::substitute("--emit=link,dep-info={}", "{}", depfile));
            // The default is the file's name, which may hold spaces and dots.
            args.extend((!holds("--crate-name")).then(|| "--crate-name=main".into()));
        }
        if let Some(folders) = self.java_source_path() {
            // The class path would be the current folder, whose class files the program lacks.
            args.extend(["-sourcepath".into(), folders, "-cp".into(), output.into()]);
        }
        if !holds("{output}") {
            args.extend(words(self.language.spec().output_flags).iter().map(expand));
        }
        args.extend((!holds("{source}")).then(|| source.into()));
        args.extend(libraries.into_iter().map(expand));
        args
    }

    /// `None` if the user has said where to look for other classes.
    fn java_source_path(&self) -> Option<OsString> {
        let names_path =
            |flag: &String| flag == "-cp" || flag.starts_with('-') && flag.contains("path");
        let is_ours_to_set = self.language == Language::Java
            && tool::name(&self.compiler).starts_with("javac")
            && self.variable("CLASSPATH").is_empty()
            && !self.flags.iter().any(names_path);
        if !is_ours_to_set {
            return None;
        }
        std::env::join_paths(&self.source_folders).ok()
    }

    /// Its value for the compiler; empty if it has none.
    pub fn variable(&self, name: &str) -> OsString {
        match self.env.variables.iter().find(|(own, _)| *own == name) {
            Some((_, value)) => value.clone(),
            None => std::env::var_os(name).unwrap_or_default(),
        }
    }

    pub fn run(&self, runner: &mut Runner, args: Vec<OsString>) -> Result<Finished, Error> {
        self.env.run(runner, &self.compiler, args)
    }

    /// Changes when the compiler is replaced, even behind a launcher such as rustup's.
    pub fn compiler_identity(&self) -> Result<String, Error> {
        let version = match self.language {
            // Asking would start a runtime, and the file's own date says enough.
            Language::Java | Language::Kotlin | Language::CSharp => None,
            Language::Go => self.env.ask(&self.compiler, &["version"])?,
            _ => self.env.ask(&self.compiler, &["--version"])?,
        };
        let file = self
            .compiler
            .metadata()
            .ok()
            .map(|file| (file.len(), file.modified().ok()));
        Ok(format!(
            "{:?} {file:?} {version:?}",
            self.compiler.canonicalize().ok()
        ))
    }
}

/// On macOS no limit raises the stack beyond 64 MB, but the linker does.
pub(super) fn stack_flag(language: Language) -> Option<String> {
    let prefix = if language == Language::Rust {
        "-Clink-arg="
    } else {
        ""
    };
    cfg!(target_os = "macos").then(|| format!("{prefix}-Wl,-stack_size,{LINKED_STACK:#x}"))
}

/// The first line that GCC prints for `--version`. `None` for another compiler, such as Apple's `g++`.
fn gnu_banner(env: &ToolEnv, compiler: &Path) -> Result<Option<String>, Error> {
    let text = env.ask(compiler, &["--version"])?;
    let text = text.filter(|text| text.contains("Free Software Foundation"));
    Ok(text.and_then(|text| text.lines().next().map(str::to_owned)))
}

fn major_version(banner: &str) -> Option<u32> {
    banner.rsplit_once(") ")?.1.split('.').next()?.parse().ok()
}

/// The newest standard that a GCC knows, if that is not the default one. The MinGW that comes with
/// several editors is that old.
fn older_standard(language: Language, gcc_version: Option<u32>) -> Option<&'static str> {
    match (language, gcc_version?) {
        (Language::C, ..8) => Some("-std=gnu11"),
        (Language::Cpp, ..5) => Some("-std=gnu++1y"),
        (Language::Cpp, ..8) => Some("-std=gnu++1z"),
        (Language::Cpp, ..10) => Some("-std=gnu++2a"),
        _ => None,
    }
}

fn is_like_gcc(language: Language, compiler: &Path) -> bool {
    let (name, mut families) = (tool::name(compiler), ["cc", "++", "clang"].into_iter());
    language.is_c_or_cpp() && families.any(|family| name.contains(family))
}

pub(super) fn is_go_file(flag: &str) -> bool {
    !flag.starts_with('-') && flag.ends_with(".go")
}

/// Go needs a cache to be quick, and someone else's flags must not reach the user's.
fn with_own_go_cache(
    mut env: ToolEnv,
    compiler: &Path,
    flags: &[String],
) -> Result<ToolEnv, Error> {
    let switches = Vec::from_iter(flags.iter().filter(|flag| !is_go_file(flag)));
    let key = CacheKey::of(&(compiler, switches));
    let folder = cache::folder_named(&format!("gridjudge-go/{}", key.name()))?;
    env.variables.push(("GOCACHE", folder.clone().into()));
    Ok(env.writing(&folder))
}

fn is_rustc(language: Language, compiler: &Path) -> bool {
    language == Language::Rust && tool::name(compiler).starts_with("rustc")
}

pub(super) fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_gcc_is_asked_for_a_standard_that_it_knows() {
        for (banner, expected) in [
            ("g++.exe (tdm64-1) 4.9.2", Some("-std=gnu++1y")),
            ("g++ (MinGW.org GCC-6.3.0-1) 6.3.0", Some("-std=gnu++1z")),
            (
                "g++ (GCC) 8.5.0 20210514 (Red Hat 8.5.0-4)",
                Some("-std=gnu++2a"),
            ),
            ("g++ (Debian 12.2.0-14) 12.2.0", None),
            ("g++", None),
        ] {
            let standard = older_standard(Language::Cpp, major_version(banner));
            assert_eq!(standard, expected, "{banner}");
        }
    }
}
