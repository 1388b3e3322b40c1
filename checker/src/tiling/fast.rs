//! The passes that accept: branch-free loops over a block, which the compiler vectorises.
//!
//! Each takes a window's marks, the range to check and the stride, and looks two rows beyond it.

use std::ops::Range;

use itertools::izip;
use multiversion::multiversion;

use super::window::Mark;

/// The number of horizontal dominoes, if every cell has exactly one equal neighbour.
#[multiversion(targets("x86_64+avx2"))]
pub fn dominoes(marks: &[u8], range: Range<usize>, stride: usize) -> Option<u64> {
    // At most half of a valid span starts a horizontal domino, so a byte can count them.
    const SPAN: usize = 384;
    let (mut broken, mut horizontal) = (false, 0);
    for start in range.clone().step_by(SPAN) {
        let length = SPAN.min(range.end - start);
        let at = |start: usize| &marks[start..start + length];
        let beside = (at(start - 1), at(start + 1));
        let over = (at(start - stride), at(start + stride));
        let mut count = 0u8;
        for (mark, left, right, up, down) in izip!(at(start), beside.0, beside.1, over.0, over.1) {
            let equal = |other: &u8| u8::from(mark == other);
            let is_cell = *mark != u8::WALL;
            broken |= is_cell & (equal(left) + equal(right) + equal(up) + equal(down) != 1);
            count = count.wrapping_add(u8::from(is_cell) & equal(right));
        }
        horizontal += u64::from(count);
    }
    (!broken).then_some(horizontal)
}

/// How many bytes lie from `first` to 25 above it.
#[multiversion(targets("x86_64+avx2"))]
pub fn count_letters(bytes: &[u8], first: u8) -> usize {
    let mut total = 0;
    for span in bytes.chunks(256) {
        // Counting the others would overflow a byte only if no letter were there at all.
        let (mut others, mut any_letter) = (0u8, false);
        for byte in span {
            let is_letter = byte.wrapping_sub(first) < 26;
            others = others.wrapping_add(u8::from(!is_letter));
            any_letter |= is_letter;
        }
        total += usize::from(any_letter) * (span.len() - usize::from(others));
    }
    total
}

const RIGHT: u8 = 1;
const DOWN: u8 = 2;
const IS_WALL: u8 = 4;
/// The degree of an L's corner cell.
const ELBOW: u8 = 2;

/// Checks for Ls, with scratch space that lasts from block to block.
#[derive(Default)]
pub struct Ls {
    /// Which of the next cells, right and down, each one equals.
    links: Vec<u8>,
    /// How many neighbours each cell equals.
    degrees: Vec<u8>,
    elbow_labels: Vec<u32>,
}

impl Ls {
    /// Whether every cell equals one neighbour, or two at a right angle, and every pair of equal
    /// neighbours has one of each kind. That holds just when every group is an L.
    pub fn accept<T: Mark>(&mut self, marks: &[T], range: Range<usize>, stride: usize) -> bool {
        self.links.resize(range.len() + 2 * stride, 0);
        self.degrees.resize(range.len() + stride, 0);
        link(&marks[range.start - stride..], stride, &mut self.links);
        all_ls(&self.links, stride, &mut self.degrees)
    }

    /// One label for each L whose elbow is in the range just accepted.
    pub fn labels(&mut self, marks: &[u32]) -> &[u32] {
        self.elbow_labels.resize(marks.len() + 1, 0);
        let labels = self.elbow_labels.as_mut_slice();
        let mut count = 0;
        for (&label, &degree) in marks.iter().zip(&self.degrees) {
            // Written always and kept sometimes: a branch here could not be predicted.
            labels[count] = label;
            count += usize::from(degree == ELBOW);
        }
        &labels[..count]
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn link<T: Mark>(marks: &[T], stride: usize, links: &mut [u8]) {
    for (link, mark, right, down) in izip!(links, marks, &marks[1..], &marks[stride..]) {
        let equal = u8::from(mark == right) * RIGHT + u8::from(mark == down) * DOWN;
        *link = if *mark == T::WALL { IS_WALL } else { equal };
    }
}

/// `links` starts a row above the range and `degrees` at it; both end a row below it.
#[multiversion(targets("x86_64+avx2"))]
fn all_ls(links: &[u8], stride: usize, degrees: &mut [u8]) -> bool {
    let (own, left) = (&links[stride..], &links[stride - 1..]);
    for (degree, own, left, up) in izip!(&mut *degrees, own, left, links) {
        let across = (own & RIGHT) + (left & RIGHT);
        let along = u8::from(own & DOWN != 0) + u8::from(up & DOWN != 0);
        // A cell in the middle of a straight line gets a degree that no pair can add up with.
        *degree = across + along + 2 * u8::from((across == 2) | (along == 2));
    }
    let mut broken = false;
    for (own, degree, right, down) in izip!(own, &*degrees, &degrees[1..], &degrees[stride..]) {
        broken |= (*own != IS_WALL) & (*degree == 0);
        broken |= (own & RIGHT != 0) & (degree + right != 1 + ELBOW);
        broken |= (own & DOWN != 0) & (degree + down != 1 + ELBOW);
    }
    !broken
}
