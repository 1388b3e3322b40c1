//! The command line, and the plain settings that it stands for.

mod arguments;
mod grammar;
pub mod replay;
mod shared;
mod values;

use clap::FromArgMatches;

pub use arguments::*;
pub use grammar::*;
pub use shared::*;
pub use values::Numbering;

pub fn parse() -> Result<Command, clap::Error> {
    let checks = std::env::args_os()
        .nth(1)
        .is_some_and(|word| word == "check");
    // testlib spells this flag with one hyphen, which would read as five short ones.
    let words = std::env::args_os().map(|word| match word.to_str() {
        Some("-appes" | "-APPES") if checks => "--appes".into(),
        _ => word,
    });
    let matches = Cli::with_grouped_help().try_get_matches_from(words)?;
    Ok(Cli::from_arg_matches(&matches)?.command)
}
