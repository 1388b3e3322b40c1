//! Expressions over the values so far. A real is an integer that the parser has scaled. The parser
//! also knows which expressions are lists, so evaluation checks no types.

use super::function::Function;
use super::operation::Op;

/// Each of these is a position in one of the grammar's lists.
pub type Slot = usize;
pub type BlockId = usize;
pub type GroupId = usize;
pub type GraphId = usize;
pub type KeysId = usize;
pub type LongId = usize;
pub type CapId = usize;
pub type ClaimId = usize;
pub type ImportId = usize;
/// Numbers the variables of comprehensions.
pub type LocalId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Len,
    Sum,
    Min,
    Max,
    Gcd,
    /// A hash of 128 bits, by which whole strings are compared.
    Fingerprint,
}

/// How much the present round may take of what a whole input has. Only hints ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    Cap(CapId),
    Values,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    Value(Slot),
    Long(LongId),
    Measure(Measure, GroupId),
    /// How often the value occurs.
    Count(GroupId, Box<Expr>),
    /// By one index, or by a row and a column.
    Element(GroupId, Vec<Expr>),
    Room(Room),
    Binary(Op, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// A variable that holds a list.
    List(Slot),
    Local(LocalId),
    /// The group as a list, with one level for each of its dimensions.
    Column(GroupId),
    Input(ImportId),
    Call(Function, Vec<Expr>),
}

impl From<i64> for Expr {
    fn from(number: i64) -> Expr {
        Expr::Number(number.into())
    }
}

impl Expr {
    /// Works out at once what needs no input.
    pub fn with(self, op: Op, right: impl Into<Expr>) -> Expr {
        match (self, op, right.into()) {
            (Expr::Number(a), op, Expr::Number(b))
                if op != Op::Divisor && op.apply(a, b).is_ok() =>
            {
                Expr::Number(op.apply(a, b).unwrap_or(0))
            }
            (left, Op::Add | Op::Sub, Expr::Number(0)) => left,
            (Expr::Binary(Op::Sub, sides), Op::Sub, Expr::Number(-1))
                if sides[1] == Expr::Number(1) =>
            {
                sides[0].clone()
            }
            (left, Op::Mul | Op::Div, Expr::Number(1)) => left,
            (left, op, right) => Expr::Binary(op, Box::new([left, right])),
        }
    }

    /// `function` of this alone.
    pub fn through(self, function: Function) -> Expr {
        Expr::Call(function, vec![self])
    }

    pub fn parts(&self) -> &[Expr] {
        match self {
            Expr::Count(_, part) => std::slice::from_ref(part),
            Expr::Element(_, parts) | Expr::Call(_, parts) => parts,
            Expr::Binary(_, parts) => &parts[..],
            Expr::If(parts) => &parts[..],
            _ => &[],
        }
    }

    /// This expression and all within it.
    pub fn nodes(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|next| pending.extend(next.parts())))
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.nodes().filter_map(|node| match node {
            Expr::Value(slot) | Expr::List(slot) => Some(*slot),
            _ => None,
        })
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.slots().any(|other| other == slot)
    }

    /// Whether it may ask more of `region` than its values, its height and its width.
    pub fn may_locate(&self, region: &Expr) -> bool {
        use Function::{Height, Index, Len, Width};
        let parts = match self {
            Expr::Call(Len | Height | Width | Index, parts) if parts[0] == *region => &parts[1..],
            _ => self.parts(),
        };
        self == region || parts.iter().any(|part| part.may_locate(region))
    }

    /// The group that this very node reads.
    pub fn group(&self) -> Option<GroupId> {
        match self {
            Expr::Measure(_, group)
            | Expr::Count(group, _)
            | Expr::Element(group, _)
            | Expr::Column(group) => Some(*group),
            _ => None,
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = GroupId> {
        self.nodes().filter_map(Expr::group)
    }

    /// A copy in which each outermost node that `new` has something for is replaced.
    pub fn replacing(&self, new: &mut impl FnMut(&Expr) -> Option<Expr>) -> Expr {
        if let Some(replacement) = new(self) {
            return replacement;
        }
        let mut part = |part: &Expr| part.replacing(new);
        match self {
            Expr::Count(group, value) => Expr::Count(*group, part(value).into()),
            Expr::Element(group, at) => Expr::Element(*group, at.iter().map(part).collect()),
            Expr::Binary(op, sides) => part(&sides[0]).with(*op, part(&sides[1])),
            Expr::If(parts) => Expr::If(parts.each_ref().map(part).into()),
            Expr::Call(function, parts) => {
                Expr::Call(function.clone(), parts.iter().map(part).collect())
            }
            leaf => leaf.clone(),
        }
    }

    pub fn substituting(&self, slot: Slot, value: &Expr) -> Expr {
        self.replacing(&mut |node| (*node == Expr::Value(slot)).then(|| value.clone()))
    }

    /// Whether it is always 0 or 1, by its form.
    pub fn is_condition(&self) -> bool {
        match self {
            Expr::Binary(op, _) => matches!(
                op,
                Op::Eq | Op::Ne | Op::Le | Op::Lt | Op::And | Op::Or | Op::Prime
            ),
            Expr::Call(function, _) => matches!(
                function,
                Function::Fold(Op::And | Op::Or) | Function::Subsequence | Function::Substring
            ),
            _ => false,
        }
    }

    /// The conditions that `and` joins at its top.
    pub fn conjuncts(self) -> Vec<Expr> {
        match self {
            Expr::Binary(Op::And, sides) => sides.into_iter().flat_map(Expr::conjuncts).collect(),
            single => vec![single],
        }
    }

    /// The slot, if this is one value plus or minus a constant.
    pub fn as_shifted_slot(&self) -> Option<Slot> {
        match self {
            Expr::Value(slot) => Some(*slot),
            Expr::Binary(Op::Add | Op::Sub, sides) if matches!(sides[1], Expr::Number(_)) => {
                sides[0].as_shifted_slot()
            }
            _ => None,
        }
    }
}
