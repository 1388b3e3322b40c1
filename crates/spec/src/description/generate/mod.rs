//! Random inputs. An [`InputPlan`] says how large an input is and what shape each column has.

mod arrangement;
mod clash;
mod column;
mod counts;
mod distribution;
mod edges;
mod effort;
mod extra_edges;
mod plan;
mod python_hashing;
mod quota;
mod random;
mod seed;
mod shape;
mod special_values;
mod summary;
mod values;

pub use counts::full_sizes;
pub use plan::{InputPlan, Size};
pub use random::generate;
