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

/// Takes the first eight of `spaces`, and returns the eight bytes that stand before each.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn before_next_spaces(text: &[u8; 2 * BLOCK], spaces: &mut u64) -> [u64; 8] {
    let mut texts = [0; 8];
    for last_eight in &mut texts {
        let end = BLOCK + spaces.trailing_zeros() as usize;
        *last_eight = u64::from_le_bytes(text[end - 8..end].try_into().unwrap_or_default());
        *spaces &= spaces.wrapping_sub(1);
    }
    texts
}
