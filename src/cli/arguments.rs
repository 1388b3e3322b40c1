//! Each command's own arguments. Doc comments here are the help text.

use std::path::PathBuf;
use std::time::Duration;

use clap::ArgAction::SetTrue;
use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand};
use gridjudge_checker::Cell;
use gridjudge_go::{DeadStones, HandicapPoints, Prisoners, Rules, Scoring};
use gridjudge_judge::Build;
use gridjudge_judge::files::Overwrite;
use gridjudge_judge::judge::Debugger;

use super::shared::*;
use super::values::{self, Numbering, ProblemName, positive};

#[derive(Args)]
pub struct List {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// The input file
    #[arg(default_value = "-")]
    pub input: PathBuf,
    /// For tromino: number the quadrants in reading order, not clockwise
    #[arg(long = "textbook", action = SetTrue, value_parser = values::numbering())]
    pub numbering: Numbering,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// The input; with nothing after it, it is only validated
    pub input: Option<PathBuf>,
    /// The output to check. For Kattis: the answer
    pub output: Option<PathBuf>,
    /// The jury's answer, which bundled problems do not need. For Kattis: the feedback folder
    pub answer: Option<PathBuf>,
    /// A file for testlib's report, in XML if -appes follows. For Kattis: further arguments
    pub report: Vec<PathBuf>,
    #[arg(long, hide = true, requires = "report")]
    pub appes: bool,
    // Polygon names these to every checker, and they make no difference to ours.
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
    /// Use the Kattis protocol; implied when the third path is a folder
    #[arg(long)]
    pub kattis: bool,
    /// Refuse an input with anything but single spaces and LF line ends
    #[arg(long)]
    pub strict: bool,
    /// Replace a report file that holds something else
    #[arg(long, action = SetTrue, value_parser = values::overwrite())]
    pub force: Overwrite,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub folder: FolderArgs,
}

#[derive(Args)]
pub struct Judge {
    /// A bundled id, a folder or a package [default: this folder if it is a problem, else every bundled problem]
    #[arg(value_parser = ProblemName, hide_possible_values = true)]
    pub problem: Option<PathBuf>,
    #[command(flatten)]
    pub solution: SolutionArgs,
    /// Run this input, in place of the problem's tests; may be repeated
    #[arg(long, value_name = "FILE")]
    pub test: Vec<PathBuf>,
    /// Add boards far past the judge's limits
    #[arg(long)]
    pub large: bool,
    #[command(flatten)]
    pub sanitize: SanitizeArgs,
    /// Show each test's input, output and standard error, even if it passes
    #[arg(long)]
    pub show: bool,
    #[command(flatten)]
    pub watch: WatchArg,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub folder: FolderArgs,
}

#[derive(Args)]
pub struct Fuzz {
    /// A bundled id, its URL, a folder or a package [default: this folder]
    #[arg(value_parser = ProblemName, hide_possible_values = true)]
    pub problem: Option<PathBuf>,
    /// Allow boards far past the judge's limits
    #[arg(long)]
    pub large: bool,
    #[command(flatten)]
    pub solution: SolutionArgs,
    /// The random seed, which makes a run repeatable [default: random]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Stop after this many cases [default: 500000, unless --time is given]
    #[arg(long, value_parser = positive())]
    pub cases: Option<u64>,
    /// Stop after this long [default: 4s, unless --cases is given]
    #[arg(long, value_parser = values::duration)]
    pub time: Option<Duration>,
    /// Try every valid case, smallest first
    #[arg(long)]
    pub exhaustive: bool,
    /// The longest side, the largest k of a 2^k board, or a description's largest count
    #[arg(long, value_name = "N")]
    pub max_size: Option<u64>,
    /// Split the work into N parts and do part I, counting from 1
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    pub shard: Option<gridjudge_fuzz::Shard>,
    /// Use the sanitizers throughout, not only for a short pass (C, C++ and Rust)
    #[arg(long, conflicts_with = "no_sanitize")]
    pub sanitize: bool,
    /// Skip the short pass with the sanitizers
    #[arg(long)]
    pub no_sanitize: bool,
    /// Start a new process for every run: no fork server or persistent mode
    #[arg(long)]
    pub fresh: bool,
    /// Stop shrinking a failure after this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = values::duration)]
    pub shrink_time: Duration,
    /// Do not save a failure as a test
    #[arg(long)]
    pub no_save: bool,
    #[command(flatten)]
    pub watch: WatchArg,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub folder: FolderArgs,
}

#[derive(Args)]
pub struct Verify {
    /// A package, a folder with submissions/, a bundled id, or a folder of those
    #[arg(default_value = ".", value_parser = ProblemName, hide_possible_values = true)]
    pub path: PathBuf,
    /// First write the answers that are missing, with the trusted solution
    #[arg(long)]
    pub write_answers: bool,
    /// Split the work into N parts and do part I, counting from 1
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    pub shard: Option<gridjudge_fuzz::Shard>,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub folder: FolderArgs,
}

#[derive(Args)]
pub struct Run {
    /// A bundled id or a folder, for its settings [default: this folder]
    #[arg(value_parser = ProblemName, hide_possible_values = true)]
    pub problem: Option<PathBuf>,
    /// A source file or an executable [default: the folder's only solution]
    pub solution: Option<PathBuf>,
    /// Read this file, or the test with this name, such as sample-1
    #[arg(long, value_name = "TEST")]
    pub test: Option<PathBuf>,
    /// Build C, C++ or Rust with -g and no optimisation, and open it in this debugger
    #[arg(long, value_parser = values::one_of::<Debugger>(&["gdb", "lldb"]))]
    pub debugger: Option<Debugger>,
    #[command(flatten)]
    pub sanitize: SanitizeArgs,
    #[command(flatten)]
    pub toolchain: ToolchainArgs,
    #[command(flatten)]
    pub confinement: ConfineArgs,
}

#[derive(Subcommand)]
pub enum TestCommand {
    /// Save an input and its answer under test/. On a terminal it asks for both
    #[command(after_help = "\
Examples:
  gridjudge test add
  echo 5 | gridjudge test add
  gridjudge test add in.txt answer.txt --name tie")]
    Add(AddTest),
}

#[derive(Args)]
pub struct AddTest {
    /// The file with the input
    #[arg(default_value = "-")]
    pub input: PathBuf,
    /// The file with the answer
    pub answer: Option<PathBuf>,
    /// What to call the test [default: own-1, own-2 and so on]
    #[arg(long)]
    pub name: Option<String>,
    /// The problem's folder
    #[arg(long, default_value = ".")]
    pub dir: PathBuf,
}

#[derive(Args)]
pub struct Describe {
    /// A saved page, Markdown or text; `-` to paste it; or a folder with a statement or tests
    #[arg(default_value = ".")]
    pub statement: PathBuf,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct Gen {
    /// A bundled id, its URL, a folder or a package
    #[arg(default_value = ".", value_parser = ProblemName, hide_possible_values = true)]
    pub problem: PathBuf,
    /// Allow boards far past the judge's limits
    #[arg(long)]
    pub large: bool,
    /// The same seed gives the same input [default: random]
    #[arg(long)]
    pub seed: Option<u64>,
    /// The size of the first and largest case: a side, k, or a description's counts
    #[arg(long, alias = "max-size", value_name = "N")]
    pub size: Option<u64>,
    /// How many cases the input holds [default: random; 1 with --large]
    #[arg(long, value_parser = positive())]
    pub cases: Option<u64>,
    #[command(flatten)]
    pub folder: FolderArgs,
}

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// Source files or executables to time beside the bundled solution
    #[arg(value_name = "SOLUTION")]
    pub solutions: Vec<PathBuf>,
    /// A command to time as well
    #[arg(last = true)]
    pub command: Vec<std::ffi::OsString>,
    /// Runs at each size [default: 7, or 3 for a slow program]
    #[arg(long, value_parser = RangedU64ValueParser::<usize>::new().range(1..=10_000))]
    pub runs: Option<usize>,
    /// The sizes to time, in place of the default ones
    #[arg(long, value_delimiter = ',', value_name = "N,...")]
    pub sizes: Vec<u64>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub folder: FolderArgs,
}

#[derive(Args)]
pub struct Export {
    /// A bundled id or a folder [default: this folder]
    #[arg(value_parser = ProblemName, hide_possible_values = true)]
    pub problem: Option<PathBuf>,
    /// A source file [default: the bundled solution, or the folder's only one]
    pub source: Option<PathBuf>,
    /// The short bundled solution, as an editorial would print it
    #[arg(long)]
    pub plain: bool,
    /// First judge the file on the problem's tests
    #[arg(long)]
    pub verify: bool,
    /// atcoder, codeforces and so on [default: by the problem's address]
    #[arg(long, value_name = "NAME")]
    pub judge: Option<String>,
    /// Put the file on the clipboard
    #[arg(long)]
    pub copy: bool,
    /// Verify the file, then hand it to the `submit` command of your own settings
    #[arg(long)]
    pub submit: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub toolchain: ToolchainArgs,
    #[command(flatten)]
    pub confinement: ConfineArgs,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// The input
    pub input: PathBuf,
    /// The output to draw [default: the bundled solution's]
    #[arg(value_name = "OUTPUT")]
    pub drawn: Option<PathBuf>,
    /// Which case to draw [default: the wrong one, or the first]
    #[arg(long, value_parser = positive())]
    pub case: Option<u64>,
    /// Centre the crop of a large board on this cell
    #[arg(long, value_name = "ROW,COL", value_parser = values::cell)]
    pub at: Option<Cell>,
    /// For tromino: number the quadrants in reading order, not clockwise
    #[arg(long = "textbook", conflicts_with = "drawn", action = SetTrue, value_parser = values::numbering())]
    pub numbering: Numbering,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct Settings {
    /// A problem's folder, or a contest's
    #[arg(default_value = ".")]
    pub folder: PathBuf,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct Go {
    /// SGF records, text boards, or folders of SGF records
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The dead stones ("D4 Q16"), `none`, or `auto` to ignore the record's marks
    #[arg(long, value_name = "POINTS")]
    pub dead: Option<DeadStones>,
    /// Ask this GTP engine for the dead stones, as in "gnugo --mode gtp"
    #[arg(long, value_name = "CMD", conflicts_with = "dead")]
    pub engine: Option<String>,
    /// How long the engine may take over a game
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = values::duration)]
    pub engine_timeout: Duration,
    /// japanese, chinese, aga and so on [default: the record's]
    #[arg(long)]
    pub rules: Option<Rules>,
    /// area or territory [default: by the rules]
    #[arg(long)]
    pub scoring: Option<Scoring>,
    /// Points for White [default: the record's]
    #[arg(long, allow_negative_numbers = true)]
    pub komi: Option<f64>,
    /// White's points for N handicap stones: none, n or n-1 [default: by the rules]
    #[arg(long, value_name = "HOW")]
    pub handicap_points: Option<HandicapPoints>,
    /// Whether points enclosed in seki count
    #[arg(long, value_name = "YES|NO", value_parser = yes_or_no(), hide_possible_values = true)]
    pub seki_points: Option<bool>,
    /// Whether false eyes that must be filled count
    #[arg(long, value_name = "YES|NO", value_parser = yes_or_no(), hide_possible_values = true)]
    pub false_eye_points: Option<bool>,
    /// Stones taken by Black and by White, which a text board does not show
    #[arg(long, value_name = "B,W")]
    pub prisoners: Option<Prisoners>,
    /// Print a line of JSON for each game
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub jobs: JobsArg,
    #[command(flatten)]
    pub output: OutputArgs,
}

fn yes_or_no() -> clap::builder::BoolishValueParser {
    clap::builder::BoolishValueParser::new()
}

#[derive(Args)]
pub struct Listen {
    /// Where to put the problems' folders
    #[arg(long, default_value = ".")]
    pub dir: PathBuf,
    /// The port on this machine [default: the first free one that the extension tries]
    #[arg(long)]
    pub port: Option<u16>,
    /// Stop after one problem or one whole contest
    #[arg(long)]
    pub once: bool,
}

#[derive(Args)]
pub struct SanitizeArgs {
    /// Build C and C++ with the sanitizers, and Rust with its overflow checks; =2 for checked iterators
    #[arg(long = "sanitize", value_name = "2", value_parser = values::build(), require_equals = true)]
    #[arg(num_args = 0..=1, default_value = "0", default_missing_value = "1", hide_default_value = true)]
    pub build: Build,
}
