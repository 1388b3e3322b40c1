//! Formulas: first as a statement writes them, then with their names resolved.
//!
//! This is the syntax of TeX, with names, subscripts, sets and dots, and it is printed back as text.
//! A description's own expressions are compiled integer code, which can hold none of those.

use itertools::Itertools;

/// A variable's position in the order in which the input gives them.
pub type VarId = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Math {
    Number(i128),
    Decimal(String),
    Text(String),
    /// A name and its subscripts, not yet resolved.
    Name(String, Vec<Math>),
    /// A variable's current value, or its whole column where a function takes one.
    Value(VarId),
    Element(VarId, Box<Math>),
    /// The position of the value that is being described.
    Index,
    Binary(MathOp, Box<Math>, Box<Math>),
    Call(&'static str, Vec<Math>),
    Tuple(Vec<Math>),
    Set(Vec<Math>),
    Dots,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MathOp {
    Or,
    And,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    In,
    /// The numbers from one to another, as a member of a set.
    Through,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

impl MathOp {
    pub fn is_order(self) -> bool {
        matches!(
            self,
            MathOp::Less | MathOp::AtMost | MathOp::Greater | MathOp::AtLeast
        )
    }

    /// The relation that holds with the sides swapped.
    pub fn mirrored(self) -> MathOp {
        match self {
            MathOp::Less => MathOp::Greater,
            MathOp::AtMost => MathOp::AtLeast,
            MathOp::Greater => MathOp::Less,
            MathOp::AtLeast => MathOp::AtMost,
            other => other,
        }
    }

    /// The relation that holds where this one does not.
    pub fn denied(self) -> Option<MathOp> {
        Some(match self {
            MathOp::Equal => MathOp::Unequal,
            MathOp::Unequal => MathOp::Equal,
            MathOp::Less => MathOp::AtLeast,
            MathOp::AtLeast => MathOp::Less,
            MathOp::Greater => MathOp::AtMost,
            MathOp::AtMost => MathOp::Greater,
            _ => return None,
        })
    }

    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            MathOp::Add => left.checked_add(right),
            MathOp::Subtract => left.checked_sub(right),
            MathOp::Multiply => left.checked_mul(right),
            MathOp::Divide => left.checked_div_euclid(right),
            MathOp::Power => left.checked_pow(right.try_into().ok()?),
            _ => None,
        }
    }
}

impl Math {
    pub fn name(base: &str) -> Math {
        Math::Name(base.to_owned(), Vec::new())
    }

    /// `self op right`, with products of numbers and powers of ten worked out.
    pub fn with(self, op: MathOp, right: Math) -> Math {
        let folded = match (&self, op, &right) {
            (Math::Number(a), MathOp::Multiply, Math::Number(b)) => op.apply(*a, *b),
            (Math::Number(a @ 10), MathOp::Power, Math::Number(b @ 0..=18))
            | (Math::Number(a @ 0), MathOp::Subtract, Math::Number(b)) => op.apply(*a, *b),
            (Math::Decimal(a), MathOp::Multiply, Math::Number(b)) => a
                .parse::<f64>()
                .ok()
                .filter(|_| *b >= 1000)
                .map(|a| (a * *b as f64).round() as i128),
            _ => None,
        };
        folded.map_or_else(
            || Math::Binary(op, Box::new(self), Box::new(right)),
            Math::Number,
        )
    }

    pub fn negated(self) -> Math {
        Math::Number(0).with(MathOp::Subtract, self)
    }

    /// The expression as something else plus a number: `n-1` is `(Some(n), -1)`.
    pub fn split_offset(&self) -> (Option<&Math>, i128) {
        match self {
            Math::Number(number) => (None, *number),
            Math::Binary(op @ (MathOp::Add | MathOp::Subtract), left, right) => {
                let (base, offset) = left.split_offset();
                match **right {
                    Math::Number(number) => op
                        .apply(offset, number)
                        .map_or((Some(self), 0), |sum| (base, sum)),
                    _ => (Some(self), 0),
                }
            }
            _ => (Some(self), 0),
        }
    }

    pub fn plus(&self, amount: i128) -> Math {
        let (base, offset) = self.split_offset();
        match (base.cloned(), offset.saturating_add(amount)) {
            (None, sum) => Math::Number(sum),
            (Some(base), 0) => base,
            (Some(base), sum @ 1..) => base.with(MathOp::Add, Math::Number(sum)),
            (Some(base), sum) => base.with(MathOp::Subtract, Math::Number(sum.saturating_neg())),
        }
    }

    /// The value, given that of each part that is not arithmetic.
    pub fn evaluate(&self, leaf: &dyn Fn(&Math) -> Option<i128>) -> Option<i128> {
        match self {
            Math::Number(number) => Some(*number),
            Math::Binary(op, left, right) => op.apply(left.evaluate(leaf)?, right.evaluate(leaf)?),
            _ => leaf(self),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        self.evaluate(&|_| None)
    }

    /// This expression and all inside it, except the subscripts of names.
    pub fn parts(&self) -> Vec<&Math> {
        let inner = match self {
            Math::Binary(_, left, right) => vec![&**left, right],
            Math::Element(_, index) => vec![&**index],
            Math::Call(_, all) | Math::Tuple(all) | Math::Set(all) => all.iter().collect(),
            _ => Vec::new(),
        };
        std::iter::once(self)
            .chain(inner.into_iter().flat_map(Math::parts))
            .collect()
    }

    /// The members of a tuple or set. Anything else is its own only member.
    pub fn members(&self) -> &[Math] {
        match self {
            Math::Tuple(all) | Math::Set(all) => all,
            one => std::slice::from_ref(one),
        }
    }

    pub fn names(&self) -> Vec<(&str, &[Math])> {
        self.parts().into_iter().filter_map(Math::as_name).collect()
    }

    pub fn as_name(&self) -> Option<(&str, &[Math])> {
        match self {
            Math::Name(base, subscripts) => Some((base, subscripts)),
            _ => None,
        }
    }

    pub fn variables(&self) -> Vec<VarId> {
        let ids = self.parts().into_iter().filter_map(|part| match part {
            Math::Value(id) | Math::Element(id, _) => Some(*id),
            _ => None,
        });
        ids.unique().collect()
    }

    pub fn uses_index(&self) -> bool {
        self.parts().contains(&&Math::Index)
    }

    /// A copy in which `change` has replaced each direct part, if it can replace them all.
    pub fn try_map(&self, change: &mut dyn FnMut(&Math) -> Option<Math>) -> Option<Math> {
        Some(match self {
            Math::Binary(op, left, right) => {
                Math::Binary(*op, Box::new(change(left)?), Box::new(change(right)?))
            }
            Math::Call(function, all) => {
                Math::Call(function, all.iter().map(change).collect::<Option<_>>()?)
            }
            Math::Tuple(all) => Math::Tuple(all.iter().map(change).collect::<Option<_>>()?),
            Math::Set(all) => Math::Set(all.iter().map(change).collect::<Option<_>>()?),
            Math::Element(id, place) => Math::Element(*id, Box::new(change(place)?)),
            leaf => leaf.clone(),
        })
    }
}
