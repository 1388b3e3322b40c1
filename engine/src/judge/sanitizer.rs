//! Boils a sanitizer's report down to what happened, and on which line of the source.

use std::path::Path;

use gridjudge_checker::Place;

use crate::jury::Trace;
use crate::ruling::{Ruling, Verdict};
use crate::{excerpt, files};

/// The ruling on a crash, if a sanitizer reported it. `trace` gets the source line, and keeps only
/// the start of the report.
pub fn explain(trace: &mut Trace, source: &Path, width: usize) -> Option<Ruling> {
    let finding = broken_precondition(&trace.stderr)
        .or_else(|| finding(&trace.stderr))
        .or_else(|| panic_message(&trace.stderr))?;
    let file_name = source.file_name().unwrap_or_default().to_string_lossy();
    let Some(place) = first_place_in(&trace.stderr, &file_name) else {
        return Some(Ruling::rejected(Verdict::RuntimeError, finding));
    };
    if let Ok(text) = files::read_clean(source, crate::units::MB) {
        trace.source_excerpt = Some(excerpt::around(&text[..], place, 2, width));
    }
    // What follows the first stack trace is about shadow memory.
    trace.stderr = excerpt::head(trace.stderr.split("\n\n").next().unwrap_or_default(), 6);
    let message = format!("{}:{}: {finding}", files::name_of(source), place.line);
    Some(Ruling::rejected(Verdict::RuntimeError, message))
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

fn first_place_in(stderr: &str, file_name: &str) -> Option<Place> {
    let needle = format!("{file_name}:");
    stderr.match_indices(&needle).find_map(|(at, _)| {
        let whole_name = !stderr[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let mut numbers = stderr[at + needle.len()..].split([':', ' ', '\n']);
        let line = numbers.next()?.parse().ok().filter(|_| whole_name)?;
        let column = numbers.next().and_then(|text| text.parse().ok());
        Some(Place {
            line,
            column: column.unwrap_or(0),
        })
    })
}
