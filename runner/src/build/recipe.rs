//! The command line of each compiler.

use super::{BuildOptions, Source, chosen_tool, tool};
use crate::{Error, Language};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// What is linked with where that works. Static programs start far faster; elsewhere the size of
/// the stack is fixed at link time.
const PREFERRED_LINKING: &str = if cfg!(target_os = "macos") {
    "-Wl,-stack_size,0x10000000"
} else if cfg!(windows) {
    "-static -Wl,--stack,268435456"
} else {
    "-static"
};
const SANITIZERS: &str =
    "-g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer";

#[derive(Debug)]
pub(super) struct Recipe {
    pub language: Language,
    pub compiler: PathBuf,
    /// May hold `{source}` and `{output}`.
    pub flags: Vec<String>,
    /// More flags for the first attempt and, where a second makes sense, for that.
    pub attempts: Vec<Vec<String>>,
    pub sanitized: bool,
}

impl Recipe {
    pub fn new(source: &Source, options: &BuildOptions) -> Result<Recipe, Error> {
        let language = source.language;
        let (default_compiler, defaults) = match language {
            Language::C => ("gcc", "-std=gnu17 -O2 -DONLINE_JUDGE -lm"),
            Language::Cpp => ("g++", "-std=gnu++20 -O2 -DONLINE_JUDGE"),
            Language::Rust => ("rustc", "-C opt-level=2 --cfg ONLINE_JUDGE"),
            Language::Java => ("javac", "-encoding UTF-8 -proc:none -J-XX:-UsePerfData"),
            _ => ("go", "build -tags ONLINE_JUDGE"),
        };
        let (name, custom) = chosen_tool(options, default_compiler)?;
        let compiler = tool::find(name.as_ref(), language.tool_role())?;
        let is_default = options.compiler.is_none();
        let is_c = matches!(language, Language::C | Language::Cpp);

        let mut flags = if is_default {
            words(defaults)
        } else {
            custom.to_vec()
        };
        if options.sanitize && is_c {
            // At -O2 some faulty accesses are optimised away, and lines are less exact.
            flags.extend(is_default.then(|| "-O1".to_owned()));
            flags.extend(words(SANITIZERS));
        }
        flags.extend_from_slice(&options.flags);
        let has = |prefix| flags.iter().any(|flag: &String| flag.starts_with(prefix));
        let sanitized = is_c && has("-fsanitize=");
        let attempts: &[&str] = match language {
            Language::Rust if !has("--edition") => &["--edition=2021", "--edition=2024"],
            _ if !is_c || !is_default => &[""],
            _ if sanitized => &["-static-libasan -static-libubsan -static-libstdc++", ""],
            // Before glibc 2.34, a static program with threads links and then crashes.
            _ if source.text().contains("thread") => &["-pthread"],
            _ => &[PREFERRED_LINKING, ""],
        };
        let attempts = attempts.iter().map(|flags| words(flags)).collect();
        Ok(Recipe {
            language,
            compiler,
            flags,
            attempts,
            sanitized,
        })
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
        let expand = |flag: &String| match flag.contains("{source}") {
            true => tool::substitute(flag, "{source}", source),
            false => tool::substitute(flag, "{output}", output),
        };
        let is_c = matches!(self.language, Language::C | Language::Cpp);
        // A linker only takes from a library what the files before it need.
        let (libraries, flags): (Vec<_>, Vec<_>) = self.flags.iter().partition(|flag| {
            is_c && (flag.starts_with("-l") && flag.len() > 2 || flag.ends_with(".a"))
        });
        let mut args: Vec<OsString> = flags.into_iter().chain(extra).map(expand).collect();
        let name = tool::name(&self.compiler);
        if is_c
            && ["cc", "++", "clang"]
                .iter()
                .any(|family| name.contains(family))
        {
            args.extend(["-MMD".into(), "-MF".into(), depfile.into()]);
        } else if self.language == Language::Rust && name.starts_with("rustc") {
            args.push(tool::substitute("--emit=link,dep-info={}", "{}", depfile));
            // The default is the file's name, which may hold spaces and dots.
            args.extend((!holds("--crate-name")).then(|| "--crate-name=main".into()));
        }
        if !holds("{output}") {
            let flag = if self.language == Language::Java {
                "-d"
            } else {
                "-o"
            };
            args.extend([flag.into(), output.into()]);
        }
        args.extend((!holds("{source}")).then(|| source.into()));
        args.extend(libraries.into_iter().map(expand));
        args
    }

    /// A source that compiles wherever the compiler and its flags are sound.
    pub fn empty_program(&self) -> &'static str {
        match self.language {
            Language::Rust => "fn main() {}\n",
            Language::Java => "class Empty {}\n",
            Language::Go => "package main\n\nfunc main() {}\n",
            _ => "int main(void) { return 0; }\n",
        }
    }

    /// Changes when the compiler is replaced, even behind a launcher such as rustup's.
    pub fn compiler_identity(&self) -> Result<String, Error> {
        let version = match self.language {
            // Asking would start a JVM, and the file's own date says enough.
            Language::Java => None,
            Language::Go => tool::ask(&self.compiler, &["version"])?,
            _ => tool::ask(&self.compiler, &["--version"])?,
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

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}
