//! Lists as values, and the functions on them.
//!
//! A list is shared until it is assigned to, and remembers what has been computed from it. So
//! `max(a)`, `count(a, x)` or `regions(g)` in a loop costs its full time only once.

// What a list remembers plays no part in its hash or its order.
#![allow(clippy::mutable_key_type)]

mod calls;
mod comprehension;
mod grid;
mod list;
mod paths;
mod regions;
mod sequences;
mod sources;

pub use list::{Datum, GridCell, List, UNKNOWN};
pub use regions::RegionKinds;
pub use sequences::fold;
