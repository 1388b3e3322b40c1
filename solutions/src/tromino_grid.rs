//! Prints the cover as a grid of tile numbers.
//!
//! The numbers in a stretch lie close together, so they mostly differ in their last four digits
//! alone. Then the others are worked out once, and all have the same width: each number's place in
//! the line is known without waiting for the one before.

use std::io::{self, Write};

use crate::decimal::{self, Line, Text};
use crate::tromino::Square;
use crate::tromino_rows::{self, Turns};

/// No offset in a stretch is larger.
const LEAF_TILES: u32 = tromino_rows::LEAF.pow(2) / 3;

pub fn write_grid(square: Square, turns: Turns, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Line::with_room_for(square.side as usize);
    tromino_rows::for_each_row(square, turns, |row| {
        for stretch in row.stretches() {
            let mut offsets = stretch.offsets;
            if let Some((col, label)) = stretch.hole {
                push_near(&mut line, stretch.base, &offsets[..col]);
                line.extend([Text::of(label)]);
                offsets = &offsets[col + 1..];
            }
            push_near(&mut line, stretch.base, offsets);
        }
        line.finish(out)
    })
}

/// Adds `base + offset` for each offset.
#[inline]
pub fn push_near(line: &mut Line, base: u32, offsets: &[u16]) {
    let low = base % 10_000;
    if base < 1000 || low + LEAF_TILES >= 10_000 {
        let numbers = offsets.iter().map(|&offset| base + u32::from(offset));
        return line.extend(numbers.map(Text::of));
    }
    let (model, lows) = (Text::of(base), &decimal::DIGITS[low as usize..]);
    let room = line.claim(model.width() * offsets.len());
    match model.width() {
        5 => fill::<5>(room, model, lows, offsets),
        6 => fill::<6>(room, model, lows, offsets),
        7 => fill::<7>(room, model, lows, offsets),
        8 => fill::<8>(room, model, lows, offsets),
        9 => fill::<9>(room, model, lows, offsets),
        _ => fill::<10>(room, model, lows, offsets),
    }
}

/// Stores a copy of `model` for each offset, with `lows[offset]` as its last four digits.
#[inline]
fn fill<const WIDTH: usize>(room: &mut [u8], model: Text, lows: &[u32], offsets: &[u16]) {
    for (text, &offset) in room.chunks_exact_mut(WIDTH).zip(offsets) {
        let digits = lows[usize::from(offset)] | u32::from_le_bytes(*b"0000");
        text.copy_from_slice(&model.0[..WIDTH]);
        text[WIDTH - 5..][..4].copy_from_slice(&digits.to_le_bytes());
    }
}
