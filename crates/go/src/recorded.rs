//! The result that a record states (`RE`).

use crate::GoNote;
use crate::message::excerpt;

/// A record's own result.
#[derive(Clone, Debug, PartialEq)]
pub struct Recorded {
    /// As written, shortened and safe to print.
    pub text: String,
    /// Black minus White in points, also where the record speaks of stones. None after a
    /// resignation, a loss on time, or anything else that is not a count.
    pub margin: Option<f64>,
}

impl Recorded {
    pub(crate) fn parse(written: &str, komi: f64, notes: &mut Vec<GoNote>) -> Self {
        let text = excerpt(written);
        let lower = written.trim().to_lowercase();
        if ["0", "draw", "jigo", "持碁", "和棋"].contains(&lower.as_str()) {
            return Self {
                text,
                margin: Some(0.0),
            };
        }
        let margin = winner(&lower).and_then(|(sign, rest)| {
            let (number, said_in_stones) = amount(rest)?;
            if number == 0.0 {
                notes.push(GoNote::ResultNotCounted(text.clone()));
                return None;
            }
            // Quarters cannot be points unless komi has them. Fox cuts 0.25 and 0.75 to one decimal.
            let hundredths = (number.fract() * 100.0).round() as u32;
            let quarters = komi % 0.5 == 0.0 && matches!(hundredths, 20 | 25 | 30 | 70 | 75 | 80);
            if !said_in_stones && !quarters {
                return Some(sign * number);
            }
            let points = (number * 4.0).round() / 2.0;
            notes.push(GoNote::ResultInStones {
                written: text.clone(),
                points,
            });
            Some(sign * points)
        });
        Self { text, margin }
    }

    /// Whether the game ended by resignation, time or forfeit (`B+R`, `W+T`, `B+F`), or is `Void`.
    pub(crate) fn ended_early(&self) -> bool {
        let how = self.text.split_once('+').map(|(_, how)| how.trim());
        self.text.eq_ignore_ascii_case("void")
            || how.is_some_and(|how| how.starts_with(['R', 'r', 'T', 't', 'F', 'f']))
    }
}

/// 1 for Black or -1 for White, and the text after the winner's name if it may hold a count.
fn winner(result: &str) -> Option<(f64, &str)> {
    let names = [("black", 1.0), ("white", -1.0), ("b", 1.0), ("w", -1.0)];
    for (name, sign) in names {
        if let Some(rest) = result.strip_prefix(name) {
            let fillers = ["+", "wins", "won", "by"];
            let rest = fillers
                .iter()
                .fold(rest, |rest, word| rest.trim().trim_start_matches(word));
            return rest
                .trim()
                .starts_with(|c: char| c.is_ascii_digit() || c == '.')
                .then_some((sign, rest));
        }
    }
    let rest = &result[result.find(['黒', '黑', '白', '흑', '백'])?..];
    let sign = if rest.starts_with(['白', '백']) {
        -1.0
    } else {
        1.0
    };
    rest.contains(['目', '子', '집']).then_some((sign, rest))
}

/// The first amount in a text, such as `6,5`, `6目半` or `1又3/4子`, and whether it is in stones.
pub(crate) fn amount(text: &str) -> Option<(f64, bool)> {
    let text = text.replace(',', ".");
    let mut numbers = text
        .split(|c: char| !c.is_ascii_digit() && c != '.' && c != '/')
        .map(|word| word.trim_end_matches('.'))
        .filter(|word| !word.is_empty());
    let fraction = |word: &str| {
        let (above, below) = word.split_once('/')?;
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
    };
    let half = text.contains(['半', '반', '½']).then_some(0.5);
    let number = match numbers.next() {
        None => half?,
        Some(word) if word.contains('/') => fraction(word)?,
        Some(word) => {
            word.parse::<f64>().ok()? + numbers.next().and_then(fraction).or(half).unwrap_or(0.0)
        }
    };
    number
        .is_finite()
        .then_some((number, text.contains('子') || text.contains("stone")))
}
