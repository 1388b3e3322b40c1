//! Integer expressions over the values read so far. Comparisons give 0 or 1.

/// Each item has one, under which the walk keeps its latest value.
pub type Slot = usize;

/// What expressions can know of an item's value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub len: i128,
    pub sum: i128,
    pub min: i128,
    pub max: i128,
}

pub type Operation = fn(i128, i128) -> Option<i128>;

#[derive(Clone, Debug)]
pub enum Expr {
    Number(i128),
    Integer(Slot),
    Measure(fn(&Summary) -> i128, Slot),
    Apply(Operation, Box<[Expr; 2]>),
    /// `and` (false) or `or` (true): skips its right side if the left has this truth.
    Shortcut(bool, Box<[Expr; 2]>),
}

impl Expr {
    pub fn apply(operation: Operation, left: Expr, right: Expr) -> Expr {
        Expr::Apply(operation, Box::new([left, right]))
    }

    /// `None` after an overflow or a division by zero.
    pub fn value(&self, known: &[Summary]) -> Option<i128> {
        match self {
            Expr::Number(number) => Some(*number),
            Expr::Integer(slot) => Some(known.get(*slot)?.sum),
            Expr::Measure(measure, slot) => known.get(*slot).map(measure),
            Expr::Apply(operation, sides) => {
                operation(sides[0].value(known)?, sides[1].value(known)?)
            }
            Expr::Shortcut(decisive, sides) => {
                let truth = |side: &Expr| Some(side.value(known)? != 0);
                let left = truth(&sides[0])?;
                Some(
                    if left == *decisive {
                        left
                    } else {
                        truth(&sides[1])?
                    }
                    .into(),
                )
            }
        }
    }

    pub fn nodes(&self) -> usize {
        match self {
            Expr::Apply(_, sides) | Expr::Shortcut(_, sides) => {
                1 + sides[0].nodes() + sides[1].nodes()
            }
            _ => 1,
        }
    }

    /// The items that it depends on.
    pub fn slots(&self) -> Vec<Slot> {
        match self {
            Expr::Number(_) => Vec::new(),
            Expr::Integer(slot) | Expr::Measure(_, slot) => vec![*slot],
            Expr::Apply(_, sides) | Expr::Shortcut(_, sides) => {
                sides.iter().flat_map(Expr::slots).collect()
            }
        }
    }
}
