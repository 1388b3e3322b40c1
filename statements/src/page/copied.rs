//! Undoes what copying from a browser does to formulas: it doubles them, breaks lines inside
//! them, and flattens their subscripts and exponents.

use std::collections::BTreeSet;

use itertools::Itertools;
use regex::Captures;
use unicode_normalization::UnicodeNormalization;

use super::Paragraph;
use crate::pattern::regex;

/// The numbers, such as `105`, that may be powers with their exponent flattened.
#[derive(Default)]
pub struct Exponents {
    /// Those that were read as powers.
    pub raised: BTreeSet<String>,
    /// Those to be read as they stand.
    pub literal: BTreeSet<String>,
}

impl Exponents {
    /// The power that `digits` is likely to have been.
    pub fn power(digits: &str) -> Option<String> {
        let parts = regex!("^(?:(10)([2-9]|1[0-8])|(2)(1[5-9]|2[0-9]|3[0-2]|6[0-4]))$").captures(digits)?;
        Some(parts.iter().skip(1).flatten().map(|part| part.as_str()).join("^"))
    }

    fn restore(&mut self, text: &str) -> String {
        let restored = regex!(r"([⋅·×*] ?)?(_\{|[0-9][,.^ ])?\b(\d+)\b").replace_all(text, |found: &Captures| {
            let (factor, digits) = (found.get(1).map_or("", |sign| sign.as_str()), &found[3]);
            let lead = found.get(2).map_or("", |lead| lead.as_str());
            match Exponents::power(digits) {
                Some(power) if (lead.is_empty() || lead.ends_with(' ')) && !self.literal.contains(digits) => {
                    // Nobody writes 2×105 for 210, so that is not in doubt.
                    if factor.is_empty() {
                        self.raised.insert(digits.to_owned());
                    }
                    format!("{factor}{lead}{power}")
                }
                _ => found[0].to_owned(),
            }
        });
        restored.into_owned()
    }
}

/// Joins the lines that a browser breaks inside and after formulas.
pub fn mend_lines(text: &str) -> String {
    let text = regex!("[⁰¹²³⁴-⁹]+").replace_all(text, "^{$0}");
    let text = regex!("[₀-₉ᵢⱼₙₘ]+").replace_all(&text, "_{$0}");
    let text: String = text.nfkc().collect();
    // KaTeX puts each script on a line of its own, and a zero-width space below a subscript.
    let has_scripts = text.contains("\n\u{200b}\n") || regex!(r"[≤<][^\n]*10 \n\d+\n ").is_match(&text);
    let text = regex!(" \n([^\n]{1,12})\n\u{200b}\n ").replace_all(&text, "_{$1}");
    let text = regex!(" \n([^\n ]{1,8})\n ").replace_all(&text, if has_scripts { "^{$1}" } else { "$0" });
    let mut in_samples = false;
    let mut mended = String::new();
    for line in text.lines() {
        in_samples |= regex!("^(?:Examples?|Sample Input|入力例)").is_match(line);
        let continues = line.starts_with([' ', ')', ',', ';']) || line.starts_with(". ") || line.starts_with("-th");
        let is_open = has_scripts && mended.ends_with(' ');
        let is_bullet = line.trim_start().starts_with(['-', '*', '•']) && !line.starts_with("-th");
        if in_samples || !(is_open || continues && !is_bullet && !mended.ends_with(['.', ':', '\n'])) {
            mended.push('\n');
        }
        mended.push_str(line);
    }
    mended
}

pub fn restore_formulas(input: &mut [Paragraph], constraints: &mut [Paragraph], exponents: &mut Exponents) {
    let mut paragraphs = input.iter_mut().chain(constraints).collect_vec();
    let words = || paragraphs.iter().flat_map(|paragraph| paragraph.text.split(' '));
    if words().any(|word| word.contains('≤') && undoubled(word) != word) {
        for paragraph in &mut paragraphs {
            let text = regex!(r"(\d) (\d\d\d)").replace_all(&paragraph.text, "$1$2");
            paragraph.text = text.split(' ').map(undoubled).join(" ");
        }
    }
    let whole = paragraphs.iter().map(|paragraph| &paragraph.text).join("\n");
    let subscripted: BTreeSet<&str> = regex!(r"\b([A-Za-z])[01ij]\b").captures_iter(&whole).filter_map(|found| Some(found.get(1)?.as_str())).collect();
    for paragraph in paragraphs {
        if !whole.contains('_') {
            paragraph.text = with_subscripts(&paragraph.text, &subscripted);
        }
        if !whole.contains('^') {
            paragraph.text = exponents.restore(&paragraph.text);
        }
    }
}

/// `(1≤n1≤n),` becomes `(1≤n),`.
fn undoubled(word: &str) -> String {
    let start = word.len() - word.trim_start_matches(['(', '"']).len();
    let end = word.strip_suffix("-th").unwrap_or(word).trim_end_matches([')', ',', '.', ':', ';', '"']).len();
    // The formula's own brackets may be among those that were trimmed.
    let spans = (0..=start.min(2)).cartesian_product(end..=word.len().min(end + 2));
    let halved = spans.filter(|(start, end)| start < end).find_map(|(start, end)| {
        let (first, second) = word.get(start..end)?.split_at_checked((end - start) / 2)?;
        (first == second).then(|| format!("{}{first}{}", &word[..start], &word[end..]))
    });
    halved.unwrap_or_else(|| word.to_owned())
}

/// `a1,a2,…,an−1` becomes `a_{1},a_{2},…,a_{n−1}`.
fn with_subscripts(text: &str, subscripted: &BTreeSet<&str>) -> String {
    let is_prose = regex!("[a-z]{4}").is_match(text);
    let candidates = regex!(r"(\.\.\.[,<≤+]? ?)?\b([A-Za-z])((?:\d+|[A-Za-z])(?:,(?:\d|[A-Za-z])\b)?)\b([−+]1\b)?");
    let restored = candidates.replace_all(text, |found: &Captures| {
        let [dots, base, index, shift] = [1, 2, 3, 4].map(|group| found.get(group).map_or("", |part| part.as_str()));
        let is_word = regex!("^(?:a[nst]|b[ey]|do|i[fnst]|[hmw]e|no|o[fnr]|so|t[oh]|up|I[fnst]|A[nst])$").is_match(&format!("{base}{index}"));
        let is_subscript = index.starts_with(|c: char| c.is_ascii_digit())
            || subscripted.contains(base) && (!is_word || !dots.is_empty() || !is_prose);
        match is_subscript {
            true => format!("{dots}{base}_{{{index}{shift}}}"),
            false => found[0].to_owned(),
        }
    });
    restored.into_owned()
}
