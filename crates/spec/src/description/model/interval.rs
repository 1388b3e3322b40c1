//! Bounds on what an expression can come to, and the way that it moves with one value.

use super::expr::{Expr, Slot};
use super::operation::Op;

/// It holds every possible value, and perhaps more. Its ends stop at those of 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ANY: Interval = Interval::new(i128::MIN, i128::MAX);

    pub const fn new(low: i128, high: i128) -> Interval {
        Interval { low, high }
    }

    fn is_bounded(self) -> bool {
        self.low > i128::MIN && self.high < i128::MAX
    }

    pub const fn point(value: i128) -> Interval {
        Interval::new(value, value)
    }

    pub fn union(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Whether it is true, if all of its values agree on that.
    pub fn truth(self) -> Option<bool> {
        if self.low > 0 || self.high < 0 {
            Some(true)
        } else {
            (self.low == self.high).then_some(false)
        }
    }

    fn of_truth(truth: Option<bool>) -> Interval {
        truth.map_or(Interval::new(0, 1), |truth| Interval::point(truth.into()))
    }

    /// Whether `a <= b`, if that is certain. An end at the limit of 128 bits stands for no end.
    fn is_at_most(a: Interval, b: Interval) -> Option<bool> {
        if a.high <= b.low && a.high < i128::MAX && b.low > i128::MIN {
            Some(true)
        } else {
            (a.low > b.high).then_some(false)
        }
    }

    fn is_equal(a: Interval, b: Interval) -> Option<bool> {
        both(Interval::is_at_most(a, b), Interval::is_at_most(b, a))
    }

    pub fn apply(op: Op, a: Interval, b: Interval) -> Interval {
        // Factoring is too slow for an estimate.
        let is_exact = a.low == a.high && b.low == b.high && op != Op::Divisor;
        // For an operation that is monotone in each side.
        let corners = || {
            let ends = [
                (a.low, b.low),
                (a.low, b.high),
                (a.high, b.low),
                (a.high, b.high),
            ];
            let [Ok(w), Ok(x), Ok(y), Ok(z)] = ends.map(|(a, b)| op.apply(a, b)) else {
                return Interval::ANY;
            };
            Interval::new(w.min(x).min(y).min(z), w.max(x).max(y).max(z))
        };
        match op {
            _ if is_exact => op
                .apply(a.low, b.low)
                .map_or(Interval::ANY, Interval::point),
            Op::Min | Op::Max => corners(),
            Op::Le => Interval::of_truth(Interval::is_at_most(a, b)),
            Op::Lt => Interval::of_truth(not(Interval::is_at_most(b, a))),
            Op::Eq => Interval::of_truth(Interval::is_equal(a, b)),
            Op::Ne => Interval::of_truth(not(Interval::is_equal(a, b))),
            Op::And => Interval::of_truth(both(a.truth(), b.truth())),
            Op::Or => Interval::of_truth(not(both(not(a.truth()), not(b.truth())))),
            Op::Abs => Interval::new(0, i128::MAX),
            _ if !a.is_bounded() || !b.is_bounded() => Interval::ANY,
            Op::Add | Op::Sub | Op::Mul => corners(),
            Op::Div if b.low > 0 => corners(),
            Op::Pow if a.low >= 0 && (b.low > 0 || a.low > 0 && b.low == 0) => corners(),
            Op::Rem if b.low > 0 => Interval::new(0, b.high - 1),
            _ => Interval::ANY,
        }
    }
}

// In these two, `None` is a truth that is not known.
fn not(truth: Option<bool>) -> Option<bool> {
    truth.map(|truth| !truth)
}

fn both(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    match (a, b) {
        (Some(false), _) | (_, Some(false)) => Some(false),
        _ => a.and(b),
    }
}

impl Expr {
    /// `of` gives the interval of each value.
    pub fn interval(&self, of: &impl Fn(Slot) -> Interval) -> Interval {
        self.interval_by(&|leaf| match leaf {
            Expr::Value(slot) => of(*slot),
            _ => Interval::ANY,
        })
    }

    /// `of` gives the interval of each part that is no number, operation or choice.
    pub fn interval_by(&self, of: &impl Fn(&Expr) -> Interval) -> Interval {
        match self {
            Expr::Number(number) => Interval::point(*number),
            Expr::Binary(op, sides) => {
                let a = sides[0].interval_by(of);
                match (op, a.truth()) {
                    (Op::And, Some(false)) => Interval::point(0),
                    (Op::Or, Some(true)) => Interval::point(1),
                    _ => Interval::apply(*op, a, sides[1].interval_by(of)),
                }
            }
            Expr::If(parts) => match parts[0].interval_by(of).truth() {
                Some(true) => parts[1].interval_by(of),
                Some(false) => parts[2].interval_by(of),
                None => parts[1].interval_by(of).union(parts[2].interval_by(of)),
            },
            leaf => of(leaf),
        }
    }

    /// 1 if it never falls as the value in `slot` rises, -1 if it never rises, and 0 if it does
    /// neither. `None` if that is not plain to see.
    pub fn trend(&self, slot: Slot, of: &impl Fn(Slot) -> Interval) -> Option<i8> {
        let Expr::Binary(op, sides) = self else {
            return match self {
                Expr::Value(own) => Some((*own == slot).into()),
                _ => (!self.mentions(slot)).then_some(0),
            };
        };
        let left = sides[0].trend(slot, of)?;
        let right = sides[1].trend(slot, of)?;
        let is_natural = |side: &Expr| side.interval(of).low >= 0;
        let right = match op {
            _ if (left, right) == (0, 0) => 0,
            Op::Add | Op::Min | Op::Max => right,
            Op::Sub => -right,
            Op::Div if right == 0 && is_natural(&sides[1]) => 0,
            Op::Mul | Op::Pow if sides.iter().all(is_natural) => right,
            Op::Div if sides.iter().all(is_natural) => -right,
            _ => return None,
        };
        (left * right >= 0).then_some((left + right).signum())
    }
}
