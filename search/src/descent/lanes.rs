//! The operations of a step, on one block of eight circles or on several side by side.
//!
//! All are exact in integers and none mixes lanes, so every width gives the same bits.

use std::ops::{Add, BitAnd, BitXor, Mul, Sub};

use wide::i16x8;

use super::block::{self, Row};

/// The instructions that the kernels run on. They change only the speed.
#[derive(Debug, Clone, Copy)]
pub enum Vectors {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
}

impl Vectors {
    /// Those that this processor has, from the narrowest.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [Self::Portable].into_iter();
        #[cfg(target_arch = "x86_64")]
        let all = all
            .chain(pulp::x86::V3::try_new().map(Self::Avx2))
            .chain(pulp::x86::V4::try_new().map(Self::Avx512));
        all
    }
}

/// Compiles `$job` once for each kind of [`Vectors`], and runs the one for `$vectors`. In it, `$wide`
/// and `$narrow` are the widest [`Lanes`] and those of one block, and `$support` is both supports.
macro_rules! dispatch {
    ($vectors:expr, |$wide:ident, $narrow:ident, $support:ident| $job:expr) => {
        match $vectors {
            Vectors::Portable => {
                type $wide = wide::i16x8;
                type $narrow = wide::i16x8;
                let $support = ((), ());
                $job
            }
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2(avx2) => {
                type $wide = lanes::x86::TwoBlocks;
                type $narrow = lanes::x86::OneBlock;
                let $support = (avx2, avx2);
                avx2.vectorize(
                    #[inline(always)]
                    || $job,
                )
            }
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512(avx512) => {
                type $wide = lanes::x86::FourBlocks;
                type $narrow = lanes::x86::OneBlock;
                let $support = (avx512, *avx512);
                avx512.vectorize(
                    #[inline(always)]
                    || $job,
                )
            }
        }
    };
}
pub(super) use dispatch;

/// A vector of [`Self::BLOCKS`] times eight 16-bit lanes. The methods are named as in `wide`.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
{
    /// Proves that the processor has the instructions.
    type Support: Copy;
    const BLOCKS: usize;

    fn join(support: Self::Support, block: impl Fn(usize) -> i16x8) -> Self;
    fn block(self, index: usize) -> i16x8;
    /// The x, y and r of the circles whose rows `row` gives, by block and lane.
    fn from_rows(support: Self::Support, row: impl Fn(usize, usize) -> Row) -> [Self; 3];

    fn abs(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn mul_scale_round(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn saturating_add_unsigned(self, other: Self) -> Self;
    fn saturating_sub_unsigned(self, other: Self) -> Self;

    #[inline(always)]
    fn simd_gt(self, other: Self) -> Self {
        other.saturating_sub(self).shift_right(15)
    }
}

/// Defines methods of [`Lanes`] that must vanish into their caller.
macro_rules! inline {
    ($(fn $name:ident($($parameters:tt)*) -> $result:ty $body:block)*) => {
        $(#[inline(always)] fn $name($($parameters)*) -> $result $body)*
    };
}

/// On every target: simd128, NEON or SSE2.
impl Lanes for i16x8 {
    type Support = ();
    const BLOCKS: usize = 1;

    inline! {
        fn join(_support: (), block: impl Fn(usize) -> i16x8) -> Self { block(0) }
        fn block(self, _index: usize) -> i16x8 { self }
        fn from_rows(_support: (), row: impl Fn(usize, usize) -> Row) -> [Self; 3] {
            block::from_rows(|lane| row(0, lane))
        }
        fn abs(self) -> Self { self.unsigned_abs().cast_signed() }
        fn min(self, other: Self) -> Self { self.min(other) }
        fn max(self, other: Self) -> Self { self.max(other) }
        fn simd_gt(self, other: Self) -> Self { self.simd_gt(other) }
        fn shift_left(self, bits: u32) -> Self { self << bits }
        fn shift_right(self, bits: u32) -> Self { self >> bits }
        fn mul_scale_round(self, other: Self) -> Self { self.mul_scale_round(other) }
        fn saturating_sub(self, other: Self) -> Self { self.saturating_sub(other) }
        fn saturating_add_unsigned(self, other: Self) -> Self {
            self.cast_unsigned().saturating_add(other.cast_unsigned()).cast_signed()
        }
        fn saturating_sub_unsigned(self, other: Self) -> Self {
            self.cast_unsigned().saturating_sub(other.cast_unsigned()).cast_signed()
        }
    }
}

/// One, two and four blocks in the registers of AVX2 and AVX-512.
#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use std::arch::x86_64::{__m128i, __m256i, __m512i};

    use pastey::paste;
    use pulp::cast;
    use pulp::x86::{V3, V4};

    use super::*;

    /// `$prefix` starts the intrinsics' names, and the three `$sets` of `$support` hold them.
    macro_rules! lanes {
        ($name:ident($support:ty, $vector:ty), $blocks:literal, $prefix:ident, $bits:ident,
         [$words:ident, $products:ident, $others:ident]) => { paste! {
            #[derive(Clone, Copy)]
            pub struct $name($support, $vector);

            lanes!(@operator $name, Add add, $words, [<$prefix _add_epi16>]);
            lanes!(@operator $name, Sub sub, $words, [<$prefix _sub_epi16>]);
            lanes!(@operator $name, Mul mul, $words, [<$prefix _mullo_epi16>]);
            lanes!(@operator $name, BitAnd bitand, $others, [<$prefix _and_ $bits>]);
            lanes!(@operator $name, BitXor bitxor, $others, [<$prefix _xor_ $bits>]);

            impl Lanes for $name {
                type Support = $support;
                const BLOCKS: usize = $blocks;

                lanes!(@binary min, $words, [<$prefix _min_epi16>]);
                lanes!(@binary max, $words, [<$prefix _max_epi16>]);
                lanes!(@binary mul_scale_round, $products, [<$prefix _mulhrs_epi16>]);
                lanes!(@binary saturating_sub, $words, [<$prefix _subs_epi16>]);
                lanes!(@binary saturating_add_unsigned, $words, [<$prefix _adds_epu16>]);
                lanes!(@binary saturating_sub_unsigned, $words, [<$prefix _subs_epu16>]);

                inline! {
                    fn join(support: $support, block: impl Fn(usize) -> i16x8) -> Self {
                        Self(support, cast(std::array::from_fn::<_, $blocks, _>(block)))
                    }
                    fn block(self, index: usize) -> i16x8 { cast::<_, [i16x8; $blocks]>(self.1)[index] }
                    fn abs(self) -> Self { Self(self.0, self.0.$products.[<$prefix _abs_epi16>](self.1)) }
                    fn shift_left(self, bits: u32) -> Self {
                        Self(self.0, self.0.$words.[<$prefix _sll_epi16>](self.1, cast([u64::from(bits), 0])))
                    }
                    fn shift_right(self, bits: u32) -> Self {
                        Self(self.0, self.0.$words.[<$prefix _sra_epi16>](self.1, cast([u64::from(bits), 0])))
                    }
                    // As `block::from_rows`, but with two rows to a load's worth of lanes.
                    fn from_rows(support: $support, row: impl Fn(usize, usize) -> Row) -> [Self; 3] {
                        let (words, others) = (support.$words, support.$others);
                        let mut loaded = [[[0; 2]; $blocks]; 4];
                        for (pairs, lane) in loaded.iter_mut().zip([0, 1, 4, 5]) {
                            for (block, pair) in pairs.iter_mut().enumerate() {
                                *pair = [row(block, lane), row(block, lane + 2)];
                            }
                        }
                        let [p, q, r, s]: [$vector; 4] = cast(loaded);
                        let (a, b) = (words.[<$prefix _unpacklo_epi16>](p, q), words.[<$prefix _unpackhi_epi16>](p, q));
                        let (c, d) = (words.[<$prefix _unpacklo_epi16>](r, s), words.[<$prefix _unpackhi_epi16>](r, s));
                        let centres = (others.[<$prefix _unpacklo_epi32>](a, b), others.[<$prefix _unpacklo_epi32>](c, d));
                        let radii = (others.[<$prefix _unpackhi_epi32>](a, b), others.[<$prefix _unpackhi_epi32>](c, d));
                        [
                            Self(support, others.[<$prefix _unpacklo_epi64>](centres.0, centres.1)),
                            Self(support, others.[<$prefix _unpackhi_epi64>](centres.0, centres.1)),
                            Self(support, others.[<$prefix _unpacklo_epi64>](radii.0, radii.1)),
                        ]
                    }
                }
            }
        }};
        (@operator $name:ident, $operator:ident $method:ident, $set:ident, $intrinsic:ident) => {
            impl $operator for $name {
                type Output = Self;
                lanes!(@binary $method, $set, $intrinsic);
            }
        };
        (@binary $method:ident, $set:ident, $intrinsic:ident) => {
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0, self.0.$set.$intrinsic(self.1, other.1))
            }
        };
    }

    lanes!(OneBlock(V3, __m128i), 1, _mm, si128, [sse2, ssse3, sse2]);
    lanes!(TwoBlocks(V3, __m256i), 2, _mm256, si256, [avx2, avx2, avx2]);
    lanes!(
        FourBlocks(V4, __m512i),
        4,
        _mm512,
        si512,
        [avx512bw, avx512bw, avx512f]
    );
}
