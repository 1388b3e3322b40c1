//! Boils a sanitizer's report down to what happened, and on which line of the source.

use std::path::Path;

use gridjudge_spec::Place;
use itertools::Itertools;

use super::traceback::first_place_in;
use crate::jury::Trace;
use crate::ruling::{Ruling, Verdict};
use crate::{excerpt, files};

/// The address sanitizer's last words in a program that has limited its own memory.
const NO_ROOM: [&str; 2] = ["ERROR: Failed to mmap", "Sanitizer failed to allocate"];
/// What checked iterators report when an element is touched that is not there.
const BAD_ACCESSES: [&str; 4] = [
    "to dereference",
    "to subscript",
    "empty container",
    "to erase",
];

/// The ruling on a crash, if a sanitizer reported it. `trace` gets the source line, and keeps only
/// the start of the report.
pub fn explain(trace: &mut Trace, source: &Path, width: usize) -> Option<Ruling> {
    let text = files::read_clean(source, crate::units::MB).unwrap_or_default();
    if cannot_run(&trace.stderr, &String::from_utf8_lossy(&text)) {
        let message = "the sanitizers cannot run a program that manages its memory in this way";
        return Some(Ruling::fault(message));
    }
    trace.may_be_harmless = may_be_harmless(&trace.stderr);
    let finding = broken_precondition(&trace.stderr)
        .or_else(|| misused_iterator(&trace.stderr))
        .or_else(|| uncaught_exception(&trace.stderr))
        .or_else(|| finding(&trace.stderr))
        .or_else(|| panic_message(&trace.stderr))?;
    let Some(place) = place(&trace.stderr, source) else {
        return Some(Ruling::new(Verdict::RuntimeError, finding));
    };
    trace.source_excerpt = Some(excerpt::around(&text[..], place, 2, width));
    if misused_iterator(&trace.stderr).is_some() {
        // The rest of that report is the library's own types.
        trace.stderr.clear();
    }
    // What follows the first stack trace is about shadow memory.
    trace.stderr = excerpt::head(trace.stderr.split("\n\n").next().unwrap_or_default(), 6);
    let message = format!("{}:{}: {finding}", files::name_of(source), place.line);
    Some(Ruling::new(Verdict::RuntimeError, message))
}

fn cannot_run(stderr: &str, source: &str) -> bool {
    let frees_own_block = stderr.contains("not malloc()-ed") && source.contains("operator new");
    frees_own_block || NO_ROOM.iter().any(|words| stderr.contains(words))
}

/// Rust's arithmetic wraps on the judge, as a hash needs it to. An iterator that is only moved
/// past its container, or a search in a list that is only partly sorted, often works too.
fn may_be_harmless(stderr: &str) -> bool {
    match misused_iterator(stderr) {
        Some(error) => !BAD_ACCESSES.iter().any(|words| error.contains(words)),
        None => panic_message(stderr).is_some_and(|it| it.ends_with(" with overflow")),
    }
}

/// The report of GCC's checked containers, which breaks its lines to fit a terminal.
fn misused_iterator(stderr: &str) -> Option<String> {
    let (_, report) = stderr.split_once("In function:\n")?;
    let (_, error) = report.split_once("\nError: ")?;
    let sentence = error.split(".\n").next()?;
    Some(excerpt::one_line(&sentence.split_whitespace().join(" ")))
}

/// What a program prints for debugging may name lines too, so only the report counts.
pub fn place(stderr: &str, source: &Path) -> Option<Place> {
    let marks = [
        ": Assertion ",
        "runtime error: ",
        "ERROR: AddressSanitizer",
        " panicked at ",
    ];
    let mark = marks.iter().filter_map(|mark| stderr.find(mark)).min()?;
    let start = stderr[..mark].rfind('\n').map_or(0, |end| end + 1);
    first_place_in(&stderr[start..], &source.file_name()?.to_string_lossy())
}

/// The standard library's assertion, or the program's own. Its line starts with a long signature.
fn broken_precondition(stderr: &str) -> Option<String> {
    let condition = stderr
        .lines()
        .find_map(|line| line.split_once(": Assertion "))?
        .1;
    Some(excerpt::one_line(&format!(
        "assertion {}",
        condition.trim_end_matches('.')
    )))
}

/// The sanitizer sees only the abort that follows.
fn uncaught_exception(stderr: &str) -> Option<String> {
    let (_, rest) = stderr.split_once("terminate called after throwing an instance of '")?;
    Some(excerpt::one_line(&format!(
        "uncaught {}",
        rest.split('\'').next()?
    )))
}

/// Rust's, which stands on the line below its place.
fn panic_message(stderr: &str) -> Option<String> {
    let mut lines = stderr
        .lines()
        .skip_while(|line| !line.contains(" panicked at "));
    lines.nth(1).map(excerpt::one_line)
}

fn finding(stderr: &str) -> Option<String> {
    let mut lines = stderr.lines();
    let text = lines.by_ref().find_map(|line| {
        let undefined = line
            .split_once("runtime error: ")
            .map(|parts| format!("undefined behaviour: {}", parts.1));
        let address = || {
            line.split_once("ERROR: AddressSanitizer: ")?
                .1
                .split(" on ")
                .next()
                .map(str::to_owned)
        };
        undefined.or_else(address)
    })?;
    let access = lines
        .next()
        .filter(|line| line.starts_with("READ") || line.starts_with("WRITE"));
    let access = access.and_then(|line| line.split(" at ").next());
    Some(excerpt::one_line(
        &access.map_or(text.clone(), |access| format!("{text}, {access}")),
    ))
}
