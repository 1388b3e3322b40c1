//! The reals of an output, which are doubles, so that rules see what was printed.
//!
//! One is held as an integer that has its sign and its order. So only arithmetic needs operations of
//! its own: ranges, comparisons, `abs`, `min` and `sorted` are those of integers.

use super::operation::Undefined;

/// Stands for a double where a number of decimals is expected.
pub const FLOAT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    /// From an integer, and how many of its digits follow the point.
    Convert,
    Add,
    Sub,
    Mul,
    Div,
    Pow,
}

/// `None` unless it is finite.
pub fn from_float(real: f64) -> Option<i64> {
    let magnitude = real.abs().to_bits() as i64;
    let held = if real < 0.0 { -magnitude } else { magnitude };
    real.is_finite().then_some(held)
}

pub fn to_float(held: i64) -> f64 {
    f64::from_bits(held.unsigned_abs()).copysign(held as f64)
}

impl FloatOp {
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Undefined> {
        let [x, y] = [a, b].map(|held| to_float(held as i64));
        let real = match self {
            FloatOp::Convert => a as f64 / 10f64.powi(b as i32),
            FloatOp::Add => as_decimal(x + y, x.abs().max(y.abs())),
            FloatOp::Sub => as_decimal(x - y, x.abs().max(y.abs())),
            FloatOp::Mul => as_decimal(x * y, x * y),
            FloatOp::Div => as_decimal(x / y, x / y),
            FloatOp::Pow => x.powf(y),
        };
        let held = from_float(real).ok_or(Undefined::Because("a real here is not finite"));
        held.map(i128::from)
    }
}

/// The decimal of 15 digits that `real` misses only by the rounding of operands as large as `size`,
/// or else `real`. This makes `0.1 + 0.2 <= 0.3` hold.
fn as_decimal(real: f64, size: f64) -> f64 {
    let units = 10f64.powi((14.0 - size.abs().log10().floor()).clamp(0.0, 22.0) as i32);
    let decimal = (real * units).round() / units;
    if (decimal - real).abs() <= 2.0 * f64::EPSILON * size.abs() {
        decimal
    } else {
        real
    }
}
