//! Looks for an input on which a solution fails, and shrinks it.
//!
//! # Theory of operation
//!
//! Inputs come from an `InputSource` (see `sources`): the stored tests, a bundled board problem, a
//! description, a generator, or mutated tests. `search` runs a source's inputs until one fails or
//! the budget is spent. `shrink` then asks the source for simpler inputs until none fails. `run`
//! does both, repeats the search briefly under the sanitizers, and returns a [`FuzzReport`].
//!
//! Worker threads take inputs in order, and the earliest failing input is reported, whichever
//! finished first. A source adapts to results only between batches. So the result depends on the
//! seed, and not on the number of threads.
//!
//! Most runs are *warm*: the runner reuses a process, in persistent mode or as a fork server. Each
//! failure is reproduced in new processes before it is reported (see `reproduce`). When a warm run
//! and a new process disagree, that is a *mismatch*: the program falls back to a safer mode, and
//! the search or the shrinking starts again.
//!
//! A failure is *uncertain* if its input may be invalid, or its cause harmless. It is then kept
//! back while the search starts again, for a certain failure alone.
//!
//! An input holds one or more *cases*, and its *weight* is its number of cells or values. To *list*
//! inputs is to enumerate them, smallest first; a *sweep* does so at the end of shrinking. A
//! *round* is the index of a random input, which with the seed determines it. A *gap* is something
//! that the search did not cover.

#![forbid(unsafe_code)]

mod brute_limit;
mod budget;
mod candidate;
mod constants;
mod coverage;
mod explain;
mod fuzzer;
mod one_input;
mod report;
mod reproduce;
mod request;
mod run;
mod sanitized;
mod search;
mod session;
mod shrink;
mod sources;
mod stall;
mod stats;
mod tally;
mod timing;

pub use budget::Shard;
pub use candidate::Origin;
pub use coverage::{BruteForceReach, Coverage, Gap, SourceKind, WeightUnit};
pub use one_input::{InputOptions, one_input};
pub use report::{Conclusion, Failure, FuzzReport, PassReport, ProgramMode, ShrinkResult, Timed};
pub use request::{FuzzRequest, Sanitizers, random_seed};
pub use run::run;
pub use tally::{Listed, Tally};
