//! The two steps of the hot loops that a compiler cannot vectorise by itself.
//!
//! A loop is written once over [`Lanes`], marked `#[inline(always)]`, and entered through
//! [`with_lanes`], which compiles it once for any processor and once for those with AVX2.

use std::array::from_fn;

use bytemuck::cast;

/// How many values an operation takes, so that a `u64` has a bit for each, the first lowest.
pub const BLOCK: usize = 64;

pub trait Lanes: Copy {
    /// The highest bit of each byte.
    fn high_bits(self, bytes: [u8; BLOCK]) -> u64;

    /// The number that each eight bytes end with. They hold only digits and spaces.
    fn last_numbers(self, texts: [u64; 8]) -> [u32; 8];

    /// At which places `test` holds of the two blocks.
    #[inline(always)]
    fn compare<T: Copy>(self, a: &[T; BLOCK], b: &[T; BLOCK], test: impl Fn(T, T) -> bool) -> u64 {
        let mut truths = [0; BLOCK];
        for at in 0..BLOCK {
            truths[at] = if test(a[at], b[at]) { 0xFF } else { 0 };
        }
        self.high_bits(truths)
    }

    #[inline(always)]
    fn select<T: Copy>(self, values: &[T; BLOCK], test: impl Fn(T) -> bool) -> u64 {
        self.compare(values, values, |value, _| test(value))
    }
}

/// Evaluates `$body` with `$lanes` bound to the widest vectors that this processor has.
macro_rules! with_lanes {
    (|$lanes:ident| $body:expr) => {{
        #[cfg_attr(not(target_arch = "x86_64"), expect(unused_labels))]
        let result = 'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($lanes) = *$crate::vectors::avx2::DETECTED {
                break 'chosen $lanes.enter(
                    #[inline(always)]
                    || $body,
                );
            }
            let $lanes = $crate::vectors::Portable;
            $body
        };
        result
    }};
}
pub(crate) use with_lanes;

/// Vectors of 16 bytes, which every processor has or can imitate.
#[derive(Clone, Copy)]
pub struct Portable;

impl Lanes for Portable {
    #[inline(always)]
    fn high_bits(self, bytes: [u8; BLOCK]) -> u64 {
        let parts: [wide::u8x16; 4] = cast(bytes);
        let masks = parts.iter().map(|part| part.move_mask() as u64);
        masks.rfold(0, |all, mask| all << 16 | mask)
    }

    #[inline(always)]
    fn last_numbers(self, texts: [u64; 8]) -> [u32; 8] {
        from_fn(|at| {
            // A space lacks this bit of a digit. From the last one back is the number before.
            let last_space = (!texts[at] & 0x1010_1010_1010_1010).leading_zeros();
            eight_digits(texts[at] & !u64::MAX.unbounded_shr(last_space))
        })
    }
}

/// Joins neighbouring digits into pairs, fours and the whole, with one multiplication each.
#[inline(always)]
pub fn eight_digits(text: u64) -> u32 {
    let pairs = (text & 0x0F0F_0F0F_0F0F_0F0F).wrapping_mul((10 << 8) + 1) >> 8;
    let fours = (pairs & 0x00FF_00FF_00FF_00FF).wrapping_mul((100 << 16) + 1) >> 16;
    ((fours & 0x0000_FFFF_0000_FFFF).wrapping_mul((10_000 << 32) + 1) >> 32) as u32
}

/// Each `unsafe` here only calls instructions, which a value of `Avx2` proves to be there. Memory
/// is reached through checked casts alone.
#[cfg(target_arch = "x86_64")]
pub mod avx2 {
    use std::arch::x86_64::*;
    use std::sync::LazyLock;

    use super::{BLOCK, Lanes, cast};

    #[derive(Clone, Copy)]
    pub struct Avx2(());

    pub static DETECTED: LazyLock<Option<Avx2>> = LazyLock::new(|| {
        let is_there = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        is_there.then_some(Avx2(()))
    });

    impl Avx2 {
        /// Runs `work`, compiled for these instructions as far as it is inlined.
        pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            unsafe { enabled(work) }
        }

        /// The number at the end of each eight bytes, as its last four digits and those before.
        #[inline(always)]
        fn halves(self, texts: [u64; 4]) -> __m256i {
            let backwards: [u8; 32] = std::array::from_fn(|at| (at as u8 ^ 7) % 16);
            unsafe {
                let texts = _mm256_shuffle_epi8(cast(texts), cast(backwards));
                // Taking one from the spaces leaves ones on the digits before the first of them.
                let spaces = _mm256_cmpeq_epi8(texts, _mm256_set1_epi8(b' ' as i8));
                let own = _mm256_sub_epi64(spaces, _mm256_set1_epi64x(1));
                let digits = _mm256_and_si256(texts, _mm256_set1_epi8(15));
                let digits = _mm256_and_si256(digits, own);
                let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
                _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1))
            }
        }
    }

    impl Lanes for Avx2 {
        #[inline(always)]
        fn high_bits(self, bytes: [u8; BLOCK]) -> u64 {
            let [low, high]: [__m256i; 2] = cast(bytes);
            let (low, high) = unsafe { (_mm256_movemask_epi8(low), _mm256_movemask_epi8(high)) };
            u64::from(low as u32) | u64::from(high as u32) << 32
        }

        #[inline(always)]
        fn last_numbers(self, [a, b, c, d, e, f, g, h]: [u64; 8]) -> [u32; 8] {
            // Packing takes two from each side in turn.
            let (left, right) = (self.halves([a, b, e, f]), self.halves([c, d, g, h]));
            cast(unsafe {
                let halves = _mm256_packus_epi32(left, right);
                _mm256_madd_epi16(halves, _mm256_set1_epi32(10_000 << 16 | 1))
            })
        }
    }
}
