//! The functions that take or give lists. A string is a list of letters, a grid a list of rows, and
//! a graph a list of edges.

use std::sync::Arc;

use super::expr::LocalId;
use super::operation::Op;

/// Each comment gives the arguments, unless there is just one list.
#[derive(Clone, Debug, PartialEq)]
pub enum Function {
    /// The members.
    Literal,
    /// The first and the last integer.
    Range,
    /// A list, a filter and a value. The last two see each member as this local.
    Each(LocalId),
    /// A list and an index.
    Index,
    /// A list and a position from 0, whatever its first index is.
    Nth,
    /// A list, and the first and the last index.
    Slice,
    /// Joins the members of a list of lists.
    Flatten,
    Len,
    Fold(Op),
    /// A list and a value, for these two.
    Count,
    Find,
    /// Two lists. Gives -1, 0 or 1, by dictionary order.
    Compare,
    /// Two lists, for these two. Gives whether the first is in the second.
    Subsequence,
    Substring,
    Sorted,
    Reversed,
    Unique,
    /// An edge, or each edge of a list, with its lower end first.
    Undirected,
    Columns,
    Regions,
    /// As `Regions`, but it may leave out those of the same value and shape as an earlier one.
    RegionKinds,
    Height,
    Width,
    Cells,
    /// A number and a base.
    Digits,
    /// A list of digits and a base.
    Number,
    /// The number of vertices, which count from 1, and the edges.
    Components,
    /// The same, and the start.
    Distances {
        is_directed: bool,
    },
    /// The edges of a forest, and two vertices.
    Distance,
    /// Replaces a letter, or each letter of a list, by its entry in this table.
    Translate(Arc<[i64]>),
}
