//! The command that shows a fuzzed failure again.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::CommandFactory;
use gridjudge_judge::Build;
use gridjudge_runner::words;
use gridjudge_spec::text::printable;
use itertools::Itertools;

use super::grammar::Cli;

/// `judge` has these too, but they are about one run's report, or are decided anew.
const NOT_CARRIED: [&str; 6] = ["watch", "json", "page", "force", "sanitize", "generator"];

/// `judge` on one test, with each argument of this `fuzz` that it also takes.
pub fn on_test(test: &Path, build: Build) -> String {
    let mut cli = Cli::command();
    cli.build();
    let [fuzz, judge] =
        ["fuzz", "judge"].map(|name| cli.find_subcommand(name).expect("it is a command"));
    let typed = fuzz.clone().get_matches_from(std::env::args_os().skip(1));
    let is_carried = |arg: &&clap::Arg| {
        let is_shared = arg.is_positional()
            || judge
                .get_arguments()
                .any(|other| other.get_long() == arg.get_long());
        let was_typed = typed.try_contains_id(arg.get_id().as_str()).is_ok()
            && typed.value_source(arg.get_id().as_str())
                == Some(clap::parser::ValueSource::CommandLine);
        is_shared && was_typed && !NOT_CARRIED.contains(&arg.get_id().as_str())
    };
    let (mut words, mut command) = (vec![OsString::from("judge")], Vec::new());
    for arg in fuzz
        .get_arguments()
        .filter(is_carried)
        .sorted_by_key(|arg| typed.index_of(arg.get_id().as_str()))
    {
        let values = typed
            .get_raw(arg.get_id().as_str())
            .into_iter()
            .flatten()
            .map(OsString::from);
        match arg.get_long() {
            Some(long) if !arg.get_action().takes_values() => {
                words.push(format!("--{long}").into())
            }
            Some(long) => words.extend(values.flat_map(|value| flag(long, value))),
            None if arg.is_last_set() => command.extend(std::iter::once("--".into()).chain(values)),
            None => words.extend(values),
        }
    }
    words.extend(flag("test", test.into()));
    match build {
        Build::Normal => {}
        Build::Sanitized => words.push("--sanitize".into()),
        Build::SecondSanitized => words.push("--sanitize=2".into()),
    }
    line(words.iter().chain(&command))
}

/// This very `fuzz`, once, and with `seed` added if it had none.
pub fn whole_run(seed: Option<u64>) -> String {
    let mut words = std::env::args_os().skip(1).collect_vec();
    let end = words
        .iter()
        .position(|word| word == "--")
        .unwrap_or(words.len());
    let watch = words[..end].iter().position(|word| word == "--watch");
    words.splice(
        end..end,
        seed.into_iter()
            .flat_map(|seed| flag("seed", seed.to_string().into())),
    );
    if let Some(at) = watch {
        words.remove(at);
    }
    line(words.iter())
}

/// A value that starts with a hyphen is joined to its flag, so that it is not taken for another.
fn flag(long: &str, value: OsString) -> Vec<OsString> {
    if value.as_encoded_bytes().starts_with(b"-") {
        return vec![
            [OsStr::new(&format!("--{long}=")), &value]
                .into_iter()
                .collect(),
        ];
    }
    vec![format!("--{long}").into(), value]
}

fn line<'a>(words: impl Iterator<Item = &'a OsString>) -> String {
    format!("gridjudge {}", words.map(|word| quoted(word)).join(" "))
}

/// What cannot be printed as it is gets the escapes of bash and zsh. Windows has none.
fn quoted(word: &OsStr) -> String {
    let text = printable(&word.to_string_lossy());
    if cfg!(windows) || word == &*text {
        words::quote(&text)
    } else {
        format!("$'{}'", word.as_encoded_bytes().escape_ascii())
    }
}
