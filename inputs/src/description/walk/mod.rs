//! Goes through a description, taking values from a source and holding them to every rule.

mod collection;
mod forest;
mod graph;
mod guidance;
mod input;
mod keys;
mod long;
mod lookup;
mod rules;
mod seek;
mod state;
mod walker;

pub use graph::{Components, edge_capacity};
pub use guidance::Guidance;
pub use input::{Entry, Input, Keep, spelled};
pub use seek::Seeker;
pub use state::{Budget, State, Unmet};
pub use walker::{Source, one_by_one, walk};
