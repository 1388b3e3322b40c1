//! Parses a run of plain numbers many at a time. Whatever is unusual ends the run, and is left
//! for the scanner to judge.

use wide::u8x16;

const BLOCK: usize = 64;

/// Reads numbers from 1 to `max` into `numbers`, while each stands between single spaces.
/// `text` must start with the first space. Returns how many numbers, and how many bytes.
pub fn read(text: &[u8], max: u32, numbers: &mut [u32]) -> (usize, usize) {
    let (mut count, mut space) = (0, 0);
    if text.first() != Some(&b' ') {
        return (0, 0);
    }
    // The last bytes are left out, so that eight can be loaded from any digit.
    let blocks = text[1..text.len().saturating_sub(8).max(1)].as_chunks::<BLOCK>();
    for (index, block) in blocks.0.iter().enumerate() {
        let (spaces, strays) = classify(block);
        let mut ends = spaces & strays.wrapping_sub(1) & !strays;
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
        if strays != 0 || spaces == 0 {
            break;
        }
    }
    (count, space)
}

/// A bit for each space, and a bit for each byte that is neither a space nor a digit.
#[inline]
fn classify(block: &[u8; BLOCK]) -> (u64, u64) {
    let (mut spaces, mut digits) = (0, 0);
    for (index, lane) in block.as_chunks::<16>().0.iter().enumerate() {
        let lane = u8x16::new(*lane);
        let value = lane - u8x16::splat(b'0');
        let is_digit = value.min(u8x16::splat(9)).simd_eq(value);
        spaces |= u64::from(lane.simd_eq(u8x16::splat(b' ')).to_bitmask()) << (16 * index);
        digits |= u64::from(is_digit.to_bitmask()) << (16 * index);
    }
    (spaces, !(spaces | digits))
}

/// The value of the first `length` bytes, all digits; 0 if it is no label that we take.
#[inline]
fn parse(text: &[u8], length: usize) -> u32 {
    let eight_at = |at: usize| {
        text[at..]
            .first_chunk()
            .map_or(0, |b| u64::from_le_bytes(*b))
    };
    match (length, text[0]) {
        (_, b'0') => 0,
        (1..=8, _) => eight_digits(eight_at(0) << (8 * (8 - length))),
        (9, first) => u32::from(first - b'0') * 100_000_000 + eight_digits(eight_at(1)),
        _ => 0,
    }
}

/// Joins neighbouring digits into pairs, fours and the whole, with one multiplication each.
#[inline]
fn eight_digits(text: u64) -> u32 {
    let pairs = (text & 0x0F0F_0F0F_0F0F_0F0F).wrapping_mul((10 << 8) + 1) >> 8;
    let fours = (pairs & 0x00FF_00FF_00FF_00FF).wrapping_mul((100 << 16) + 1) >> 16;
    ((fours & 0x0000_FFFF_0000_FFFF).wrapping_mul((10_000 << 32) + 1) >> 32) as u32
}
