//! Judging by comparison with an answer file, for problems that have one right answer.

use std::io::{self, BufRead};

use crate::layout::Gap;
use crate::rejection::Checked;
use crate::scanner::{SHORT_TOKEN, Scanner};
use crate::text::quote;
use crate::{Failure, Judgement, Place, Rejection, Rule};

/// How an output is held against an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Comparison {
    /// The same tokens, whatever the white space.
    Tokens,
    /// The same bytes.
    Exact,
    /// The same tokens, whatever the case of ASCII letters.
    CaseBlind,
    /// The same tokens, but numbers may differ by this absolute or relative error.
    Float(f64),
}

impl Comparison {
    /// Finds the first difference. Memory follows the answer's longest token.
    pub fn check(self, answer: &[u8], output: &mut dyn BufRead) -> Result<Judgement, Failure> {
        if self == Comparison::Exact {
            let rejection = first_unequal_byte(answer, output).map_err(Failure::ReadOutput)?;
            return Ok(Judgement {
                rejection: rejection.map(|boxed| *boxed),
                warning: None,
            });
        }
        let mut output = Scanner::new(output);
        let rejection = self.match_tokens(answer, &mut output).err();
        output.take_error().map_err(Failure::ReadOutput)?;
        let mut judgement = Judgement::new(rejection, &output);
        if judgement.rejection.is_none() {
            judgement.warning = output.quirks.warning_beyond(&quirks_of(answer));
        }
        Ok(judgement)
    }

    fn match_tokens(self, answer: &[u8], output: &mut Scanner) -> Checked {
        let answer = answer.strip_prefix("\u{feff}".as_bytes()).unwrap_or(answer);
        for (gap, wanted) in tokens(answer) {
            // A number may be printed with far more digits than the answer has.
            let keep = wanted.len() + 10 * SHORT_TOKEN;
            let found = output.read(gap, keep);
            if found.len() == keep || !self.same(wanted, found) {
                return Err(self.difference(wanted, output));
            }
        }
        match output.read(Gap::Line, SHORT_TOKEN) {
            [] => Ok(()),
            _ => Err(output.reject(Rule::ExtraOutput, "the end of the output")),
        }
    }

    fn same(self, wanted: &[u8], found: &[u8]) -> bool {
        match (self, wanted == found) {
            (Comparison::CaseBlind, false) => wanted.eq_ignore_ascii_case(found),
            (Comparison::Float(error), false) => number(wanted)
                .zip(number(found))
                .is_some_and(|(a, b)| (a - b).abs() <= error * a.abs().max(1.0) + f64::EPSILON),
            (_, equal) => equal,
        }
    }

    fn difference(self, wanted: &[u8], output: &Scanner) -> Box<Rejection> {
        let found = output.token();
        // In a long token, the quotation must reach the difference.
        let common = wanted.iter().zip(found).take_while(|(a, b)| a == b).count();
        if common < 20 {
            let within = match self {
                Comparison::Float(error) if number(wanted).is_some() => {
                    format!(" within {error:e}")
                }
                _ => String::new(),
            };
            return output.reject(Rule::Mismatch, quote(wanted) + &within);
        }
        let tail = |token: &[u8]| format!("...{}", quote(&token[common - 8..]));
        let mut place = output.place();
        place.column += common as u64;
        Rejection::new(Rule::Mismatch, tail(wanted), tail(found), place)
    }
}

/// Each token of `text`, with what separates it from the one before.
fn tokens(text: &[u8]) -> impl Iterator<Item = (Gap, &[u8])> {
    text.split(|&byte| byte == b'\n').flat_map(|line| {
        let words = line.split(u8::is_ascii_whitespace);
        let gaps = std::iter::once(Gap::Line).chain(std::iter::repeat(Gap::Space));
        gaps.zip(words.filter(|word| !word.is_empty()))
    })
}

/// The answer's own quirks, which are no cause for a warning in an output.
fn quirks_of(answer: &[u8]) -> crate::layout::Quirks {
    let mut source = answer;
    let mut scanner = Scanner::new(&mut source);
    for (gap, token) in tokens(answer).chain([(Gap::Line, &[][..])]) {
        scanner.read(gap, token.len());
    }
    scanner.quirks
}

fn number(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}

fn first_unequal_byte(
    mut answer: &[u8],
    output: &mut dyn BufRead,
) -> io::Result<Option<Box<Rejection>>> {
    let mut place = Place::START;
    loop {
        let chunk = output.fill_buf()?;
        let common = chunk.iter().zip(answer).take_while(|(a, b)| a == b).count();
        chunk[..common].iter().for_each(|&byte| place.advance(byte));
        answer = &answer[common..];
        if common == chunk.len() && common > 0 {
            output.consume(common);
            continue;
        }
        let rule = match (answer, &chunk[common..]) {
            ([], []) => return Ok(None),
            ([], _) => Rule::ExtraOutput,
            (_, []) => Rule::EarlyEnd,
            _ => Rule::Mismatch,
        };
        let show = |rest: &[u8]| match rest.split_inclusive(|&byte| byte == b'\n').next() {
            Some(line) => quote(line),
            None => "the end of the output".into(),
        };
        let (expected, found) = (show(answer), show(&chunk[common..]));
        return Ok(Some(Rejection::new(rule, expected, found, place)));
    }
}
