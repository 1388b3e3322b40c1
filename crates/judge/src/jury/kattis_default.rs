//! Kattis's default output validator.

use anyhow::{Context, Result, bail, ensure};
use gridjudge_checker::{Comparison, Spacing, TokenRules, Tolerance};
use gridjudge_spec::text::quote;

use crate::captured::Captured;
use crate::ruling::{Ruling, Verdict};
use crate::test::Text;

/// The comparison that its flags ask for.
pub fn comparison(flags: &[String]) -> Result<Comparison> {
    let mut rules = TokenRules {
        any_case: true,
        ..TokenRules::default()
    };
    let mut absolute = None;
    let mut relative = None;
    let mut words = flags.iter();
    while let Some(word) = words.next() {
        let mut tolerance = || {
            let value = words.next().and_then(|it| it.parse::<f64>().ok());
            let value = value.filter(|it| it.is_finite());
            let value = value.with_context(|| format!("{word} needs a number"))?;
            ensure!(value >= 0.0, "{word} is negative");
            Ok(Some(value))
        };
        match word.as_str() {
            "case_sensitive" => rules.any_case = false,
            "space_change_sensitive" => rules.spacing = Spacing::Exact,
            "float_absolute_tolerance" => absolute = tolerance()?,
            "float_relative_tolerance" => relative = tolerance()?,
            "float_tolerance" => {
                absolute = tolerance()?;
                relative = absolute;
            }
            _ => bail!(
                "the default validator has no flag {}",
                quote(word.as_bytes())
            ),
        }
    }
    if absolute.is_some() || relative.is_some() {
        rules.tolerance = Some(Tolerance::OnDoubles {
            absolute: absolute.unwrap_or(0.0),
            relative: relative.unwrap_or(0.0),
        });
    }
    Ok(Comparison::AsJudge(rules))
}

pub fn rule(flags: &[String], answer: &Text, output: &Captured) -> Result<Ruling> {
    let judgement = comparison(flags)?.check_streams(&mut answer.reader(), &mut output.reader())?;
    let mut ruling = Ruling::from(judgement);
    // Kattis has no verdict for a malformed output.
    if ruling.verdict == Verdict::Malformed {
        ruling.verdict = Verdict::WrongAnswer;
    }
    Ok(ruling)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(flags: &str, answer: &str, output: &str) -> bool {
        let flags = Vec::from_iter(flags.split_whitespace().map(str::to_owned));
        let mut output = std::io::BufReader::with_capacity(3, output.as_bytes());
        let judgement = comparison(&flags)
            .unwrap()
            .check(answer.as_bytes(), &mut output);
        judgement.unwrap().rejection.is_none()
    }

    #[test]
    fn each_flag_has_its_meaning() {
        for (flags, answer, right, wrong) in [
            ("", "Yes 1\n", "\x0byes\n\n1", "yes 1 1"),
            ("", "1 2", "1 2\n", "1"),
            ("", "1.0", "1.0", "1"),
            ("", "1", "1", "\u{feff}1"),
            ("space_change_sensitive", "a\n\n", "a\n\n", "a\n\r\n"),
            ("case_sensitive", "Yes", "Yes ", "yes"),
            ("space_change_sensitive", "a b\n", "A b\n", "a b"),
            ("space_change_sensitive", "a", "a", " a"),
            (
                "float_absolute_tolerance 0.5",
                "100 x",
                "1.005e2 X",
                "101 x",
            ),
            (
                "float_relative_tolerance 0.1",
                "100 0",
                "109 -0",
                "100 0.01",
            ),
            ("float_tolerance 0.1", "100 0", "109 .05", "nan 0"),
            ("float_tolerance 1", "inf", "INF", "infinity"),
        ] {
            assert!(
                accepts(flags, answer, right) && !accepts(flags, answer, wrong),
                "{flags} {answer:?}"
            );
        }
    }

    #[test]
    fn a_token_may_be_very_long() {
        for length in [400, 4096, 10_000] {
            let (token, gap) = ("7".repeat(length), " ".repeat(length));
            assert!(accepts(
                "",
                &format!("{token} 1"),
                &format!("{token}{gap}1")
            ));
            assert!(!accepts("", &format!("{token} 1"), &format!("{token}1")));
            assert!(!accepts(
                "float_tolerance 2",
                &format!("{token}1"),
                &format!("{token}2")
            ));
            assert!(!accepts("", &token, &format!("{token} 1")));
        }
    }
}
