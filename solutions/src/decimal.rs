//! Prints rows of numbers several times faster than `write!` does.

use std::io::{self, Write};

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

const ASCII_ZEROS: u64 = 0x3030_3030_3030_3030;
/// Nine digits and a space.
const MAX_WIDTH: usize = 10;

/// Writes `numbers`, each below 10^9 and at least one, as a line. `line` is scratch space.
pub fn write_row(numbers: &[u32], line: &mut Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    line.resize(numbers.len() * MAX_WIDTH, 0);
    let line = line.as_mut_slice();
    let mut end = 0;
    for &number in numbers {
        let slot = &mut line[end..end + MAX_WIDTH];
        end += if number < 100_000_000 {
            let digits = eight_digits(number);
            // Leading zeros are the low bytes. The last digit stays even if it is zero.
            let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
            let text = (digits | ASCII_ZEROS) >> (8 * zeros);
            slot[..8].copy_from_slice(&text.to_le_bytes());
            slot[8 - zeros] = b' ';
            9 - zeros
        } else {
            let text = eight_digits(number % 100_000_000) | ASCII_ZEROS;
            slot[0] = b'0' + (number / 100_000_000) as u8;
            slot[1..9].copy_from_slice(&text.to_le_bytes());
            slot[9] = b' ';
            10
        };
    }
    line[end - 1] = b'\n';
    out.write_all(&line[..end])
}

#[inline]
fn eight_digits(number: u32) -> u64 {
    let (high, low) = (number / 10_000, number % 10_000);
    u64::from(DIGITS[high as usize]) | u64::from(DIGITS[low as usize]) << 32
}
