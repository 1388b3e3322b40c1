//! Goes through a description, taking values from a source and checking them against every rule.

mod bulk;
mod collection;
mod forest;
mod graph;
mod guidance;
mod input;
mod keys;
mod lists;
mod local_search;
mod long;
mod lookahead;
mod lookup;
mod odometer;
mod rules;
mod source;
mod state;
mod statements;
mod values;
mod violation;
mod walker;

pub use graph::{Components, edge_capacity};
pub use guidance::{Guidance, Repair};
pub use input::{Keep, SpecInput, spelled};
pub use lists::{Datum, GridCell, List, UNKNOWN};
pub use local_search::LocalSearch;
pub use lookup::MAX_WORK;
pub use odometer::{Odometer, Wheel};
pub use rules::FAR;
pub use source::{ClashCheck, ValueSource};
pub use state::{State, ValueBudget};
pub use values::Values;
pub use violation::{Violation, ViolationKind};
pub use walker::{Walk, allowed_work, walk};
