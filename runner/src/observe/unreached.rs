//! Decides which lines of an optimised program surely did not run.
//!
//! That all of a line's code lies behind unreached probes is not enough. An optimiser moves a
//! computation into the one branch that needs it, and leaves no code for a call that it can work
//! out. So lines are named only by whole bodies, such as that of an `if`, and only where
//!
//! - the body holds an unreached probe, and no code that may have run;
//! - some copy of the function ran, and none that ran has lost the body to the optimiser.

use super::debug_info::Piece;
use super::indentation::Outline;
use std::collections::{BTreeMap, BTreeSet};

/// One copy of a function in the executable.
#[derive(Default)]
struct FunctionCopy {
    lines: BTreeSet<u32>,
    ran: bool,
}

pub(super) fn lines(pieces: &[Piece], text: &str, reached: &BTreeSet<u32>) -> BTreeSet<u32> {
    let outline = Outline::of(text);
    let mut copies = BTreeMap::<usize, FunctionCopy>::new();
    let (mut may_have_run, mut idle_probes) = (BTreeSet::new(), BTreeSet::new());
    for piece in pieces.iter().filter(|piece| outline.has_words(piece.line)) {
        let copy = copies.entry(piece.copy).or_default();
        copy.lines.insert(piece.line);
        copy.ran |= piece.site.is_some_and(|site| reached.contains(&site));
        if piece.site.is_none_or(|site| reached.contains(&site)) {
            may_have_run.insert(piece.line);
        } else if piece.is_in_block {
            idle_probes.insert((piece.copy, piece.line));
        }
    }

    let mut unreached = BTreeSet::new();
    for (copy, line) in idle_probes {
        let (own, Some(body)) = (&copies[&copy], outline.body_around(line)) else {
            continue;
        };
        let has_lost_body = |other: &FunctionCopy| {
            other.ran
                && !other.lines.is_disjoint(&own.lines)
                && other.lines.range(body.clone()).next().is_none()
        };
        if own.ran
            && may_have_run.range(body.clone()).next().is_none()
            && !copies.values().any(has_lost_body)
        {
            unreached.extend(own.lines.range(body));
        }
    }
    unreached
}
