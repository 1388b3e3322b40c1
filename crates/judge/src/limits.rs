//! What a solution may use.

use std::time::Duration;

use gridjudge_runner::{Language, Limits};

use crate::board::Board;
use crate::export::judges;
use crate::options::Options;
use crate::test::Text;
use crate::units::{self, MB};

pub struct ProblemLimits {
    /// The problem's own, for inputs within the judge's bounds.
    stated: Limits,
    time: Option<Duration>,
    memory_bytes: Option<u64>,
    output_bytes: Option<u64>,
    /// What the user has set for the jury's programs.
    pub tool_time: Option<Duration>,
    /// Past the judge's bounds, the limits grow with the output that this board calls for.
    pub growing_with: Option<Board>,
    on_codeforces: bool,
    /// For a time limit that follows from the accepted solutions' times, until it is known.
    pub derivation: Option<Derivation>,
    time_origin: TimeOrigin,
    /// By this factor a solution that is meant to be too slow should pass the limit.
    pub margin: f64,
}

enum TimeOrigin {
    Stated,
    Derived,
    /// It was to be derived, and no solution could be timed.
    Assumed,
}

#[derive(Clone, Copy, Debug)]
pub struct Derivation {
    pub factor: f64,
    /// The limit is a multiple of so many seconds.
    pub step: f64,
    /// Whether every solution that may not time out counts, or only the accepted ones.
    pub counts_all: bool,
}

impl Derivation {
    pub fn limit_for(self, slowest: Duration) -> Duration {
        Duration::from_secs_f64(
            (slowest.as_secs_f64() * self.factor / self.step)
                .ceil()
                .max(1.0)
                * self.step,
        )
    }
}

impl ProblemLimits {
    /// `url` tells which judge the problem is from.
    pub fn new(stated: Limits, url: &str, options: &Options) -> ProblemLimits {
        ProblemLimits {
            stated,
            time: options.time_limit,
            memory_bytes: options.memory_limit,
            output_bytes: options.output_limit,
            tool_time: options.helper_time_limit,
            growing_with: None,
            derivation: None,
            time_origin: TimeOrigin::Stated,
            margin: 1.0,
            on_codeforces: judges::of_address(url).is_some_and(|it| it.key == "codeforces"),
        }
    }

    pub fn settle(&mut self, derived: Duration) {
        self.stated.time = derived;
        self.derivation = None;
        self.time_origin = TimeOrigin::Derived;
    }

    pub fn assume(&mut self, time: Duration) {
        self.settle(time);
        self.time_origin = TimeOrigin::Assumed;
    }

    pub fn in_words(&self) -> String {
        let Limits {
            time, memory_bytes, ..
        } = self.usual();
        let time = units::seconds(time);
        let time = match self.time_origin {
            _ if self.derivation.is_some() => "a time limit from its solutions".to_owned(),
            TimeOrigin::Stated => time,
            TimeOrigin::Derived => format!("{time} (from its solutions' times)"),
            TimeOrigin::Assumed => {
                format!("{time} is assumed (no accepted solution could be timed)")
            }
        };
        format!("{time}, {} MB", memory_bytes / MB)
    }

    pub fn is_overridden(&self) -> bool {
        self.time.is_some() || self.memory_bytes.is_some() || self.output_bytes.is_some()
    }

    /// For an input within the judge's bounds.
    pub fn usual(&self) -> Limits {
        self.overridden(self.stated)
    }

    pub fn for_input(&self, input: &Text) -> Limits {
        let mut limits = self.stated;
        if let Some(board) = self.growing_with.filter(|board| board.is_large())
            && let Ok(input) = input.bytes()
            && let Some(cells) = board.cells_beyond_judge_limit(&input)
        {
            let due = cells.saturating_mul(board.info().bytes_per_cell);
            let due = due.saturating_add(input.len() as u64).min(1 << 40);
            limits.time += Duration::from_nanos(30 * due);
            limits.memory_bytes += (4 * due).min(4096 * MB);
            limits.output_bytes += 3 * due / 2;
        }
        self.overridden(limits)
    }

    /// For a checker, an interactor, a generator or a brute force.
    pub fn for_tools(&self) -> Limits {
        self.for_tools_given((5 * self.usual().time).max(Duration::from_secs(5)))
    }

    /// The same, with `time` unless the user has set another.
    pub fn for_tools_given(&self, time: Duration) -> Limits {
        let usual = self.usual();
        Limits {
            time: self.tool_time.unwrap_or(time),
            memory_bytes: usual.memory_bytes.max(2048 * MB),
            output_bytes: usual.output_bytes.max(256 * MB),
        }
    }

    /// The judge's stack, where it is smaller than the memory. Codeforces fixes it in the command
    /// line of each language, whatever the problem.
    pub fn stack(&self, language: Language) -> Option<u64> {
        let bytes = match language {
            Language::Java => 64 * MB,
            Language::C | Language::Cpp | Language::Rust => 256 * MB,
            _ => return None,
        };
        let is_large = self.growing_with.is_some_and(Board::is_large);
        (self.on_codeforces && !is_large && bytes < self.usual().memory_bytes).then_some(bytes)
    }

    fn overridden(&self, limits: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(limits.time),
            memory_bytes: self.memory_bytes.unwrap_or(limits.memory_bytes),
            output_bytes: self.output_bytes.unwrap_or(limits.output_bytes),
        }
    }
}
