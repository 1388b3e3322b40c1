//! Values by chance. A [`Recipe`] says how large an input is and what shape each column has.

mod arrangement;
mod chance;
mod column;
mod counts;
mod edges;
mod landmarks;
mod pool;
mod quota;
mod recipe;

pub use chance::generate;
pub use counts::extremes;
pub use pool::{Pool, Setting};
pub use recipe::{Recipe, Size};
