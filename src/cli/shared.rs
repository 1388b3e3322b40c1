//! Arguments that several commands take.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::ArgAction::SetTrue;
use clap::Args;
use clap::builder::RangedU64ValueParser;
use gridjudge_judge::files::Overwrite;
use gridjudge_judge::toolchains::{self, Toolchain};
use gridjudge_judge::{Compare, Options, Protocol, Submission, pool};

use super::values::{self, ProblemName, one_of};

#[derive(Args)]
pub struct ProblemArgs {
    /// A bundled id, its URL, a folder or a package
    #[arg(value_name = "PROBLEM", value_parser = ProblemName, hide_possible_values = true)]
    pub name: PathBuf,
    /// Allow boards far past the judge's limits
    #[arg(long)]
    pub large: bool,
}

#[derive(Args, Clone, Default)]
pub struct SolutionArgs {
    /// A source file or an executable [default: the bundled solution, or the folder's only one]
    #[arg(value_name = "SOLUTION")]
    pub path: Option<PathBuf>,
    /// A command to run as the solution
    #[arg(last = true, conflicts_with = "path")]
    pub command: Vec<OsString>,
    /// Run the short bundled solution that `export --plain` prints
    #[arg(long, conflicts_with_all = ["path", "command", "large"])]
    pub plain: bool,
}

impl SolutionArgs {
    pub fn submission(self) -> Submission {
        match self.path {
            Some(path) => Submission::File(path),
            None if self.plain => Submission::Plain,
            None if self.command.is_empty() => Submission::Bundled,
            None => Submission::Command(self.command),
        }
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct JobsArg {
    /// How many programs to run at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub jobs: Option<usize>,
}

impl JobsArg {
    pub fn count(self) -> usize {
        self.jobs.unwrap_or_else(pool::cores)
    }
}

#[derive(Args)]
pub struct WatchArg {
    /// Run again whenever a source, a header, a setting or a test is saved
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct ReportArgs {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Also write the results as an HTML page
    #[arg(long = "report", value_name = "FILE.html")]
    pub page: Option<PathBuf>,
    /// Let --report replace a file that gridjudge did not make
    #[arg(long, action = SetTrue, value_parser = values::overwrite())]
    pub force: Overwrite,
    #[command(flatten)]
    pub jobs: JobsArg,
}

#[derive(Args)]
pub struct OutputArgs {
    /// Write to this file
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Replace the file even if gridjudge did not write it
    #[arg(long, action = SetTrue, value_parser = values::overwrite())]
    pub force: Overwrite,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Compiling and limits")]
pub struct RunArgs {
    /// CPU time, such as 2 or 500ms [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub time_limit: Option<Duration>,
    /// Memory, such as 256 or 1GB [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = values::size)]
    pub memory_limit: Option<u64>,
    /// Output size [default: 64 for a bundled problem, else 256]
    #[arg(long, value_name = "MB", value_parser = values::size)]
    pub output_limit: Option<u64>,
    #[command(flatten)]
    pub toolchain: ToolchainArgs,
}

#[derive(Args, Clone, Default)]
pub struct ToolchainArgs {
    /// More compiler flags, such as "-std=c++17"
    #[arg(long, allow_hyphen_values = true, value_parser = toolchains::split)]
    flags: Option<Words>,
    /// Another compiler or interpreter and its flags, such as "clang++ -O3" or pypy3
    #[arg(long, value_name = "CMD", value_parser = toolchains::split)]
    compiler: Option<Words>,
}

/// Under its own name, clap would take it for several values.
type Words = Vec<String>;

impl ToolchainArgs {
    pub fn options(self, confinement: ConfineArgs) -> Options {
        Options {
            toolchain: Toolchain {
                compiler: self.compiler,
                flags: self.flags.unwrap_or_default(),
                debug_flags: Vec::new(),
            },
            confine: (confinement.confine || confinement.no_confine).then_some(confinement.confine),
            ..Options::default()
        }
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Your own problem")]
pub struct FolderArgs {
    /// How to compare an output with its answer [default: tokens]
    #[arg(long, value_name = "HOW", value_parser = one_of::<Compare>(&["tokens", "exact", "case-blind", "float"]))]
    pub compare: Option<Compare>,
    /// The absolute or relative error that numbers may have; implies --compare float [default: 1e-6]
    #[arg(long, value_name = "ERROR")]
    pub tolerance: Option<f64>,
    /// A source, executable, .spec or bundled id that judges outputs
    #[arg(long, value_name = "FILE", conflicts_with_all = ["compare", "tolerance"])]
    pub checker: Option<PathBuf>,
    /// How the checker is called [default: testlib]
    #[arg(long, value_parser = one_of::<Protocol>(&["testlib", "oj", "kattis", "cms"]))]
    pub protocol: Option<Protocol>,
    /// A testlib, oj or Kattis interactor
    #[arg(long, value_name = "FILE")]
    pub interactor: Option<PathBuf>,
    /// A description of the input [default: input.spec in the folder]
    #[arg(long, value_name = "FILE")]
    pub spec: Option<PathBuf>,
    /// A program that exits with 0 or 42 if the input that it reads is valid
    #[arg(long, value_name = "FILE")]
    pub validator: Option<PathBuf>,
    /// A program that prints an input, with any arguments: "gen.py 10 {seed}". By default the seed is last
    #[arg(long = "gen", value_name = "FILE")]
    pub generator: Option<PathBuf>,
    /// A trusted solution, whose outputs are the answers
    #[arg(long, value_name = "FILE")]
    pub brute: Option<PathBuf>,
    /// CPU time for a checker, interactor, validator, generator or brute force [default: 5s, or five times the time limit]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub helper_time_limit: Option<Duration>,
    #[command(flatten)]
    pub confinement: ConfineArgs,
}

#[derive(Args, Clone, Copy, Default)]
pub struct ConfineArgs {
    /// Keep programs from writing files, reaching the network and reading answers [default: in a package]
    #[arg(long, conflicts_with = "no_confine")]
    pub confine: bool,
    /// Run a package's programs with all your rights
    #[arg(long)]
    pub no_confine: bool,
}

impl FolderArgs {
    pub fn options(self, run: RunArgs) -> Options {
        Options {
            time_limit: run.time_limit,
            memory_limit: run.memory_limit,
            output_limit: run.output_limit,
            compare: self.compare,
            tolerance: self.tolerance,
            checker: self.checker,
            protocol: self.protocol,
            interactor: self.interactor,
            spec: self.spec,
            validator: self.validator,
            generator: self.generator,
            brute: self.brute,
            helper_time_limit: self.helper_time_limit,
            ..run.toolchain.options(self.confinement)
        }
    }
}
