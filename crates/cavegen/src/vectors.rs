//! The choice of vector instructions.
//!
//! A function that takes a `simd` token gets the token's instructions only if it is inlined into one
//! of these, which is why so many are `#[inline(always)]`.

use fearless_simd::Simd;

/// Evaluates an expression with what every processor of this family has. That is known when compiling,
/// so it costs nothing and can be used anywhere.
macro_rules! with_baseline {
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!(const { fearless_simd::Level::baseline() }, $simd => $work)
    };
}
pub(crate) use with_baseline;

/// Evaluates an expression with AVX2 where the processor has it, and otherwise with the baseline.
macro_rules! with_vectors {
    ($level:expr, $simd:ident => $work:expr) => {{
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let with_avx2 = $level
            .as_avx2()
            .map(|$simd| fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work));
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let (_, with_avx2) = (&$level, None);
        match with_avx2 {
            Some(result) => result,
            None => $crate::vectors::with_baseline!($simd => $work),
        }
    }};
}
pub(crate) use with_vectors;

/// Does some work in a function of its own, so that what is rare does not crowd what is common.
/// The closure must be `#[inline(always)]`.
#[inline(never)]
pub(crate) fn aside<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(work)
}

/// Whether one instruction can look up many bytes at once. Plain SSE2 has none.
#[inline(always)]
pub(crate) fn can_swizzle<S: Simd>(simd: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return simd.level().as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    !simd.level().is_fallback()
}

/// Has the processor start fetching something that will be read soon.
#[inline(always)]
pub(crate) fn prefetch<T>(item: Option<&T>) {
    #[cfg(target_arch = "x86_64")]
    if let (Some(item), Some(sse2)) = (item, const { fearless_simd::Level::baseline() }.as_sse2()) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        fetch(sse2, std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
