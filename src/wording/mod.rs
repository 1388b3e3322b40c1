//! The sentences for what the libraries return as data. Only here and in `report` are flags named.

mod causes;
pub mod export;
mod hints;
mod notes;
mod remarks;

pub use causes::cause;
pub use hints::{error, hint};
pub use notes::note;
pub use remarks::{remark, remarks};
