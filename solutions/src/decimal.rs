//! Prints rows of numbers many times faster than `write!` does.

use std::io::{self, Write};

const ZEROS: u64 = 0x3030_3030_3030_3030;
const SPACES: u64 = 0x2020_2020_2020_2020;

/// The four digits of every number below 10,000, one a byte, the leading digit lowest.
pub static DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        let digits = [n / 1000, n / 100 % 10, n / 10 % 10, n % 10];
        table[n as usize] = digits[0] | digits[1] << 8 | digits[2] << 16 | digits[3] << 24;
        n += 1;
    }
    table
};

/// A number's digits and a space, padded so that one move copies it. The last byte is its width.
#[derive(Clone, Copy)]
pub struct Text(pub [u8; 16]);

impl Text {
    /// The number must be below 10^9.
    #[inline]
    pub fn of(number: u32) -> Text {
        let four = |number: u32| u64::from(DIGITS[number as usize % 10_000]);
        let digits = four(number / 10_000) | four(number) << 32;
        let (text, lead) = (digits | ZEROS, u64::from(number / 100_000_000));
        if lead > 0 {
            return Text::new(text << 8 | 0x30 | lead, text >> 56 | 0x2000, 10);
        }
        // Leading zeros are the low bytes. The last digit stays even if it is zero.
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        // A digit has the bit of a space already, so only the gap after the digits changes.
        Text::new(text >> (8 * zeros) | SPACES, SPACES >> 56, 9 - zeros)
    }

    #[inline]
    fn new(first_eight: u64, rest: u64, width: u32) -> Text {
        let rest = rest | u64::from(width) << 56;
        Text((u128::from(first_eight) | u128::from(rest) << 64).to_le_bytes())
    }

    #[inline]
    pub fn width(&self) -> usize {
        usize::from(self.0[15])
    }
}

/// A line in the making. Each number is stored with its padding, which the next one overwrites.
pub struct Line {
    bytes: Vec<u8>,
    end: usize,
}

impl Line {
    pub fn with_room_for(numbers: usize) -> Line {
        let bytes = vec![0; 10 * numbers + 16];
        Line { bytes, end: 0 }
    }

    #[inline]
    pub fn extend(&mut self, texts: impl IntoIterator<Item = Text>) {
        let (room, mut used) = (self.claim(0), 0);
        for text in texts {
            room[used..used + 16].copy_from_slice(&text.0);
            used += text.width();
        }
        self.end += used;
    }

    /// Lengthens the line, and returns the new bytes with all the room after them.
    #[inline]
    pub fn claim(&mut self, length: usize) -> &mut [u8] {
        self.end += length;
        &mut self.bytes[self.end - length..]
    }

    /// Writes the line, which must have a number, and starts the next.
    pub fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let end = std::mem::take(&mut self.end);
        self.bytes[end - 1] = b'\n';
        out.write_all(&self.bytes[..end])
    }
}
