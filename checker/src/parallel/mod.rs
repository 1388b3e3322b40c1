//! A fast path for large files, on all cores. It can only accept.
//!
//! # Theory of operation
//!
//! An output is *canonical* if it has single spaces, LF line ends and nothing else. Its boards can
//! be cut into pieces: rows of letters lie at known offsets, rows of labels are numbered by counting
//! newlines, and the lines of a list stand alone. Threads take pieces in turn, each with the rows
//! beside it, and give them to the same pass that accepts a stream.
//!
//! At anything wrong or not canonical this path gives up silently, and the caller checks the file
//! as a stream. So messages and warnings come from one place, whatever the number of cores.

pub mod labels;
pub mod letters;
mod output_file;

pub use output_file::OutputFile;

/// Whether no bit is in two of `sets`.
pub fn are_disjoint(mut sets: impl Iterator<Item = Vec<u64>>) -> bool {
    let mut all = sets.next().unwrap_or_default();
    let mut shared = 0;
    for more in sets {
        for (all, more) in all.iter_mut().zip(more) {
            shared |= *all & more;
            *all |= more;
        }
    }
    shared == 0
}
