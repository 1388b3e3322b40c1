//! Prints rows of numbers several times faster than `write!` does.

use std::io::{self, Write};

use crate::tromino_rows::Label;

const ZEROS: u64 = 0x3030_3030_3030_3030;
const SPACES: u64 = 0x2020_2020_2020_2020;

/// The four digits of every number below 10,000, one a byte, the leading digit lowest.
static DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        let digits = [n / 1000, n / 100 % 10, n / 10 % 10, n % 10];
        table[n as usize] = digits[0] | digits[1] << 8 | digits[2] << 16 | digits[3] << 24;
        n += 1;
    }
    table
};

/// A number's digits and a space, padded so that one move copies it. The last byte is its length.
#[derive(Clone, Copy, Default)]
pub struct Text([u8; 16]);

impl Label for Text {
    /// The numbers must be below 10^9. They mostly differ in the last four digits alone, and then
    /// share the work on the others.
    #[inline(always)]
    fn run<const N: usize>(first: u32) -> [Text; N] {
        let (high, low) = (first as usize / 10_000, first as usize % 10_000);
        if high == 0 || high >= 10_000 || low + N > 10_000 {
            return std::array::from_fn(|step| Text::of(first + step as u32));
        }
        // Leading zeros are the low bytes.
        let zeros = DIGITS[high].trailing_zeros() / 8;
        std::array::from_fn(|step| {
            let digits = u64::from(DIGITS[high]) | u64::from(DIGITS[low + step]) << 32;
            // A digit has the bit of a space already, so only the gap after the digits changes.
            Text::new(
                (digits | ZEROS) >> (8 * zeros) | SPACES,
                SPACES >> 56,
                9 - zeros,
            )
        })
    }
}

impl Text {
    #[inline]
    fn of(number: u32) -> Text {
        let four = |number: u32| u64::from(DIGITS[number as usize % 10_000]);
        let digits = four(number / 10_000) | four(number) << 32;
        let (text, lead) = (digits | ZEROS, u64::from(number / 100_000_000));
        if lead > 0 {
            return Text::new(text << 8 | 0x30 | lead, text >> 56 | 0x2000, 10);
        }
        // The last digit stays even if it is zero.
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        Text::new(text >> (8 * zeros) | SPACES, SPACES >> 56, 9 - zeros)
    }

    #[inline(always)]
    fn new(first_eight: u64, rest: u64, length: u32) -> Text {
        let rest = rest | u64::from(length) << 56;
        Text((u128::from(first_eight) | u128::from(rest) << 64).to_le_bytes())
    }

    /// Writes at least one number as a line; a default `Text` is nothing. `line` is scratch space.
    pub fn write_row<'a>(
        fours: impl ExactSizeIterator<Item = [&'a Text; 4]>,
        line: &mut Vec<u8>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        line.resize(40 * fours.len() + 64, 0);
        let (line, mut end) = (line.as_mut_slice(), 0);
        for four in fours {
            // A window of fixed size needs only one bounds check.
            let (window, mut used) = (&mut line[end..end + 64], 0);
            for Text(text) in four {
                window[used..used + 16].copy_from_slice(text);
                used += usize::from(text[15] % 16);
            }
            end += used;
        }
        line[end - 1] = b'\n';
        out.write_all(&line[..end])
    }
}
