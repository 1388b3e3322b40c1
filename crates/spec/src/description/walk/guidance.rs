//! Helps a source to find a valid value: narrows its span, and repairs a value that fails.

use fastrand::Rng;

use super::local_search::{Cost, LocalSearch};
use super::state::State;
use crate::description::model::*;

/// Enough to cross any alphabet, and any gap between primes of 64 bits.
const USUAL_SCAN: u64 = 100;
const SCAN_FOR_PRIMES: u64 = 1600;
/// No more values than this are ever tried at random until one fits.
const CROWDED: u64 = 1 << 19;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guidance {
    /// Only what every valid input follows.
    Exact,
    All,
}

/// Where to look for another value when one fails.
pub enum Repair<'a> {
    Nearest(Guidance),
    /// Anywhere in the span, with all hints.
    AtRandom(&'a mut Rng),
}

impl Repair<'_> {
    fn guidance(&self) -> Guidance {
        match self {
            Repair::Nearest(guidance) => *guidance,
            Repair::AtRandom(_) => Guidance::All,
        }
    }
}

impl State<'_> {
    fn hints(&self, slot: Slot, guidance: Guidance) -> impl Iterator<Item = &DrawHint> {
        // They were gathered backwards. Of two that clash the earlier is met, and the later blamed.
        self.grammar.items[slot]
            .hints
            .iter()
            .rev()
            .filter(move |hint| hint.is_exact || guidance == Guidance::All)
    }

    /// The part of `span` that the hints leave. If they leave none, the value that comes nearest.
    #[inline]
    pub fn narrowed(&self, slot: Slot, span: ValueRange, guidance: Guidance) -> ValueRange {
        let item = &self.grammar.items[slot];
        let span = self.hinted(slot, span, guidance);
        let gap = i64::from(item.is_distinct);
        match item.order.zip(self.previous[slot]) {
            Some((SortOrder::Rising, previous)) => {
                span.within(previous.saturating_add(gap), i64::MAX)
            }
            Some((SortOrder::Falling, previous)) => {
                span.within(i64::MIN, previous.saturating_sub(gap))
            }
            None => span,
        }
    }

    /// The same, whatever order the column must be in.
    #[inline]
    pub fn hinted(&self, slot: Slot, span: ValueRange, guidance: Guidance) -> ValueRange {
        if self.grammar.items[slot].hints.is_empty() {
            span
        } else {
            self.following_hints(slot, span, guidance)
        }
    }

    fn following_hints(&self, slot: Slot, mut span: ValueRange, guidance: Guidance) -> ValueRange {
        let bound = |expr: &Expr| {
            Some(
                expr.value(self)
                    .ok()?
                    .clamp(i64::MIN.into(), i64::MAX.into()) as i64,
            )
        };
        // Rules first, so that advice never takes a value out of what they allow.
        for is_exact in [true, false] {
            for hint in self
                .hints(slot, guidance)
                .filter(|hint| hint.is_exact == is_exact)
            {
                let narrower = match &hint.advice {
                    Advice::AtLeast(low) => bound(low).map(|low| span.within(low, i64::MAX)),
                    Advice::AtMost(high) => bound(high).map(|high| span.within(i64::MIN, high)),
                    Advice::Stride { modulus, remainder } => modulus
                        .integer(self)
                        .ok()
                        .zip(remainder.integer(self).ok())
                        .and_then(|(modulus, remainder)| span.striding(modulus, remainder)),
                    Advice::Holds(_) => None,
                };
                span = narrower.unwrap_or(span);
            }
        }
        span
    }

    /// By how much `value` would miss the item's rules and hints.
    pub fn cost(&mut self, slot: Slot, value: i64, guidance: Guidance) -> Cost {
        let item = &self.grammar.items[slot];
        self.known[slot] = value;
        self.pending = Some(slot);
        let mut cost = (0u128, 0u128);
        for rule in &item.rules {
            cost.0 = cost.0.saturating_add(self.distance(&rule.requirement));
        }
        for hint in self.hints(slot, guidance) {
            match (&hint.advice, hint.is_exact) {
                (Advice::Holds(condition), true) => {
                    cost.0 = cost
                        .0
                        .saturating_add(condition.distance(self).unwrap_or(1 << 120))
                }
                (Advice::Holds(condition), false) => {
                    cost.1 = cost.1.saturating_add(condition.distance(self).unwrap_or(0))
                }
                _ => {}
            }
        }
        self.pending = None;
        cost
    }

    /// The value after `last` in order of simplicity.
    pub fn following(&self, slot: Slot, span: ValueRange, last: Option<i64>) -> Option<i64> {
        let nearest = |from: Option<i64>, direction: StepDirection| {
            let mut value = from?;
            loop {
                let on_step = match direction {
                    StepDirection::Up => span.at_or_above(value)?,
                    StepDirection::Down => span.at_or_below(value)?,
                };
                value = self.next_allowed(slot, on_step, direction)?;
                if value == on_step {
                    return Some(value);
                }
            }
        };
        let (up, down) = match last {
            None => (Some(0), Some(-1)),
            Some(last @ 1..) => (last.checked_add(1), Some(-last)),
            Some(last) => (1i64.checked_sub(last), last.checked_sub(1)),
        };
        [
            nearest(up, StepDirection::Up),
            nearest(down, StepDirection::Down),
        ]
        .into_iter()
        .flatten()
        .min_by_key(|&value| simplicity(value))
    }

    /// The nearest value that is in no gap of the item's domain.
    #[inline]
    fn snapped(&self, slot: Slot, span: ValueRange, value: i64) -> i64 {
        let above = self
            .next_allowed(slot, value, StepDirection::Up)
            .filter(|&above| above <= span.high);
        above
            .or_else(|| self.next_allowed(slot, value, StepDirection::Down))
            .unwrap_or(value)
    }

    /// `value` if it satisfies the item's rules and hints, or else the best value that is found.
    #[inline]
    pub fn repair(&mut self, slot: Slot, span: ValueRange, value: i64, repair: Repair) -> i64 {
        let item = &self.grammar.items[slot];
        let value = self.snapped(slot, span, span.fit(value));
        let previous = self.known[slot];
        let is_unconstrained = item.rules.is_empty() && item.hints.is_empty();
        if is_unconstrained || self.cost(slot, value, repair.guidance()) == (0, 0) {
            return value;
        }
        self.known[slot] = previous;
        self.search(slot, span, value, repair)
    }

    /// For a condition such as `n % k == 0` or `n % (k-1) == 0` on `k`, values that give a large
    /// and a small divisor. Following the remainder downhill would only ever find the least.
    fn divisors_near(&mut self, slot: Slot, value: i64) -> Vec<i64> {
        let previous = std::mem::replace(&mut self.known[slot], value);
        self.pending = Some(slot);
        let mut divisors = Vec::new();
        for node in self.grammar.items[slot].conditions().flat_map(Expr::nodes) {
            if let Expr::Binary(Op::Rem, parts) = node
                && parts[1].mentions(slot)
                && let Ok(dividend @ 1..) = parts[0].integer(self)
                && let Ok(divisor @ 1..) = parts[1].integer(self)
            {
                // A short scan, since factorising for each value of an array would be too slow.
                let least_quotient = (dividend - 1) / divisor + 1;
                let large = (least_quotient..=dividend)
                    .take(USUAL_SCAN as usize)
                    .find(|quotient| dividend % quotient == 0)
                    .map(|quotient| dividend / quotient);
                let offset = value.saturating_sub(divisor);
                let found = large.into_iter().chain([gcd(dividend, divisor)]);
                divisors.extend(found.map(|divisor| divisor.saturating_add(offset)));
            }
        }
        self.pending = None;
        self.known[slot] = previous;
        divisors
    }

    fn search(&mut self, slot: Slot, span: ValueRange, value: i64, repair: Repair) -> i64 {
        let guidance = repair.guidance();
        let mut rng = match repair {
            Repair::Nearest(_) => None,
            Repair::AtRandom(rng) => Some(rng),
        };
        let item = &self.grammar.items[slot];
        let hinted = item.hints.iter().filter_map(|hint| match &hint.advice {
            Advice::Holds(condition) => Some(condition),
            _ => None,
        });
        let mut conditions = item.conditions().chain(hinted);
        let is_alone = self.grammar.blocks[item.block].only_item.is_some();
        // Equal values and common divisors are what many conditions ask for.
        let mut related = self.divisors_near(slot, value);
        let earlier = (slot.saturating_sub(4)..slot).map(|earlier| self.known[earlier]);
        related.extend(earlier.flat_map(|other| [other, gcd(other, value)]));
        // A condition on the counts in a column is met beside a value that it has, or at its start.
        if is_alone && !item.groups.is_empty() {
            let previous = self.known[slot];
            related.extend([
                span.low,
                previous.saturating_add(1),
                previous.saturating_sub(1),
                previous,
            ]);
        }
        let mut search = LocalSearch::new(span, value, |value| {
            self.cost(slot, self.snapped(slot, span, value), guidance)
        });
        let is_found = search.nearby(1..=2)
            || rng.as_mut().is_some_and(|rng| {
                search.at_random(rng, 4)
                    || search.among(related.iter().copied())
                    || search.at_random(rng, 12)
            });
        if !is_found && search.downhill() {
            search.tighten();
        } else if !search.meets_rules() {
            let has_primes = conditions.any(|condition| {
                condition
                    .nodes()
                    .any(|node| matches!(node, Expr::Binary(Op::Prime, _)))
            });
            let distance = if has_primes {
                SCAN_FOR_PRIMES
            } else {
                USUAL_SCAN
            };
            if !search.nearby(3..=distance) {
                search.among(related);
            }
        }
        // A column with nearly all its values taken has no round to fall back on.
        if let Some(rng) =
            rng.filter(|_| !search.meets_rules() && is_alone && span.breadth() < CROWDED)
        {
            search.at_random(rng, 8 * span.breadth() as u32);
        }
        let best = search.best();
        self.snapped(slot, span, best)
    }
}
