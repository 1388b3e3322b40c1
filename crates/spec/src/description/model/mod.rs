//! A description after parsing: a tree of blocks whose leaves are single values.

mod effects;
mod evaluate;
mod expr;
mod float;
mod function;
mod grammar;
mod interval;
mod operation;
mod output;
mod pattern;
mod queries;
mod span;

pub use effects::Effects;
pub use evaluate::{ConstantEnvironment, Environment};
pub use expr::{
    BlockId, ClaimId, Expr, GraphId, GroupId, ImportId, KeysId, LocalId, LongId, Measure, Room,
    Slot,
};
pub use float::{FLOAT, FloatOp, from_float, to_float};
pub use function::Function;
pub use grammar::*;
pub use interval::Interval;
pub use operation::{Op, Undefined, divisors, fingerprint, gcd};
pub use output::*;
pub use pattern::Pattern;
pub use span::{StepDirection, ValueRange, simplicity};
