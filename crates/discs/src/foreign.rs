//! Other crates' decoders, which may panic on a damaged image. WebAssembly cannot catch that.

use std::fmt::Display;
use std::io::{Read, Seek};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use levelwright_vfs::{ReadAt, Result};

use crate::damage::damaged;

/// Runs a decoder of `wrapper` files, and turns any failure of it into our error.
pub(super) fn decode<T, E: Display>(
    wrapper: &str,
    decoder: impl FnOnce() -> Result<T, E>,
) -> Result<T> {
    match panic::catch_unwind(AssertUnwindSafe(decoder)) {
        Ok(result) => result.map_err(|error| damaged(wrapper, error)),
        Err(_) => Err(damaged(wrapper, "its decoder failed")),
    }
}

/// A disc's bytes as another crate decodes them.
pub(super) struct Decoded<R> {
    pub wrapper: &'static str,
    pub stream: Mutex<R>,
}

impl<R: Read + Seek + Send> ReadAt for Decoded<R> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        decode(self.wrapper, || self.stream.read_at(offset, buffer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decoders_panic_is_an_error() {
        let error = decode::<(), &str>("WIA", || panic!("theirs")).unwrap_err();
        let message = error.to_string();
        assert!(message.starts_with("the WIA image is cut off or damaged"));
    }
}
