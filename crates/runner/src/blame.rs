//! Turns what a back end saw into an ending, unless the fault lies with the machine.

use crate::launch::Launch;
use crate::outcome::tells_of_stack_overflow;
use crate::program::Runtime;
use crate::report::{RunReport, Stop};
use crate::{Ending, Error, Outcome, Output, Warmth, exception};

/// The last words of a runtime that was refused memory.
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

/// The last words of a runtime that was refused a thread, and so its stack.
const OUT_OF_THREADS: &[&str] = &[
    "unable to create native thread",
    "can't start new thread",
    "failed to spawn thread",
    "failed to create new OS thread",
    "pthread_create failed",
    "Resource temporarily unavailable",
];

/// The last words of a loader or a runtime that never reached the program.
const CANNOT_START: &[&str] = &[
    ": error while loading shared libraries: ",
    "' not found (required by ",
    ": Library not loaded: ",
    "Error occurred during initialization of ",
    "Could not create the Java Virtual Machine",
    "There is insufficient memory for the Java Runtime Environment",
    "Error: Could not find or load main class",
    "java.lang.UnsupportedClassVersionError",
    "Fatal Python error: init_",
    "Fatal Python error: Failed to import",
    "Failed to reserve virtual memory for CodeRange",
    "fatal error: failed to reserve page summary memory",
    "ReserveShadowMemoryRange failed",
    "Shadow memory range interleaves",
    "ASan runtime does not come first",
];

pub(crate) fn conclude(
    report: RunReport,
    launch: &Launch,
    stdout: Output,
) -> Result<Outcome, Error> {
    if let Some(fault) = fault_of_the_machine(&report, launch, &stdout) {
        return Err(fault);
    }
    Ok(Outcome {
        ending: ending(&report, launch, stdout.len())?,
        cpu: report.cpu,
        wall: report.wall,
        memory_kb: report.memory_kb,
        stdout,
        stderr: report.stderr,
        stderr_bytes: report.stderr_bytes,
        warmth: Warmth::Fresh,
    })
}

/// Limits are sampled, so a program that ended by itself may still have broken one.
fn ending(report: &RunReport, launch: &Launch, written: u64) -> Result<Ending, Error> {
    let limits = launch.limits;
    Ok(match report.stop {
        _ if written > limits.output_bytes => Ending::OutputLimit,
        Stop::Output => Ending::OutputLimit,
        _ if resident_bytes(report) > limits.memory_bytes => Ending::MemoryLimit,
        Stop::Memory => Ending::MemoryLimit,
        Stop::Time => Ending::TimeLimit,
        Stop::Idle => Ending::Idle,
        Stop::Cancelled => return Err(Error::Interrupted),
        _ if died_for_lack_of_memory(report) => Ending::MemoryLimit,
        _ if report.cpu > limits.time => Ending::TimeLimit,
        Stop::Exited(status) if cfg!(windows) && exception::is_abort(status, &report.stderr) => {
            Ending::of_signal(signal_hook::consts::SIGABRT)
        }
        Stop::Exited(status) => Ending::Exited(status),
        Stop::Signalled(number) => Ending::of_signal(number),
    })
}

fn fault_of_the_machine(report: &RunReport, launch: &Launch, stdout: &Output) -> Option<Error> {
    let (limits, system_limits) = (launch.limits, launch.system_limits);
    let hit = |resource, granted, wanted| {
        Some(Error::SystemLimit {
            resource,
            granted,
            wanted,
        })
    };
    // Java and Python ignore SIGXFSZ, and Java goes on to exit as if all were well.
    if let Some(granted) = system_limits.file_size
        && granted <= limits.output_bytes
        && (report.stop == Stop::Output || stdout.len() >= granted)
    {
        return hit("file size", granted, limits.output_bytes);
    }
    let died = matches!(report.stop, Stop::Exited(_) | Stop::Signalled(_))
        && report.stop != Stop::Exited(0);
    if !died || resident_bytes(report) > limits.memory_bytes || report.cpu > limits.time {
        return None;
    }
    if let Some(complaint) = complaint_at_start(report, launch, stdout) {
        let runtime = launch.executable.file_name().unwrap_or_default();
        let runtime = runtime.display().to_string();
        return Some(Error::CannotStart { runtime, complaint });
    }
    // The kernel kills by its count of clock ticks, which on a busy machine runs well ahead of the
    // time that it reports.
    let was_killed = report.stop == Stop::KILLED;
    let share_of_cpu_limit = if was_killed { 0.5 } else { 0.9 };
    if let Some(granted) = system_limits.cpu
        && granted <= limits.time
        && report.cpu >= granted.mul_f64(share_of_cpu_limit)
    {
        return Some(Error::Usage(format!(
            "the program ran into this system's limit of {} s of CPU time; raise `ulimit -t`",
            granted.as_secs()
        )));
    }
    let wanted = address_space_needed(launch);
    if let Some(granted) = system_limits.address_space
        && granted < wanted
        && (died_for_lack_of_memory(report)
            || says(&report.stderr, OUT_OF_THREADS)
            // In C, the null pointer of a refused `malloc`.
            || crashed(report) && granted < limits.memory_bytes)
    {
        return hit("address space", granted, wanted);
    }
    let granted = launch.stack.granted?;
    let overflowed = match launch.runtime {
        // These two make their own stacks, which the system's limit does not bound.
        Runtime::Jvm | Runtime::Go => false,
        _ if report.stop == Stop::Signalled(exception::STACK_OVERFLOW) => true,
        _ if crashed(report) => resident_bytes(report) >= granted / 8 * 7,
        _ => tells_of_stack_overflow(&report.stderr),
    };
    if overflowed && granted < launch.stack.wanted {
        hit("stack", granted, launch.stack.wanted)
    } else {
        None
    }
}

fn complaint_at_start(report: &RunReport, launch: &Launch, stdout: &Output) -> Option<String> {
    if let Stop::Signalled(code) = report.stop
        && let Some(complaint) = exception::complaint_at_start(code)
    {
        return Some(complaint.to_owned());
    }
    // The JVM complains on standard output.
    let printed = match launch.runtime {
        Runtime::Jvm => stdout.head(4 << 10).unwrap_or_default(),
        _ => String::new(),
    };
    let lines = printed.lines().chain(report.stderr.lines());
    let from_complaint = lines.skip_while(|line| !says(line, CANNOT_START));
    let complaint = from_complaint.take(3).collect::<Vec<_>>().join("\n");
    (!complaint.is_empty()).then_some(complaint)
}

/// Roughly what a program within its memory limit may reserve.
fn address_space_needed(launch: &Launch) -> u64 {
    let runtime = match launch.runtime {
        Runtime::Plain => 0,
        _ => 4 << 30,
    };
    (launch.limits.memory_bytes).saturating_add(launch.stack.wanted + runtime)
}

fn died_for_lack_of_memory(report: &RunReport) -> bool {
    let from_rust =
        |line: &str| line.starts_with("memory allocation of ") && line.ends_with("failed");
    report.stop != Stop::Exited(0)
        && (says(&report.stderr, OUT_OF_MEMORY) || report.stderr.lines().any(from_rust))
}

fn crashed(report: &RunReport) -> bool {
    report.stop == Stop::Signalled(signal_hook::consts::SIGSEGV)
}

fn resident_bytes(report: &RunReport) -> u64 {
    report.memory_kb.unwrap_or(0) * 1024
}

fn says(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}
