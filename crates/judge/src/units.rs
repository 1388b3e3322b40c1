//! Quantities as people read them.

use std::fmt::Display;
use std::time::Duration;

use itertools::Itertools;

pub const MB: u64 = 1 << 20;
pub const MAX_MEGABYTES: u64 = 1 << 20;

/// `1,234,567`
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    groups.map(String::from_utf8_lossy).join(",")
}

/// `1,234 cases`
pub fn counted(number: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(number),
        if number == 1 { "" } else { "s" }
    )
}

/// `a, b, c and 2 more`
pub fn first_few(mut names: impl Iterator<Item = impl Display>, most: usize) -> String {
    let first = names.by_ref().take(most).join(", ");
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// Milliseconds to one decimal place, as tables and JSON both give them.
pub fn milliseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e4).round() / 10.0
}

pub fn time(time: Duration) -> String {
    format!("{:.1} ms", milliseconds(time))
}

pub fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1e3)
}

/// To three decimal places at most.
pub fn score(score: f64) -> String {
    ((score * 1e3).round() / 1e3 + 0.0).to_string()
}

pub fn bytes(bytes: u64) -> String {
    match bytes {
        ..1024 => format!("{bytes} B"),
        1024..MB => format!("{:.1} KB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MB", bytes as f64 / MB as f64),
    }
}

pub fn memory(kilobytes: Option<u64>) -> String {
    kilobytes.map_or("-".into(), |kb| format!("{:.1} MB", kb as f64 / 1024.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!(
            [0, 999, 1000, 9_633_750].map(grouped),
            ["0", "999", "1,000", "9,633,750"]
        );
    }
}
