//! Makes a failing input small while it keeps its verdict.

mod cases;
mod described;
mod trials;

pub use cases::shrink as cases;
pub use described::shrink as described;
