//! What came of a run.

use crate::{Output, Warmth, exception};
use std::time::Duration;

/// What a program did and what it used, its children included.
#[derive(Debug)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// User and system time; wall-clock time on the portable back end.
    pub cpu: Duration,
    /// Time from start to end.
    pub wall: Duration,
    /// Peak resident memory; `None` where it was not measured, as on the portable back end.
    pub memory_kb: Option<u64>,
    /// Standard output, or the job's named output file.
    pub stdout: Output,
    /// Standard error as lossy UTF-8: all of it up to 16 KB, else its first and last 8 KB.
    pub stderr: String,
    /// The length of all of it.
    pub stderr_bytes: u64,
    /// How the run was made. Only [`Warmth::Fresh`] needs no confirming.
    pub warmth: Warmth,
}

impl Outcome {
    /// Whether the runtime's last words were that a stack overflowed: those of Java, Rust, Go, Node
    /// or the address sanitizer. Python's `RecursionError` counts calls and is no overflow, and a
    /// plain C or C++ program dies of SIGSEGV without a word, except on Windows.
    pub fn overflowed_stack(&self) -> bool {
        self.ending == Ending::of_signal(exception::STACK_OVERFLOW)
            || tells_of_stack_overflow(&self.stderr)
    }
}

pub(crate) fn tells_of_stack_overflow(stderr: &str) -> bool {
    const LAST_WORDS: [&str; 5] = [
        "java.lang.StackOverflowError",
        "has overflowed its stack",
        "runtime: goroutine stack exceeds",
        "RangeError: Maximum call stack size exceeded",
        "AddressSanitizer: stack-overflow",
    ];
    LAST_WORDS.iter().any(|words| stderr.contains(words))
}

/// How a program ended. A broken limit takes precedence over the exit status.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It exited with this status.
    Exited(i32),
    /// A signal that the runner did not send killed it, or on Windows an exception.
    Signalled {
        /// The signal's number, or the exception's code.
        number: i32,
        /// Its name, such as "SIGSEGV" or "STATUS_ACCESS_VIOLATION".
        name: String,
    },
    /// It used too much time.
    TimeLimit,
    /// It slept or was blocked for longer than its time limit and half a second.
    Idle,
    /// It used too much memory, or its runtime died for lack of memory.
    MemoryLimit,
    /// It wrote too much.
    OutputLimit,
}

impl Ending {
    pub(crate) fn of_signal(number: i32) -> Ending {
        let name = signal_hook::low_level::signal_name(number).or(exception::name(number));
        let name = name.map_or_else(|| format!("signal {number}"), str::to_owned);
        Ending::Signalled { number, name }
    }
}

/// What came of [`crate::Runner::interact`].
#[derive(Debug)]
pub struct Interaction {
    /// The solution's outcome; `stdout` is all that it sent.
    pub solution: Outcome,
    /// The interactor's outcome; `stdout` is all that it sent.
    pub interactor: Outcome,
    /// The side that ended first. The other may have failed only because it was left alone.
    pub first_to_end: Side,
    /// The lines that each side sent, in order. Of a long exchange the first and last 100 are
    /// kept, with a line between them that counts the rest. Long lines are cut short.
    pub transcript: Vec<(Side, String)>,
}

/// One of the two programs of an [`Interaction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The program being judged.
    Solution,
    /// The jury's program.
    Interactor,
}

impl Side {
    /// In the order of every pair in this crate, so that `side as usize` is an index.
    pub(crate) const BOTH: [Side; 2] = [Side::Solution, Side::Interactor];
}
