//! Lists as values, and the functions on them.
//!
//! A list is shared until it is assigned to, and remembers what has been computed from it. So
//! `max(a)`, `count(a, x)` or `regions(g)` in a loop costs its full time only once.

mod calls;
mod grid;
mod list;
mod paths;
mod sources;

pub use calls::fold;
pub use list::{Datum, GridCell, List, UNKNOWN};
