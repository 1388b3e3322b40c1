//! Tests of descriptions and readers, through the public interface.

mod describing;
mod reading;
mod shrinking;

/// A short stand-in for a long text, to pin what a seed gives.
fn digest(text: &str) -> u32 {
    text.bytes().fold(2_166_136_261, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(16_777_619)
    })
}
