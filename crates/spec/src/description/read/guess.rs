//! The values to try for what an input hides: first those that its numbers suggest, then all.

use itertools::{Itertools, chain};

use super::token::tokens;
use crate::description::model::{ValueRange, divisors, gcd};
use crate::description::walk::{Odometer, Wheel};
use crate::scanner::parse_integer;

/// How many of the numbers ahead are looked at, and within how many bytes.
const NUMBERS: usize = 4;
const WINDOW: usize = 1 << 12;
const MAX_DIVISORS: usize = 128;

/// The hidden values of one round.
#[derive(Default)]
pub struct Guesses {
    likely: Vec<i64>,
    /// Over positions among the guesses.
    odometer: Odometer,
    were_asked: bool,
    /// Whether the likely values have all failed, so that every value is tried.
    is_thorough: bool,
}

impl Guesses {
    /// `ahead` is the text from the start of the round on.
    pub fn new(ahead: &[u8]) -> Guesses {
        let line = ahead
            .trim_ascii_start()
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();

        let lengths = [
            tokens(line).count(),
            tokens(line).next().map_or(0, <[u8]>::len),
        ]
        .map(|length| length as i64);
        let numbers = tokens(&ahead[..ahead.len().min(WINDOW)])
            .filter_map(parse_integer)
            .take(NUMBERS)
            .collect_vec();
        let combined = numbers
            .iter()
            .cartesian_product(&numbers)
            .flat_map(|(&a, &b)| {
                let lcm = a
                    .checked_div(gcd(a, b))
                    .and_then(|part| part.checked_mul(b));
                let next_in_ratio = b.checked_div(a).and_then(|ratio| ratio.checked_mul(b));
                [
                    lcm,
                    next_in_ratio,
                    a.checked_add(b),
                    a.checked_sub(b),
                    a.checked_mul(b),
                ]
            });
        let near = numbers.iter().flat_map(|&number| {
            [
                number.saturating_sub(1),
                number.saturating_add(1),
                number.saturating_abs().isqrt(),
            ]
        });
        let factors = numbers.iter().take(2).flat_map(|number| {
            divisors(number.unsigned_abs())
                .into_iter()
                .take(MAX_DIVISORS)
        });
        let likely = chain!(
            lengths,
            numbers.iter().copied(),
            combined.flatten(),
            near,
            factors.map(|factor| factor as i64)
        );
        Guesses {
            likely: likely.unique().collect(),
            ..Guesses::default()
        }
    }

    pub fn next(&mut self, span: ValueRange) -> i64 {
        let ends = [span.origin(), span.high, span.low];
        let mut likely =
            chain(self.likely.iter().copied(), ends).filter(|&value| span.fit(value) == value);
        self.were_asked = true;
        let position = self.odometer.repeated().unwrap_or_else(|| {
            let last = if self.is_thorough {
                span.breadth()
            } else {
                likely.clone().count() as u64 - 1
            };
            let value = self.odometer.take_alternative().unwrap_or(0);
            let next = ((value as u64) < last).then_some(value + 1);
            self.odometer.choose(Wheel { value, next });
            value
        }) as u64;
        if self.is_thorough {
            span.nth(position)
        } else {
            likely.nth(position as usize).unwrap_or(span.low)
        }
    }

    /// Moves on after a failure. False when every value has been tried.
    pub fn advance(&mut self) -> bool {
        self.odometer.turn() || !std::mem::replace(&mut self.is_thorough, true)
    }

    /// Whether the round got as far as a hidden value.
    pub fn were_asked(&self) -> bool {
        self.were_asked
    }
}
