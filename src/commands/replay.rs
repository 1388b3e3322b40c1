//! The command that shows a fuzzed failure again.

use std::ffi::OsString;
use std::path::Path;

use gridjudge_checker::text::printable;
use itertools::Itertools;

/// The flags of `fuzz` that `judge` lacks, and whether each takes a value.
const NOT_FOR_REPLAY: [(&str, bool); 13] = [
    ("--seed", true),
    ("--cases", true),
    ("--time", true),
    ("--max-size", true),
    ("--shard", true),
    ("--shrink-time", true),
    ("--report", true),
    ("--exhaustive", false),
    ("--sanitize", false),
    ("--no-sanitize", false),
    ("--no-save", false),
    ("--json", false),
    ("--force", false),
];

/// The user's own command line, made into `judge` on the saved test, or else given its seed.
pub fn replay(saved: Option<&Path>, sanitized: bool, seed: u64, has_seed: bool) -> String {
    let typed: Vec<OsString> = std::env::args_os().skip(2).collect();
    let (flags, command) = typed.split_at(
        typed
            .iter()
            .position(|word| word == "--")
            .unwrap_or(typed.len()),
    );
    let mut words: Vec<OsString> = vec!["gridjudge".into()];
    if let Some(path) = saved {
        words.push("judge".into());
        let mut flags = flags.iter();
        while let Some(word) = flags.next() {
            let text = word.to_string_lossy();
            match NOT_FOR_REPLAY
                .iter()
                .find(|flag| Some(flag.0) == text.split('=').next())
            {
                Some((_, true)) if !text.contains('=') => drop(flags.next()),
                Some(_) => {}
                None => words.push(word.clone()),
            }
        }
        words.extend(["--test".into(), path.into()]);
        words.extend(sanitized.then(|| "--sanitize".into()));
    } else {
        words.push("fuzz".into());
        words.extend_from_slice(flags);
        words.extend(
            ["--seed".into(), seed.to_string().into()]
                .into_iter()
                .filter(|_| !has_seed),
        );
    }
    let quoted = |word: &OsString| {
        let word = printable(&word.to_string_lossy());
        shlex::try_quote(&word).map_or(word.clone(), |quoted| quoted.into_owned())
    };
    words.iter().chain(command).map(quoted).join(" ")
}
