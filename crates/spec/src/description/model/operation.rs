//! The operations on two integers, in 128 bits and in any number of them.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{Euclid, Signed, Zero};

use super::float::FloatOp;

/// A little over a million digits.
const MAX_BITS: u64 = 3_400_000;

const ZERO_DIVISOR: Undefined = Undefined::Because("a value here divides by zero");
const NEGATIVE_ROOT: Undefined = Undefined::Because("a number here is negative, and has no root");

/// A comparison gives 0 or 1. Division rounds down, as statements mean it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    Lcm,
    /// The kth smallest divisor.
    Divisor,
    /// The kth root, rounded down.
    Root,
    /// These two ignore their right side.
    Abs,
    Prime,
    Xor,
    BitAnd,
    BitOr,
    Eq,
    Ne,
    Le,
    Lt,
    And,
    Or,
    Float(FloatOp),
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    /// It needs more than 128 bits.
    Overflow,
    /// It names a neighbour before the first value, so the condition does not apply.
    NoNeighbour,
    /// It reads a value that a search has yet to choose.
    Unknown,
    TooMuchWork,
    Because(&'static str),
}

impl Undefined {
    pub const TOO_WIDE: Undefined = Undefined::Because("a value here does not fit in 64 bits");

    pub const OUTSIDE: Undefined = Undefined::Because("an index here is outside its column");

    pub fn cause(self) -> &'static str {
        match self {
            Undefined::Overflow => Undefined::TOO_WIDE.cause(),
            Undefined::NoNeighbour => Undefined::OUTSIDE.cause(),
            Undefined::Unknown => "this names a value that has not come yet",
            Undefined::TooMuchWork => "this takes too many steps",
            Undefined::Because(cause) => cause,
        }
    }
}

pub fn gcd(a: i64, b: i64) -> i64 {
    a.unsigned_abs().gcd(&b.unsigned_abs()) as i64
}

/// The fingerprint of a string, from that of all but its last `letter`. That of nothing is 0.
pub fn fingerprint(before: i128, letter: u8) -> i128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    let mixed = (before as u128 ^ u128::from(letter))
        .wrapping_add(1)
        .wrapping_mul(ODD);
    (mixed ^ mixed >> 61) as i128
}

/// In rising order.
pub fn divisors(number: u64) -> Vec<u64> {
    let mut all = vec![1];
    let found = (number > 1).then(|| machine_factor::factorize(number));
    for (prime, power) in found
        .iter()
        .flat_map(|found| found.factors.into_iter().zip(found.powers).take(found.len))
    {
        let powers = (0..=u32::from(power)).map(|power| prime.pow(power));
        all = powers.cartesian_product(&all).map(|(a, b)| a * b).collect();
    }
    all.sort_unstable();
    all
}

impl Op {
    /// Roughly, in steps of the walk.
    pub fn cost(self) -> u64 {
        match self {
            Op::Divisor => 200,
            Op::Prime => 8,
            Op::Abs => 0,
            Op::Gcd | Op::Lcm | Op::Root | Op::Float(_) => 6,
            _ => 1,
        }
    }

    #[inline]
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Undefined> {
        let gcd = || i128::try_from(a.unsigned_abs().gcd(&b.unsigned_abs())).ok();
        let result = match self {
            Op::Div | Op::Rem if b == 0 => return Err(ZERO_DIVISOR),
            Op::Pow if b < 0 => return Err(Undefined::Because("an exponent here is negative")),
            Op::Add => a.checked_add(b),
            Op::Sub => a.checked_sub(b),
            Op::Mul => a.checked_mul(b),
            // Division is several times faster in 64 bits.
            Op::Div | Op::Rem if (a | b) >> 64 == 0 => {
                let (a, b) = (a as u64, b as u64);
                Some(if self == Op::Div { a / b } else { a % b }.into())
            }
            Op::Div => a.checked_div_euclid(b),
            Op::Rem => a.checked_rem_euclid(b),
            Op::Pow => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
            Op::Min => Some(a.min(b)),
            Op::Max => Some(a.max(b)),
            Op::Gcd => gcd(),
            Op::Lcm => gcd().and_then(|gcd| (a / gcd.max(1)).checked_mul(b)?.checked_abs()),
            Op::Divisor => return nth_divisor(a, b),
            Op::Float(op) => return op.apply(a, b),
            Op::Root if a < 0 => return Err(NEGATIVE_ROOT),
            Op::Root => Some(a.nth_root(b as u32)),
            Op::Abs => a.checked_abs(),
            Op::Prime => {
                let number = u64::try_from(a.max(0)).map_err(|_| Undefined::TOO_WIDE)?;
                Some(machine_prime::is_prime(number).into())
            }
            Op::Xor => Some(a ^ b),
            Op::BitAnd => Some(a & b),
            Op::BitOr => Some(a | b),
            Op::Eq => Some((a == b).into()),
            Op::Ne => Some((a != b).into()),
            Op::Le => Some((a <= b).into()),
            Op::Lt => Some((a < b).into()),
            Op::And => Some((a != 0 && b != 0).into()),
            Op::Or => Some((a != 0 || b != 0).into()),
        };
        result.ok_or(Undefined::Overflow)
    }

    /// `charge` is told the cost beforehand, and may refuse it.
    pub fn apply_long(
        self,
        a: BigInt,
        b: BigInt,
        charge: impl FnOnce(u64) -> Result<(), Undefined>,
    ) -> Result<BigInt, Undefined> {
        let exponent = u32::try_from(&b).ok().filter(|_| self == Op::Pow);
        let bits = match (self, exponent, u32::try_from(a.abs())) {
            (Op::Pow, None, _) => return Err(Undefined::TOO_WIDE),
            (_, Some(times), Ok(base)) => (f64::from(base).log2() * f64::from(times)) as u64,
            (_, Some(times), _) => a.bits() * u64::from(times),
            (Op::Mul | Op::Lcm, ..) => a.bits() + b.bits(),
            _ => a.bits().max(b.bits()),
        };
        if bits > MAX_BITS {
            return Err(Undefined::Because(
                "a number here has over a million digits",
            ));
        }
        let words = bits / 64 + 4;
        let fewer = a.bits().min(b.bits()) / 64 + 1;
        charge(match self {
            Op::Pow => words * words.isqrt() / 4,
            Op::Mul | Op::Div | Op::Rem => words * (fewer / 16 + 1),
            Op::Gcd | Op::Lcm | Op::Root => words * words * 4,
            _ => words / 4,
        })?;
        Ok(match self {
            Op::Div | Op::Rem if b.is_zero() => return Err(ZERO_DIVISOR),
            Op::Divisor | Op::Prime | Op::Float(_) => match (a.try_into(), b.try_into()) {
                (Ok(a), Ok(b)) => self.apply(a, b)?.into(),
                _ => return Err(Undefined::TOO_WIDE),
            },
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Mul => a * b,
            Op::Div => a.div_euclid(&b),
            Op::Rem => a.rem_euclid(&b),
            Op::Pow => a.pow(exponent.unwrap_or(0)),
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Gcd => a.gcd(&b),
            Op::Lcm => a.lcm(&b),
            Op::Root if a.is_negative() => return Err(NEGATIVE_ROOT),
            Op::Root => a.nth_root(u32::try_from(&b).unwrap_or(2)),
            Op::Abs => a.abs(),
            Op::Xor => a ^ b,
            Op::BitAnd => a & b,
            Op::BitOr => a | b,
            Op::Eq | Op::Ne | Op::Le | Op::Lt => self.apply(a.cmp(&b) as i128, 0)?.into(),
            Op::And | Op::Or => self.apply(a.bits().into(), b.bits().into())?.into(),
        })
    }
}

fn nth_divisor(number: i128, nth: i128) -> Result<i128, Undefined> {
    let number = u64::try_from(number).ok().filter(|&number| number > 0);
    let index = usize::try_from(nth.saturating_sub(1)).ok();
    let divisor = number
        .zip(index)
        .and_then(|(number, index)| divisors(number).get(index).copied());
    divisor
        .map(i128::from)
        .ok_or(Undefined::Because("a number here has no such divisor"))
}
