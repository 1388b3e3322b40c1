//! What a back end saw, and whose fault that makes it.

use crate::launch::Launch;
use crate::outcome::tells_of_stack_overflow;
use crate::program::Runtime;
use crate::{Ending, Error, Outcome, Output, Side};
use std::time::Duration;

/// The last words of a runtime that was refused memory. Nothing but a heap limit, or a request
/// larger than the machine, is ever refused.
const OUT_OF_MEMORY: &[&str] = &[
    "instance of 'std::bad_alloc'",
    "exception of type std::bad_alloc",
    "java.lang.OutOfMemoryError: Java heap space",
    "java.lang.OutOfMemoryError: Requested array size",
    "JavaScript heap out of memory",
    "RangeError: Array buffer allocation failed",
    "fatal error: runtime: out of memory",
    "fatal error: out of memory",
    "fatal error: runtime: cannot allocate memory",
    "AddressSanitizer: out-of-memory",
    "AddressSanitizer: allocator is out of memory",
    "AddressSanitizer: allocation-size-too-big",
    "\nMemoryError",
    "._ArrayMemoryError",
];

#[cfg_attr(target_os = "linux", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Report {
    pub stop: Stop,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: Option<u64>,
    pub stderr: String,
}

/// Why a program stopped: by itself, or because the back end killed it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(target_os = "linux", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(crate) enum Stop {
    Exited(i32),
    Signalled(i32),
    Time,
    Idle,
    Memory,
    Output,
    Cancelled,
}

/// What a back end saw of an interaction.
pub(crate) struct Exchange {
    pub reports: [Report; 2],
    pub first_to_end: Side,
    pub transcript: Vec<(Side, String)>,
}

impl Report {
    pub fn into_outcome(self, launch: &Launch, stdout: Output) -> Result<Outcome, Error> {
        let ending = self.ending(launch, stdout.len())?;
        let Report {
            cpu,
            wall,
            memory_kb,
            stderr,
            ..
        } = self;
        Ok(Outcome {
            ending,
            cpu,
            wall,
            memory_kb,
            stdout,
            stderr,
        })
    }

    /// Limits are sampled, so a program that ended by itself may still have broken one.
    fn ending(&self, launch: &Launch, written: u64) -> Result<Ending, Error> {
        let limits = launch.limits;
        let memory = self.memory_kb.unwrap_or(0) * 1024;
        Ok(match self.stop {
            _ if written > limits.output_bytes => Ending::OutputLimit,
            Stop::Output => Ending::OutputLimit,
            _ if memory > limits.memory_bytes => Ending::MemoryLimit,
            Stop::Memory => Ending::MemoryLimit,
            Stop::Time => Ending::TimeLimit,
            Stop::Idle => Ending::Idle,
            Stop::Cancelled => return Err(Error::Interrupted),
            _ if self.died_for_lack_of_memory() => Ending::MemoryLimit,
            _ if self.cpu > limits.time => Ending::TimeLimit,
            _ if overflowed_a_short_stack(self, launch, memory) => {
                let (granted, wanted) = (launch.stack.granted.unwrap_or(0), launch.stack.wanted);
                return Err(Error::SystemLimit {
                    resource: "stack",
                    granted,
                    wanted,
                });
            }
            Stop::Exited(status) => Ending::Exited(status),
            Stop::Signalled(number) => {
                let name = signal_hook::low_level::signal_name(number);
                let name = name.map_or_else(|| format!("signal {number}"), str::to_owned);
                Ending::Signalled { number, name }
            }
        })
    }

    fn died_for_lack_of_memory(&self) -> bool {
        let from_rust =
            |line: &str| line.starts_with("memory allocation of ") && line.ends_with("failed");
        self.stop != Stop::Exited(0)
            && (OUT_OF_MEMORY
                .iter()
                .any(|words| self.stderr.contains(words))
                || self.stderr.lines().any(from_rust))
    }
}

/// Whether the program may have overflowed a stack that was smaller than promised.
fn overflowed_a_short_stack(report: &Report, launch: &Launch, memory: u64) -> bool {
    let Some(granted) = launch
        .stack
        .granted
        .filter(|&bytes| bytes < launch.stack.wanted)
    else {
        return false;
    };
    match report.stop {
        Stop::Exited(0) => false,
        Stop::Signalled(signal_hook::consts::SIGSEGV) => memory >= granted / 8 * 7,
        // These two make their own stacks, which the system's limit does not bound.
        _ if matches!(launch.runtime, Runtime::Jvm | Runtime::Go) => false,
        _ => tells_of_stack_overflow(&report.stderr),
    }
}
