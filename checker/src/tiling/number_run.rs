//! Parses a run of plain numbers many at a time. Whatever is unusual ends the run, and is left
//! for the scanner to judge.

use crate::vectors::{BLOCK, Lanes, eight_digits, with_lanes};

/// Reads numbers from 1 to `max` into `numbers`, while each stands between single spaces.
/// `text` must start with the first space. Returns how many numbers, and how many bytes.
/// The rest of `numbers` may be written over.
pub fn read(text: &[u8], max: u32, numbers: &mut [u32]) -> (usize, usize) {
    if text.first() != Some(&b' ') {
        return (0, 0);
    }
    with_lanes!(|lanes| {
        let (count, bytes) = read_by_blocks(lanes, text, max, numbers);
        let more = read_singly(lanes, &text[bytes..], max, &mut numbers[count..]);
        (count + more.0, bytes + more.1)
    })
}

/// Takes each block's numbers at once, while they have eight digits at most.
#[inline(always)]
fn read_by_blocks(lanes: impl Lanes, text: &[u8], max: u32, numbers: &mut [u32]) -> (usize, usize) {
    // A block is seen with the one before it. The first comes after nothing but its space.
    let mut opening = [b' '; 2 * BLOCK];
    let Some(first) = text[1..].first_chunk::<BLOCK>() else {
        return (0, 0);
    };
    opening[BLOCK..].copy_from_slice(first);
    let (mut pair, mut before) = (&opening, u64::MAX);
    let (mut count, mut end) = (0, 1);
    while let Some(room) = numbers[count..].first_chunk_mut() {
        let block = &pair.as_chunks().0[1];
        let (spaces, unexpected) = classify(lanes, block);
        let starts = spaces << 1 | before >> 63;
        let empty_or_padded = starts & (spaces | lanes.select(block, |byte| byte == b'0'));
        if unexpected | empty_or_padded != 0 || has_nine_digits(before, spaces) {
            break;
        }
        numbers_before_spaces(lanes, pair, spaces, room);
        count += spaces.count_ones() as usize;
        before = spaces;
        end += BLOCK;
        match text[end - BLOCK..].first_chunk() {
            Some(next) => pair = next,
            None => break,
        }
    }
    let mut highest = 0;
    for &number in &numbers[..count] {
        highest = highest.max(number);
    }
    if highest <= max {
        (count, end - 1 - before.leading_zeros() as usize)
    } else {
        (0, 0)
    }
}

/// Writes the number that stands before each of `spaces`, which are in the second half of `text`.
#[inline(always)]
fn numbers_before_spaces(
    lanes: impl Lanes,
    text: &[u8; 2 * BLOCK],
    mut spaces: u64,
    numbers: &mut [u32; BLOCK / 2],
) {
    for eight in numbers.as_chunks_mut().0 {
        let mut texts = [0; 8];
        for last_eight in &mut texts {
            *last_eight = eight_bytes(&text[BLOCK - 8 + spaces.trailing_zeros() as usize..]);
            spaces &= spaces.wrapping_sub(1);
        }
        *eight = lanes.last_numbers(texts);
        if spaces == 0 {
            return;
        }
    }
}

/// The first eight bytes, the first lowest; 0 if there are fewer.
#[inline(always)]
fn eight_bytes(text: &[u8]) -> u64 {
    text.first_chunk().copied().map_or(0, u64::from_le_bytes)
}

/// Whether nine bytes in a row, which end in the second block, hold no space.
#[inline(always)]
fn has_nine_digits(before: u64, spaces: u64) -> bool {
    let mut near_space = spaces | spaces << 1;
    near_space |= near_space << 2;
    near_space |= near_space << 4;
    let across = before.leading_zeros() + spaces.trailing_zeros();
    (near_space | spaces << 8 | 0xFF != u64::MAX) | (across > 8)
}

#[inline(always)]
fn read_singly(lanes: impl Lanes, text: &[u8], max: u32, numbers: &mut [u32]) -> (usize, usize) {
    let (mut count, mut space) = (0, 0);
    // The last bytes are left out, so that eight can be loaded from any digit.
    let blocks = text[1..text.len().saturating_sub(8).max(1)].as_chunks::<BLOCK>();
    for (index, block) in blocks.0.iter().enumerate() {
        let (spaces, unexpected) = classify(lanes, block);
        let mut ends = spaces & unexpected.wrapping_sub(1) & !unexpected;
        while ends != 0 {
            let end = 1 + index * BLOCK + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            let value = parse(&text[space + 1..], end - space - 1);
            let (Some(slot), true) = (numbers.get_mut(count), value.wrapping_sub(1) < max) else {
                return (count, space);
            };
            *slot = value;
            count += 1;
            space = end;
        }
        if unexpected != 0 || spaces == 0 {
            break;
        }
    }
    (count, space)
}

/// A bit for each space, and a bit for each byte that is neither a space nor a digit.
#[inline(always)]
fn classify(lanes: impl Lanes, block: &[u8; BLOCK]) -> (u64, u64) {
    let spaces = lanes.select(block, |byte| byte == b' ');
    let digits = lanes.select(block, |byte| byte.is_ascii_digit());
    (spaces, !(spaces | digits))
}

/// The value of the first `length` bytes, all digits; 0 if it is no label that we take.
#[inline(always)]
fn parse(text: &[u8], length: usize) -> u32 {
    match (length, text[0]) {
        (_, b'0') => 0,
        (1..=8, _) => eight_digits(eight_bytes(text) << (8 * (8 - length))),
        (9, first) => u32::from(first - b'0') * 100_000_000 + eight_digits(eight_bytes(&text[1..])),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_of_up_to_eight_digits_are_taken_by_blocks() {
        let mixed = " 1 10 100 1000 10000 100000 1000000 10000000 10000000";
        for text in [" 10000000".repeat(150), mixed.repeat(70)] {
            let (_, bytes) = with_lanes!(|lanes| {
                read_by_blocks(lanes, text.as_bytes(), u32::MAX, &mut [0; 999])
            });
            assert!(text.len() - bytes < 2 * BLOCK);
        }
    }
}
