//! One token as the value of an item, and what it should have been if it is none.

use itertools::Itertools;

use crate::description::model::{Domain, Item, ValueFormat, ValueRange, from_float};
use crate::description::walk::spelled;
use crate::scanner::parse_integer;
use crate::text::quote;

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

#[inline]
pub fn value_of(format: &ValueFormat, token: &[u8]) -> Option<i64> {
    match format {
        // Compared as text, since a number past 64 bits comes back as the nearest within.
        ValueFormat::Integer => parse_integer(token)
            .filter(|value| token.len() < 19 || value.to_string().as_bytes() == token),
        ValueFormat::Named(names) => match names.iter().find(|name| name.1.as_bytes() == token) {
            Some(name) => Some(name.0),
            None => value_of(&ValueFormat::Integer, token)
                .filter(|value| names.iter().all(|name| name.0 != *value)),
        },
        ValueFormat::Word(words) => words
            .iter()
            .position(|word| word.as_bytes() == token)
            .map(|at| at as i64),
        ValueFormat::Letter(letters) => letters
            .iter()
            .position(|&letter| [letter] == token)
            .map(|at| at as i64),
        ValueFormat::Float => from_float(str::from_utf8(token).ok()?.parse().ok()?),
        &ValueFormat::Real {
            fewest_places,
            places,
        } => real(str::from_utf8(token).ok()?, fewest_places, places),
    }
}

/// The integer of up to 18 digits that `text` starts with, in one pass, and the white space after it.
#[inline]
pub fn leading_integer(text: &[u8]) -> Option<(i64, &[u8])> {
    let unsigned = text.strip_prefix(b"-").unwrap_or(text);
    let (mut magnitude, mut length) = (0, 0);
    for digit in unsigned
        .iter()
        .take(18)
        .take_while(|byte| byte.is_ascii_digit())
    {
        magnitude = magnitude * 10 + i64::from(digit - b'0');
        length += 1;
    }
    let (digits, after) = unsigned.split_at(length);
    let is_negative = unsigned.len() < text.len();
    let is_canonical = matches!(digits, [b'1'..=b'9', ..]) || digits == b"0" && !is_negative;
    let is_token = is_canonical && after.first()?.is_ascii_whitespace();
    is_token.then_some((if is_negative { -magnitude } else { magnitude }, after))
}

/// The value of a word, in whatever case it is written.
pub fn word_in_any_case(format: &ValueFormat, token: &[u8]) -> Option<i64> {
    let is_token = |word: &String| word.as_bytes().eq_ignore_ascii_case(token);
    match format {
        ValueFormat::Word(words) => words.iter().position(is_token).map(|at| at as i64),
        ValueFormat::Named(names) => names
            .iter()
            .find(|name| is_token(&name.1))
            .map(|name| name.0),
        _ => None,
    }
}

fn real(token: &str, fewest_places: u32, places: u32) -> Option<i64> {
    let magnitude = token.strip_prefix('-').unwrap_or(token);
    let (whole, fraction) = magnitude.split_once('.').unwrap_or((magnitude, ""));
    let is_well_formed = !magnitude.ends_with('.')
        && (fewest_places..=places).contains(&(fraction.len() as u32))
        && fraction.bytes().all(|byte| byte.is_ascii_digit());
    let whole = parse_integer(whole.as_bytes()).filter(|&whole| whole >= 0 && is_well_formed)?;
    let fraction = fraction.parse().unwrap_or(0) * 10i64.pow(places - fraction.len() as u32);
    let value = whole
        .checked_mul(10i64.pow(places))?
        .checked_add(fraction)?;
    if magnitude.len() < token.len() {
        (value > 0).then_some(-value)
    } else {
        Some(value)
    }
}

pub fn wanted(item: &Item, span: ValueRange) -> String {
    let range = || {
        format!(
            "a number from {} to {}",
            spelled(&item.format, span.low),
            spelled(&item.format, span.high)
        )
    };
    match (&item.format, &item.domain) {
        (ValueFormat::Word(words), _) => {
            let more = if words.len() > 8 {
                " or another word"
            } else {
                ""
            };
            words
                .iter()
                .take(8)
                .map(|word| quote(word.as_bytes()))
                .join(" or ")
                + more
        }
        (
            ValueFormat::Real {
                fewest_places,
                places,
            },
            _,
        ) => format!(
            "{} with {} decimals",
            range(),
            from_to(*fewest_places, *places)
        ),
        (ValueFormat::Named(names), _) => {
            let words = names.iter().map(|name| quote(name.1.as_bytes()));
            format!("one of its numbers, or {}", { words }.join(" or "))
        }
        (_, Domain::Member(..)) => "a member of its set".to_owned(),
        _ => range(),
    }
}

pub fn from_to<T: std::fmt::Display + PartialEq>(low: T, high: T) -> String {
    if low == high {
        low.to_string()
    } else {
        format!("{low} to {high}")
    }
}

/// An alphabet with its long stretches written as ranges, as in `a-z`.
pub fn abridged(letters: &[u8]) -> Vec<u8> {
    let stretches = letters
        .chunk_by(|a, b| a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    let written = stretches.map(|stretch| match *stretch {
        [first, _, _, _, .., last] => vec![first, b'-', last],
        _ => stretch.to_vec(),
    });
    written.concat()
}
