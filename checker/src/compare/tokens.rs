//! Comparison token by token.

use std::io::{self, BufRead, BufReader, Read};

use gridjudge_spec::scanner::{SHORT_TOKEN, Scanner};
use gridjudge_spec::text::{BOM, quote, without_cut_character};
use gridjudge_spec::whitespace::{Quirk, Separator};
use gridjudge_spec::{CheckError, Place};
use itertools::{Itertools, izip};

use super::bytes::common_length;
use super::numbers::{Number, Tolerance};
use crate::rejection::Checked;
use crate::{Judgement, Rejection, Rule};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenRules {
    pub any_case: bool,
    pub yes_no_in_any_case: bool,
    pub tolerance: Option<Tolerance>,
    pub spacing: Spacing,
}

/// What must be the same in the white space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    #[default]
    Any,
    /// Each token is on the line that the answer has it on.
    SameLines,
    Exact,
}

struct TokenStreams<'a, 'b> {
    rules: TokenRules,
    answer: Scanner<'a>,
    output: Scanner<'b>,
    /// About the first two unequal integers that the tolerance let pass.
    integer_warning: Option<String>,
}

/// Judges split at C's white space, which has the vertical tab. The scanner's has only the form feed.
struct VerticalTabsAsFormFeeds<'a>(&'a mut dyn BufRead);

impl Read for VerticalTabsAsFormFeeds<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        for byte in &mut buffer[..length] {
            *byte += u8::from(*byte == 0x0b);
        }
        Ok(length)
    }
}

pub fn compare_as_judge(
    rules: TokenRules,
    answer: &mut dyn BufRead,
    output: &mut dyn BufRead,
) -> Result<Judgement, CheckError> {
    let first_bytes = output.fill_buf().unwrap_or_default();
    let has_byte_order_mark = first_bytes.starts_with(BOM.as_bytes());
    let mut judgement = if rules.spacing == Spacing::Exact {
        compare(rules, answer, output)?
    } else {
        let mut answer = BufReader::new(VerticalTabsAsFormFeeds(answer));
        let mut output = BufReader::new(VerticalTabsAsFormFeeds(output));
        compare(rules, &mut answer, &mut output)?
    };
    if has_byte_order_mark {
        let found = Quirk::ByteOrderMark.name();
        let rejection = Rejection::new(Rule::Mismatch, "the first token", found, Place::START);
        judgement.rejection = Some(*rejection);
    }
    judgement.warning = None;
    Ok(judgement)
}

pub fn compare(
    rules: TokenRules,
    answer: &mut dyn BufRead,
    output: &mut dyn BufRead,
) -> Result<Judgement, CheckError> {
    let mut texts = TokenStreams {
        rules,
        answer: Scanner::new(answer).with_any_white_space(),
        output: Scanner::new(output),
        integer_warning: None,
    };
    let rejection = texts.match_all().err();
    texts.answer.take_error().map_err(CheckError::ReadAnswer)?;
    texts.output.take_error().map_err(CheckError::ReadOutput)?;
    let mut judgement = Judgement::new(rejection, &texts.output);
    if judgement.rejection.is_none() {
        let layout = texts.output.quirks.warning_beyond(&texts.answer.quirks);
        let warnings = texts.integer_warning.iter().chain(&layout).join("; ");
        judgement.warning = (!warnings.is_empty()).then_some(warnings);
    }
    Ok(judgement)
}

impl TokenStreams<'_, '_> {
    fn match_all(&mut self) -> Checked {
        loop {
            if self.rules.spacing == Spacing::Exact {
                self.match_white_space()?;
            }
            let before = self.answer.next_place();
            let length = self.answer.read(Separator::Either, usize::MAX).len();
            if length == 0 {
                return match self.output.read(Separator::Line, SHORT_TOKEN) {
                    [] => Ok(()),
                    _ => Err(Rejection::of_extra_token(&self.output)),
                };
            }
            let same_line = before != Place::START && before.line == self.answer.place().line;
            let gap = if same_line {
                Separator::Space
            } else {
                Separator::Line
            };
            // A number may be printed with far more digits than the answer has.
            let keep = length + 10 * SHORT_TOKEN;
            if self.output.read(gap, keep).len() == keep {
                return Err(self.difference());
            }
            if self.rules.spacing == Spacing::SameLines {
                self.match_lines()?;
            }
            if self.answer.token() == self.output.token() {
                self.skip_common_prefix();
            } else if !self.tolerates_difference() {
                return Err(self.difference());
            }
        }
    }

    fn match_white_space(&mut self) -> Checked {
        loop {
            let wanted = next_space(&mut self.answer);
            let found = next_space(&mut self.output);
            if wanted != found {
                let shown = |byte: Option<u8>| match byte {
                    Some(byte) => quote(&[byte]),
                    None => "no more white space".to_owned(),
                };
                let place = self.output.next_place();
                return Err(Rejection::new(
                    Rule::Mismatch,
                    shown(wanted),
                    shown(found),
                    place,
                ));
            }
            if wanted.is_none() {
                return Ok(());
            }
            self.answer.pass(1);
            self.output.pass(1);
        }
    }

    fn match_lines(&self) -> Checked {
        let line = self.answer.place().line;
        if self.output.place().line == line {
            return Ok(());
        }
        let expected = format!("{} on line {line}", quote(self.answer.token()));
        Err(Rejection::of_token(&self.output, Rule::Mismatch, expected))
    }

    fn skip_common_prefix(&mut self) {
        let length = common_canonical_prefix(self.answer.buffered(), self.output.buffered());
        if length > 0 {
            self.answer.pass(length);
            self.output.pass(length);
        }
    }

    fn tolerates_difference(&mut self) -> bool {
        let (wanted, found) = (self.answer.token(), self.output.token());
        let is_yes_or_no = || {
            [&b"yes"[..], b"no"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(wanted))
        };
        let is_case_free = self.rules.any_case || self.rules.yes_no_in_any_case && is_yes_or_no();
        if is_case_free && wanted.eq_ignore_ascii_case(found) {
            return true;
        }
        let Some(tolerance) = self.rules.tolerance else {
            return false;
        };
        let Some((answer, output)) = Number::parse(wanted).zip(Number::parse(found)) else {
            return false;
        };
        if self.integer_warning.is_none() && answer.is_another_integer_than(&output) {
            let (wanted, found, line) = (quote(wanted), quote(found), self.output.place().line);
            let stated = tolerance.stated_for(&answer);
            self.integer_warning = Some(format!(
                "the tolerance of {stated:e} lets unequal integers pass: \
                 expected {wanted}, found {found} (line {line})"
            ));
        }
        answer.admits(&output, tolerance)
    }

    fn difference(&self) -> Box<Rejection> {
        let (wanted, found) = (self.answer.token(), self.output.token());
        let common = if self.rules.any_case {
            common_length(&wanted.to_ascii_lowercase(), &found.to_ascii_lowercase())
        } else {
            common_length(wanted, found)
        };
        let boundary = |index| without_cut_character(&wanted[..index]).len();
        let common = boundary(common);
        if common < 20 {
            let tolerance = self.rules.tolerance.zip(Number::parse(wanted));
            let within = tolerance
                .map(|(tolerance, answer)| format!(" within {:e}", tolerance.stated_for(&answer)));
            let expected = quote(wanted) + &within.unwrap_or_default();
            return Rejection::of_token(&self.output, Rule::Mismatch, expected);
        }
        // In a long token, the quotation must reach the difference.
        let tail = |token: &[u8]| format!("...{}", quote(&token[boundary(common - 8)..]));
        let mut place = self.output.place();
        place.column += common as u64;
        Rejection::new(Rule::Mismatch, tail(wanted), tail(found), place)
    }
}

fn next_space(text: &mut Scanner) -> Option<u8> {
    // What looked like the start of a byte order mark has been read, as the start of a token.
    if text.next_place() == Place::START && !text.token().is_empty() {
        return None;
    }
    text.buffered()
        .first()
        .copied()
        .filter(u8::is_ascii_whitespace)
}

/// How many bytes both texts start with that are whole tokens, each after one space or newline.
/// Such a stretch holds no difference and no quirk, so it need not be split up.
fn common_canonical_prefix(answer: &[u8], output: &[u8]) -> usize {
    let plain = |(&byte, &other, &next): (&u8, &u8, &u8)| {
        let separates = ((byte == b' ') | (byte == b'\n')) & (next > b' ');
        (byte == other) & ((byte > b' ') | separates)
    };
    let next = answer.get(1..).unwrap_or_default();
    // Whole blocks are passed by a loop that vectorises.
    let [a, b, c] = [answer, output, next].map(|bytes| bytes.chunks_exact(32));
    let blocks = izip!(a, b, c)
        .take_while(|&(a, b, c)| izip!(a, b, c).fold(true, |all, bytes| all & plain(bytes)));
    let start = 32 * blocks.count();
    let rest = izip!(&answer[start..], &output[start..], &next[start..]);
    let end = start + rest.take_while(|&bytes| plain(bytes)).count();
    memchr::memrchr2(b' ', b'\n', &answer[..end]).unwrap_or(0)
}
