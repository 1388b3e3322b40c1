//! Quantities as people write and read them.

use std::time::Duration;

use itertools::Itertools;

pub const MB: u64 = 1 << 20;
const MAX_SECONDS: f64 = 1e6;
pub const MAX_MEGABYTES: u64 = 1 << 20;

/// `2`, `1.5s`, `500ms` or `3m`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let units = [
        ("ms", 1e-3),
        ("s", 1.0),
        ("m", 60.0),
        ("h", 3600.0),
        ("", 1.0),
    ];
    let seconds = scaled(text, &units).filter(|seconds| (1e-3..=MAX_SECONDS).contains(seconds));
    let expected = "expected a time from 1ms to 1000000s, such as 2, 1.5s or 500ms";
    seconds.map(Duration::from_secs_f64).ok_or(expected.into())
}

/// `256`, `256MB`, `64KB` or `1GB`, in bytes.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_lowercase();
    let text = text.trim_end_matches("ib");
    let text = text
        .strip_suffix('b')
        .filter(|rest| rest.ends_with(['k', 'm', 'g']))
        .unwrap_or(text);
    let units = [("k", 1.0 / 1024.0), ("m", 1.0), ("g", 1024.0), ("", 1.0)];
    let allowed = 1.0 / 1024.0..=MAX_MEGABYTES as f64;
    let megabytes = scaled(text, &units).filter(|megabytes| allowed.contains(megabytes));
    let expected = "expected a size from 1KB to 1024GB, such as 256 (megabytes) or 1GB";
    megabytes
        .map(|mb| (mb * MB as f64) as u64)
        .ok_or(expected.into())
}

fn scaled(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let in_unit = |(unit, factor): &(&str, f64)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * factor)
    };
    units.iter().find_map(in_unit)
}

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
    fn times_and_sizes_parse_as_people_write_them() {
        for (text, ms) in [("2", 2000), ("1.5s", 1500), ("500ms", 500), ("2m", 120_000)] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(ms)));
        }
        for (text, kb) in [("2", 2048), ("2MB", 2048), ("64k", 64), ("1GiB", 1 << 20)] {
            assert_eq!(parse_size(text), Ok(kb * 1024));
        }
        for text in ["", "0", "-1", "nan", "inf", "1e99", "soon", "5b"] {
            assert!(
                parse_duration(text).is_err() && parse_size(text).is_err(),
                "{text}"
            );
        }
    }

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!(
            [0, 999, 1000, 9_633_750].map(grouped),
            ["0", "999", "1,000", "9,633,750"]
        );
    }
}
