//! Arguments that several commands take.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, RangedU64ValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use gridjudge_checker::PROBLEMS;
use serde::Deserialize;

use crate::units::{parse_duration, parse_size};

/// Takes any name, and offers the bundled ids to shell completion.
#[derive(Clone)]
pub struct ProblemName;

impl TypedValueParser for ProblemName {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        Ok(value.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(PROBLEMS.iter().map(|p| p.info().id.into())))
    }
}

#[derive(Args)]
pub struct ProblemArgs {
    /// A bundled id, its URL, or a folder
    #[arg(value_name = "PROBLEM", value_parser = ProblemName, hide_possible_values = true)]
    pub name: PathBuf,
    /// Allow boards far past the judge's limits
    #[arg(long)]
    pub large: bool,
}

#[derive(Args, Clone, Default)]
pub struct SolutionArgs {
    /// A source file or an executable [default: the bundled solution]
    #[arg(value_name = "SOLUTION")]
    pub path: Option<PathBuf>,
    /// A command to run as the solution
    #[arg(last = true, conflicts_with = "path")]
    pub command: Vec<OsString>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct JobsArg {
    /// How many to run at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    jobs: Option<usize>,
}

impl JobsArg {
    pub fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.jobs.unwrap_or_else(cores)
    }
}

#[derive(Args)]
pub struct ReportArgs {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Also write the whole run as one page
    #[arg(long = "report", value_name = "FILE.html")]
    pub page: Option<PathBuf>,
    /// Let --report replace a file that gridjudge did not make
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub jobs: JobsArg,
}

#[derive(Args)]
pub struct OutputArgs {
    /// Write to this file. A picture is SVG, PNG or HTML by its extension
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Replace a file that may be yours
    #[arg(long)]
    pub force: bool,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Compiling and limits")]
pub struct RunArgs {
    /// CPU time, such as 2 or 500ms [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Memory, such as 256 or 1GB [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = parse_size)]
    pub memory_limit: Option<u64>,
    /// Output [default: 64 for a bundled problem, else 256]
    #[arg(long, value_name = "MB", value_parser = parse_size)]
    pub output_limit: Option<u64>,
    /// More compiler flags, such as "-std=c++17 -DLOCAL"
    #[arg(long, allow_hyphen_values = true)]
    pub flags: Option<String>,
    /// Another compiler or interpreter and its flags, such as "clang++ -O3" or pypy3
    #[arg(long, value_name = "CMD")]
    pub compiler: Option<String>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Your own problem")]
pub struct FolderArgs {
    /// How to compare an output with its answer [default: tokens]
    #[arg(long, value_name = "HOW")]
    pub compare: Option<Compare>,
    /// The absolute or relative error that numbers may have; implies --compare float [default: 1e-6]
    #[arg(long, value_name = "ERROR")]
    pub tolerance: Option<f64>,
    /// A source file, an executable or a bundled id that judges outputs
    #[arg(long, value_name = "FILE", conflicts_with_all = ["compare", "tolerance"])]
    pub checker: Option<PathBuf>,
    /// What the checker speaks [default: testlib or oj, whichever works]
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// A testlib interactor
    #[arg(long, value_name = "FILE")]
    pub interactor: Option<PathBuf>,
    /// A description of the input [default: input.spec in the folder]
    #[arg(long, value_name = "FILE")]
    pub spec: Option<PathBuf>,
    /// A program that prints an input, given a seed as its first argument
    #[arg(long = "gen", value_name = "FILE")]
    pub generator: Option<PathBuf>,
    /// A trusted solution, whose outputs are the answers
    #[arg(long, value_name = "FILE")]
    pub brute: Option<PathBuf>,
    /// CPU time for each of these programs [default: 5s, or five times the time limit]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub helper_time_limit: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    Tokens,
    Exact,
    CaseBlind,
    Float,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    Testlib,
    Oj,
    Kattis,
}
