//! The commands. Doc comments here are the help text.

use clap::{CommandFactory, Parser, Subcommand};

use super::arguments::*;
use crate::console::{HEADING, styled};

/// Judge, fuzz, shrink and benchmark competitive-programming solutions.
#[derive(Parser)]
#[command(
    name = "gridjudge",
    version,
    max_term_width = 100,
    after_help = "Example: gridjudge fuzz cf1551d2 my.cpp, or a folder or a package in place of that bundled problem"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

/// A contest's commands are in the order in which they are used.
const GROUPS: [(&str, &str); 4] = [
    ("In a contest", "listen judge run test fuzz export"),
    (
        "Inputs, outputs and packages",
        "describe gen check show bench verify",
    ),
    ("Bundled problems", "list solve play go"),
    ("Setup", "settings completions"),
];

impl Cli {
    /// clap cannot list subcommands under headings.
    pub fn with_grouped_help() -> clap::Command {
        let cli = Cli::command();
        let mut template = "{about}\n{usage-heading} {usage}\n".to_owned();
        for (heading, names) in GROUPS {
            template += &format!("\n{}\n", styled(HEADING, format!("{heading}:")));
            for name in names.split(' ') {
                let about = cli.find_subcommand(name).and_then(|it| it.get_about());
                template += &format!("  {name:13}{}\n", about.expect("it is a command"));
            }
        }
        cli.help_template(template.trim_end().to_owned() + "{after-help}")
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// List the bundled problems
    #[command(after_help = "Example:\n  gridjudge list")]
    List(List),
    /// Print the bundled solution's answer to an input
    #[command(after_help = "Example:\n  echo 2 1 1 | gridjudge solve tromino")]
    Solve(Solve),
    /// Check one output, as a testlib, oj or Kattis checker; or validate an input
    #[command(after_help = "\
Exit status: 0 accepted, 1 wrong, 2 malformed, 3 any other error. For Kattis: 42 and 43.

Examples:
  gridjudge check cf1551d2 input.txt output.txt
  gridjudge check cf1551d2 input.txt --strict
  gridjudge check cf1551d2 input.txt answer.txt feedback/ < output.txt")]
    Check(Check),
    /// Run a solution on a problem's tests
    #[command(after_help = "\
Exit status: 0 accepted, 1 the solution failed, 3 an uncertain failure or any other error.

Examples:
  gridjudge judge cf1551d2 my.cpp
  gridjudge judge . a.py --compare float
  gridjudge judge a --watch
  gridjudge judge tromino -- ruby cover.rb")]
    Judge(Judge),
    /// Find the smallest input on which a solution fails
    #[command(after_help = "\
Examples:
  gridjudge fuzz cf1551d2 my.cpp
  gridjudge fuzz . a.cpp --spec input.spec --brute slow.py")]
    Fuzz(Fuzz),
    /// Validate a package's tests, and check its submissions' expected verdicts
    #[command(after_help = "\
In the grid, a dot is a pass, a letter is the first of a verdict, and a dash is a test that was not run.
Exit status: 0 all is as expected, 1 something is not, 3 a problem could not be verified.

Examples:
  gridjudge verify problem.zip
  gridjudge verify contest/ --report contest.html")]
    Verify(Verify),
    /// Build a solution and run it on what you type, or on a test
    #[command(after_help = "\
It gets your debug_flags and the problem's stack size, and no time limit.

Examples:
  gridjudge run a.cpp
  gridjudge run a.cpp --sanitize < big.in
  gridjudge run --test sample-1 --debugger gdb")]
    Run(Run),
    /// Add a test of your own
    #[command(subcommand, after_help = "Example:\n  gridjudge test add")]
    Test(TestCommand),
    /// Print an input description, read from a statement
    #[command(after_help = "\
It is checked against the tests in the statement's folder. Anything that was not understood
gives a warning and a comment in the description.

Examples:
  gridjudge describe statement.html -o input.spec
  gridjudge describe -")]
    Describe(Describe),
    /// Print a valid input
    #[command(after_help = "Example:\n  gridjudge gen cf1551d2 --seed 7 --size 10")]
    Gen(Gen),
    /// Time solutions on inputs of growing size
    #[command(
        after_help = "-o draws a plot as SVG, PNG or HTML.\n\nExample:\n  gridjudge bench tromino a.cpp b.rs --large -o plot.svg"
    )]
    Bench(Bench),
    /// Bundle a solution and its libraries into one file to submit
    #[command(after_help = "\
Examples:
  gridjudge export a.cpp --verify --copy
  gridjudge export a --submit
  gridjudge export a src/bin/a.rs --judge atcoder -o submit.rs
  gridjudge export cf1551d2 --plain")]
    Export(Export),
    /// Draw an output, with any mistake marked
    #[command(
        after_help = "-o writes SVG, PNG or HTML.\n\nExample:\n  gridjudge show cf1551d2 input.txt output.txt -o board.svg"
    )]
    Show(Show),
    /// Open an interactive page of tromino and domino tilings
    #[command(after_help = "Example:\n  gridjudge play -o tilings.html")]
    Play(Play),
    /// Score finished games of Go, from SGF or a text board
    #[command(
        after_help = "-o writes SVG, PNG or HTML.\n\nExamples:\n  gridjudge go game.sgf --dead 'D4 Q16'\n  gridjudge go games/"
    )]
    Go(Go),
    /// Receive problems from the Competitive Companion browser extension
    #[command(after_help = "Example:\n  gridjudge listen --dir contest")]
    Listen(Listen),
    /// Print a folder's settings, and the file that each comes from
    #[command(after_help = "Example:\n  gridjudge settings contest/a")]
    Settings(Settings),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(gridjudge completions bash)")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// Whether a caller expects one JSON object with a verdict, whatever happens.
    pub fn wants_json(&self) -> bool {
        match self {
            Command::Check(Check { json, .. }) | Command::Bench(Bench { json, .. }) => *json,
            Command::Judge(Judge { report, .. })
            | Command::Fuzz(Fuzz { report, .. })
            | Command::Verify(Verify { report, .. }) => report.json,
            _ => false,
        }
    }
}
