//! Python and JavaScript, which run where they lie so that they find their own modules.

use super::options::{BuildOptions, JudgeMacro};
use super::servers;
use super::source::Source;
use super::tool::{self, ToolEnv};
use crate::error::{BuildError, Context, Error};
use crate::origin::OriginalFile;
use crate::program::Runtime;
use crate::{Language, Program, Runner};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const PYTHON_SYNTAX_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// With the words that the user has put after its name.
pub(super) fn interpreter<'a>(
    language: Language,
    options: &'a BuildOptions,
    env: &ToolEnv,
) -> Result<(PathBuf, &'a [String]), Error> {
    let (name, words) = options.tool(language)?;
    let found = match language {
        Language::Python if cfg!(windows) && options.compiler.is_none() => {
            env.find_windows_python()
        }
        _ => env.find(name, language.spec().tool_role),
    };
    Ok((found?, words))
}

fn variables(options: &BuildOptions) -> Vec<(&'static str, OsString)> {
    let mut variables = tool::search_variables(options);
    variables.extend(["PYTHONDONTWRITEBYTECODE", "PYTHONUTF8"].map(|name| (name, "1".into())));
    if options.judge_macro == JudgeMacro::Defined {
        variables.push(("ONLINE_JUDGE", "1".into()));
    }
    if let Some(folder) = &options.original_folder {
        let usual = std::env::var_os("PYTHONPATH").unwrap_or_default();
        let usual = std::env::split_paths(&usual).filter(|it| !it.as_os_str().is_empty());
        let joined = std::env::join_paths([folder.clone()].into_iter().chain(usual));
        variables.extend(joined.map(|paths| ("PYTHONPATH", paths)));
    }
    variables
}

pub(super) fn prepare(source: &Source, options: &BuildOptions) -> Result<Program, BuildError> {
    let env = ToolEnv::of(source, options);
    let (interpreter, words) = interpreter(source.language, options, &env)?;
    let source_at = words.iter().position(|word| word.contains("{source}"));
    let (before, from_source) = words.split_at(source_at.unwrap_or(words.len()));
    let flags = [before, &options.flags].concat();
    check_syntax(source, &env, &interpreter, &flags)?;

    let mut args: Vec<OsString> = flags.iter().map(Into::into).collect();
    args.extend(
        from_source
            .iter()
            .map(|word| tool::substitute(word, "{source}", &source.path)),
    );
    args.extend(source_at.is_none().then(|| source.path.clone().into()));
    Ok(Program {
        args,
        runtime: if tool::is_node(&interpreter) {
            Runtime::Node
        } else {
            Runtime::Plain
        },
        origin: Some(Arc::new(OriginalFile {
            path: source.path.clone(),
            stamp: source.stamp,
            name: source.usable_name(),
            text: Some(source.bytes.clone()),
        })),
        env: variables(options),
        warm_state: Arc::new(servers::of_script(
            source,
            &interpreter,
            source_at.is_none(),
        )),
        ..Program::at(interpreter)
    })
}

fn check_syntax(
    source: &Source,
    env: &ToolEnv,
    interpreter: &Path,
    flags: &[String],
) -> Result<(), BuildError> {
    let check: &[&str] = if tool::is_python(interpreter) {
        // Without `site`, which can take most of Python's start.
        &["-S", "-c", PYTHON_SYNTAX_CHECK]
    } else if tool::is_node(interpreter) {
        &["--check"]
    } else {
        // An unknown interpreter might run the script instead of checking it.
        return Ok(());
    };
    let mut runner = Runner::new()?;
    let empty = runner
        .files_dir()
        .join("empty")
        .with_extension(source.language.extension());
    let copy = runner.files_dir().join(source.usable_name());
    let mut run = |script: &Path| {
        let args = flags
            .iter()
            .map(OsString::from)
            .chain(check.iter().map(Into::into));
        env.run(
            &mut runner,
            interpreter,
            args.chain([script.into()]).collect(),
        )
    };
    let mut finished = if source.is_usable_in_place() {
        run(&source.path)?
    } else {
        std::fs::write(&copy, &source.bytes).context_at("write", &copy)?;
        run(&copy)?
    };
    if finished.succeeded() {
        return Ok(());
    }
    let names = [&copy, &source.path].map(|path| path.to_string_lossy());
    finished.stderr = finished.stderr.replace(&*names[0], &names[1]);
    std::fs::write(&empty, "").context_at("write", &empty)?;
    Err(finished.blame(Some(&run(&empty)?), tool::describe(interpreter, flags)))
}
