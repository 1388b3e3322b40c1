//! Finds the solution's own line in the report of a runtime or a sanitizer.

use std::path::Path;

use gridjudge_runner::Language;
use gridjudge_spec::Place;

/// The innermost call in `source`. What a program prints for debugging often names lines too, so
/// only what follows the start of a report counts.
pub fn place(stderr: &str, source: &Path, language: Language) -> Option<Place> {
    let name = source.file_name()?.to_string_lossy();
    let after = |start: &str| stderr.split_once(start).map(|parts| parts.1);
    match language {
        Language::Python => {
            let report = after("Traceback (most recent call last)")?;
            let (_, rest) =
                report.rsplit_once(&format!("{}{name}\", line ", std::path::MAIN_SEPARATOR))?;
            let line = rest.split([',', '\n']).next()?.trim().parse().ok()?;
            Some(Place { line, column: 0 })
        }
        // These are compiled under another name. Java's own classes come with their module's.
        Language::Java | Language::Kotlin => {
            let mut frames = after("Exception in thread ")?.lines();
            let own = frames.find(|line| line.starts_with("\tat ") && !line.contains('/'))?;
            let (file, _) = own.rsplit_once('(')?.1.split_once(':')?;
            let is_a_neighbour = file != name && source.with_file_name(file).exists();
            first_place_in(own, file).filter(|_| !is_a_neighbour)
        }
        // Mono names no lines without debugging files.
        Language::CSharp => None,
        Language::Go => first_place_in(after("\ngoroutine ")?, "main.go"),
        Language::Rust => first_place_in(after(" panicked at ")?.lines().next()?, &name),
        Language::JavaScript => first_place_in(after("\n    at ")?, &name),
        Language::C | Language::Cpp => None,
    }
}

pub fn first_place_in(report: &str, file_name: &str) -> Option<Place> {
    let pattern = format!(r"(?:^|\W){}:(\d+)(?::(\d+))?", regex::escape(file_name));
    let found = regex::Regex::new(&pattern).ok()?.captures(report)?;
    let number = |group| found.get(group)?.as_str().parse().ok();
    let (line, column) = (number(1)?, number(2).unwrap_or(0));
    Some(Place { line, column })
}
