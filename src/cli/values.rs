//! How the values of flags are read.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{
    BoolValueParser, PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser,
};
use fundu::{DurationParser, TimeUnit};
use gridjudge_checker::{Cell, PROBLEMS};
use gridjudge_fuzz::Shard;
use gridjudge_judge::Build;
use gridjudge_judge::files::Overwrite;
use gridjudge_judge::units::{MAX_MEGABYTES, MB};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

/// The order of the quadrants in the bundled tromino solution.
#[derive(Clone, Copy)]
pub enum Numbering {
    Clockwise,
    Textbook,
}

/// Takes any name, and offers the bundled ids to shell completion.
#[derive(Clone)]
pub struct ProblemName;

impl TypedValueParser for ProblemName {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        Ok(value.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(PROBLEMS.iter().map(|p| p.info().id.into())))
    }
}

/// One of the words that the setting of the same name takes.
pub fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words)
        .try_map(|word| T::deserialize(IntoDeserializer::<value::Error>::into_deserializer(word)))
}

/// `--force`
pub fn overwrite() -> impl TypedValueParser<Value = Overwrite> {
    flag(Overwrite::Any, Overwrite::OurOwn)
}

/// `--sanitize`
pub fn build() -> impl TypedValueParser<Value = Build> {
    let builds = [Build::Normal, Build::Sanitized, Build::SecondSanitized];
    RangedU64ValueParser::<usize>::new()
        .range(0..=2)
        .map(move |number| builds[number])
}

/// `--textbook`
pub fn numbering() -> impl TypedValueParser<Value = Numbering> {
    flag(Numbering::Textbook, Numbering::Clockwise)
}

fn flag<T: Copy + Send + Sync + 'static>(given: T, absent: T) -> impl TypedValueParser<Value = T> {
    BoolValueParser::new().map(move |is_given| if is_given { given } else { absent })
}

pub fn positive() -> RangedU64ValueParser {
    RangedU64ValueParser::new().range(1..=i64::MAX as u64)
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    use TimeUnit::*;
    let mut parser = DurationParser::with_time_units(&[MilliSecond, Second, Minute, Hour]);
    let time = parser.allow_time_unit_delimiter(true).parse(text.trim());
    time.ok()
        .and_then(|time| time.try_into().ok())
        .filter(|time| (Duration::from_millis(1)..=Duration::from_secs(1_000_000)).contains(time))
        .ok_or("expected a time from 1ms to 1000000s, such as 2, 1.5s or 500ms")
}

/// In bytes.
pub fn size(text: &str) -> Result<u64, &'static str> {
    let parser = parse_size::Config::new()
        .with_binary()
        .with_default_factor(MB);
    // The parser wants a digit first, which `.5` and `+2` lack.
    let bytes = parser
        .parse_size(format!("0{}", text.trim().trim_start_matches('+')))
        .ok();
    bytes
        .filter(|bytes| (1024..=MAX_MEGABYTES * MB).contains(bytes))
        .ok_or("expected a size from 1KB to 1024GB, such as 256 (megabytes) or 1GB")
}

pub fn shard(text: &str) -> Result<Shard, &'static str> {
    let parts = text.split_once('/');
    let shard = parts.and_then(|(part, of)| part.parse().ok().zip(of.parse().ok()));
    let valid = shard.filter(|&(part, of)| 1 <= part && part <= of && of <= 100_000);
    let (part, count) = valid.ok_or("expected I/N with I from 1 to N, such as 2/8")?;
    Ok(Shard { part, count })
}

pub fn cell(text: &str) -> Result<Cell, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|&n| n > 0);
    let cell = text
        .split_once(',')
        .and_then(|(row, col)| number(row).zip(number(col)));
    let cell = cell.map(|(row, col)| Cell { row, col });
    cell.ok_or("expected a row and a column from 1, such as 40,12")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_counts_seconds_unless_it_names_a_unit() {
        let typed = ["2", "1.5s", "500ms", "2m", "1h", ".5", "1e-2", "3 s", "+2"];
        let milliseconds = [2000, 1500, 500, 120_000, 3_600_000, 500, 10, 3000, 2000];
        assert_eq!(
            typed.map(duration),
            milliseconds.map(|ms| Ok(Duration::from_millis(ms)))
        );
        for bad in ["", "s", "0", "-1", "inf", "nan", "1e99", "2x", "1,5"] {
            assert!(duration(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_size_counts_megabytes_unless_it_names_a_unit() {
        let typed = [
            "256", "256MB", "256m", "64KB", "1gb", "1.5 GiB", ".5", "1e3", "+2",
        ];
        let kilobytes = [
            256 << 10,
            256 << 10,
            256 << 10,
            64,
            1 << 20,
            3 << 19,
            512,
            1000 << 10,
            2048,
        ];
        assert_eq!(typed.map(size), kilobytes.map(|kb: u64| Ok(kb << 10)));
        for bad in ["", "MB", "0", "-1", "inf", "1e99", "2x", "256b", "2000GB"] {
            assert!(size(bad).is_err(), "{bad}");
        }
    }
}
