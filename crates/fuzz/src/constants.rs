//! The numbers that a source file holds, in any language.

use gridjudge_judge::units::MB;
use gridjudge_judge::{Submission, files};
use itertools::Itertools;

/// Smaller ones come by chance.
const LEAST: i64 = 4;
const MAX_CONSTANTS: usize = 500;
const MAX_SOURCE_BYTES: u64 = 4 * MB;

/// Empty unless the submission is a source file.
pub fn constants_of(submission: &Submission) -> Vec<i64> {
    if let Some(path) = submission.path()
        && path.is_file()
        && submission.language().is_some()
        && let Ok(source) = files::read_clean(path, MAX_SOURCE_BYTES)
    {
        return constants_in(&String::from_utf8_lossy(&source));
    }
    Vec::new()
}

/// Rising. `1e9 + 7`, `10**9 + 7` and `1 << 20` count as what they come to, and as their parts.
pub fn constants_in(source: &str) -> Vec<i64> {
    let mut found = Vec::new();
    // The value so far of the expression that is being read, and the operator after it.
    let mut left = None;
    let mut operator = String::new();
    for token in tokens(source) {
        if let Some(number) = literal(&token) {
            let result = left.and_then(|left| apply(left, &operator, number));
            found.push(number);
            found.extend(result);
            left = result.or(Some(number));
            operator.clear();
        } else if operator.is_empty() {
            operator = token;
        } else {
            left = None;
        }
    }
    found.retain(|&number| number >= LEAST);
    let different = found.into_iter().unique();
    different.take(MAX_CONSTANTS).sorted().collect()
}

/// Words and runs of punctuation. Parentheses count as spaces.
fn tokens(source: &str) -> Vec<String> {
    let is_space = |c: char| c.is_whitespace() || "()".contains(c);
    let is_in_word = |c: &char| c.is_ascii_alphanumeric() || "_'.".contains(*c);
    let mut tokens = Vec::new();
    for piece in source.split(is_space) {
        for (_, token) in &piece.chars().chunk_by(is_in_word) {
            tokens.push(token.collect());
        }
    }
    tokens
}

fn apply(left: i64, operator: &str, right: i64) -> Option<i64> {
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "**" => left.checked_pow(right.try_into().ok()?),
        "<<" => left.checked_mul(2i64.checked_pow(right.try_into().ok()?)?),
        _ => None,
    }
}

fn literal(word: &str) -> Option<i64> {
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let word = word.replace(['_', '\''], "").to_lowercase();
    // Suffixes such as ULL, i64 and n.
    let digits = word.split(['u', 'l', 'i', 'n']).next()?;
    if let Some(hex) = digits.strip_prefix("0x") {
        return i64::from_str_radix(hex, 16).ok();
    }
    if let Ok(integer) = digits.parse() {
        return Some(integer);
    }
    let real: f64 = digits.parse().ok()?;
    (real < 9e18).then_some(real as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_are_found_however_they_are_written() {
        let source = "M = 10**9 + 7; const long long A = 998'244'353LL, x86 = 0x3f, B = (1 << 20); f(2e5+5, 30_000i64, n - 4, 2)";
        let expected = [
            4,
            5,
            7,
            9,
            10,
            20,
            63,
            30_000,
            200_000,
            200_005,
            1 << 20,
            998_244_353,
            1_000_000_000,
            1_000_000_007,
        ];
        assert_eq!(constants_in(source), expected);
    }
}
