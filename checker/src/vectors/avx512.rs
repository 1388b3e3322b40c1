//! Vectors of 64 bytes.
//!
//! Each `unsafe` here only calls instructions, which a value of `Avx512` proves to be there.
//! Memory is reached through checked casts alone.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::Avx2;
use super::lanes::{BLOCK, Lanes, before_next_spaces};

#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Avx512> {
        let is_there = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| is_there).map(|_| Avx512(()))
    }

    /// Runs `work`, compiled for these instructions as far as it is inlined.
    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512bw,avx512cd,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        unsafe { enabled(work) }
    }
}

impl Lanes for Avx512 {
    #[inline(always)]
    fn equal_bytes(self, a: &[u8; BLOCK], b: &[u8; BLOCK]) -> u64 {
        unsafe { _mm512_cmpeq_epi8_mask(cast(*a), cast(*b)) }
    }

    #[inline(always)]
    fn equal_words(self, a: &[u32; BLOCK], b: &[u32; BLOCK]) -> u64 {
        let (a, b, mut bits): ([__m512i; 4], [__m512i; 4], _) = (cast(*a), cast(*b), 0);
        for at in 0..4 {
            bits |= u64::from(unsafe { _mm512_cmpeq_epi32_mask(a[at], b[at]) }) << (16 * at);
        }
        bits
    }

    #[inline(always)]
    fn bytes_within(self, bytes: &[u8; BLOCK], low: u8, high: u8) -> u64 {
        unsafe {
            let above = _mm512_sub_epi8(cast(*bytes), cast([low; BLOCK]));
            _mm512_cmple_epu8_mask(above, cast([high - low; BLOCK]))
        }
    }

    #[inline(always)]
    fn words_within(self, words: &[u32; BLOCK], low: u32, high: u32) -> u64 {
        let (parts, mut bits): ([__m512i; 4], _) = (cast(*words), 0);
        for (at, part) in parts.into_iter().enumerate() {
            let truths = unsafe {
                let above = _mm512_sub_epi32(part, cast([low; 16]));
                _mm512_cmple_epu32_mask(above, cast([high - low; 16]))
            };
            bits |= u64::from(truths) << (16 * at);
        }
        bits
    }

    #[inline(always)]
    fn numbers_before_spaces(
        self,
        text: &[u8; 2 * BLOCK],
        [_, mut spaces]: [u64; 2],
        numbers: &mut [u32; BLOCK / 2],
    ) {
        for eight in numbers.as_chunks_mut::<8>().0 {
            let texts = cast(before_next_spaces(text, &mut spaces));
            *eight = cast(unsafe {
                // A space lacks this bit of a digit. From the last one back is the number before.
                let last_space =
                    _mm512_lzcnt_epi64(_mm512_andnot_si512(texts, _mm512_set1_epi8(16)));
                let others = _mm512_srlv_epi64(_mm512_set1_epi8(!0), last_space);
                let digits =
                    _mm512_andnot_si512(others, _mm512_and_si512(texts, _mm512_set1_epi8(15)));
                let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(0x0100 + 10));
                let fours = _mm512_madd_epi16(pairs, _mm512_set1_epi32(0x1_0000 + 100));
                _mm256_madd_epi16(
                    _mm512_cvtepi32_epi16(fours),
                    _mm256_set1_epi32(0x1_0000 + 10_000),
                )
            });
            if spaces == 0 {
                return;
            }
        }
    }
}
