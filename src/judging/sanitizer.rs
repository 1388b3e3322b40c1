//! Boils a sanitizer's report down to what happened, and on which line of the source.

use std::path::Path;

use gridjudge_checker::Place;

use super::{Attempt, Ruling, Verdict};
use crate::files;
use crate::report::excerpt;

/// What the runtime says when it dies before the program has begun.
const CANNOT_START: [&str; 3] = [
    "ReserveShadowMemoryRange failed",
    "Shadow memory range interleaves",
    "ASan runtime does not come first",
];

/// Replaces a crash's message, and its standard error, with the finding and the source line.
pub fn explain(attempt: &mut Attempt, source: Option<&Path>) {
    if let Some(line) = attempt
        .stderr
        .lines()
        .find(|line| CANNOT_START.iter().any(|sign| line.contains(sign)))
    {
        let message = format!(
            "the sanitizers cannot start here: {}",
            excerpt::one_line(line)
        );
        return attempt.ruling = Ruling::new(Verdict::Fault, message);
    }
    let Some((source, finding)) = source.zip(finding(&attempt.stderr)) else {
        return;
    };
    let file_name = source.file_name().unwrap_or_default().to_string_lossy();
    let Some(place) = first_place_in(&attempt.stderr, &file_name) else {
        return attempt.ruling.message = finding;
    };
    attempt.ruling.message = format!("{}:{}: {finding}", files::name_of(source), place.line);
    if let Ok(text) = files::read_clean(source, crate::units::MB) {
        attempt.source_excerpt = Some(excerpt::around(&text[..], place, 2));
    }
    // What follows the first stack trace is about shadow memory.
    attempt.stderr = excerpt::head(attempt.stderr.split("\n\n").next().unwrap_or_default(), 6);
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
