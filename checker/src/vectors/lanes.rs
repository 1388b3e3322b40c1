//! What each kind of vector can do.

/// How many values an operation takes, so that a `u64` has a bit for each, the first lowest.
pub const BLOCK: usize = 64;

pub trait Lanes: Copy {
    fn equal_bytes(self, a: &[u8; BLOCK], b: &[u8; BLOCK]) -> u64;

    fn equal_words(self, a: &[u32; BLOCK], b: &[u32; BLOCK]) -> u64;

    /// Which lie from `low` to `high`.
    fn bytes_within(self, bytes: &[u8; BLOCK], low: u8, high: u8) -> u64;

    fn words_within(self, words: &[u32; BLOCK], low: u32, high: u32) -> u64;

    /// Writes the number that stands before each space in the second half of `text`. Each must
    /// have one to eight digits and follow a space. `spaces` has a word for each half, and neither
    /// is 0. What lies in `numbers` after the last one is left undefined.
    fn numbers_before_spaces(
        self,
        text: &[u8; 2 * BLOCK],
        spaces: [u64; 2],
        numbers: &mut [u32; BLOCK / 2],
    );
}
