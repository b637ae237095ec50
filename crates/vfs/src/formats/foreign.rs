//! Other crates' decoders, which may panic on a damaged image.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{Read, Seek};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once};

use super::damaged;
use crate::Result;
use crate::blob::ReadAt;

thread_local! {
    /// Whether this thread is inside [`decode`].
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Runs a decoder of `wrapper` files, and turns any failure of it into our error.
pub(super) fn decode<T, E: Display>(
    wrapper: &str,
    decoder: impl FnOnce() -> Result<T, E>,
) -> Result<T> {
    hush_decoders();
    let was_decoding = IS_DECODING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decoder));
    IS_DECODING.set(was_decoding);
    match outcome {
        Ok(result) => result.map_err(|error| damaged(wrapper, error)),
        Err(_) => Err(damaged(wrapper, "its tables contradict each other")),
    }
}

/// A panic is printed before it is caught, and only the process's hook can prevent that. Every
/// other panic still reaches the hook that was there.
fn hush_decoders() {
    static HUSHED: Once = Once::new();
    // The hook cannot be changed during a panic.
    if std::thread::panicking() {
        return;
    }
    HUSHED.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_DECODING.get() {
                earlier(info);
            }
        }));
    });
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
    use std::process::Command;

    use super::*;

    /// The hook belongs to the process, so the test runs itself again to read what is printed.
    #[test]
    fn a_decoders_panic_is_an_error_and_only_other_panics_are_printed() {
        const AGAIN: &str = "LEVELWRIGHT_TEST_PANICS";
        if std::env::var_os(AGAIN).is_some() {
            let outcome = decode::<(), &str>("WIA", || panic!("theirs"));
            panic!("ours: {}", outcome.unwrap_err());
        }
        let output = Command::new(std::env::current_exe().unwrap())
            .args(["a_decoders_panic_is_an_error", "--nocapture"])
            .env(AGAIN, "1")
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stderr);
        assert!(printed.contains("ours: the WIA image is cut off or damaged"));
        assert!(!printed.contains("theirs"), "{printed}");
    }
}
