//! What the tests of several crates share.

#[cfg(feature = "sources")]
pub mod sources;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use sha2::{Digest, Sha256};

/// One game's files in the built-in demo, by their paths from the disc's root.
///
/// # Panics
///
/// If no game has the id `game`.
pub fn demo(game: &str) -> Vec<(String, Vec<u8>)> {
    let files: Vec<_> = levelwright_demo::files()
        .filter(|file| file.game == game)
        .map(|file| {
            (
                file.path.to_owned(),
                file.content.to_vec().expect("the demo is sound"),
            )
        })
        .collect();
    assert!(!files.is_empty(), "the demo has nothing of `{game}`");
    files
}

/// A path in the outside test data, for tests marked `#[ignore = "needs LEVELWRIGHT_TEST_DATA"]`.
///
/// # Panics
///
/// If that variable is not set.
pub fn test_data(path: &str) -> PathBuf {
    let root = std::env::var_os("LEVELWRIGHT_TEST_DATA").expect("LEVELWRIGHT_TEST_DATA is not set");
    Path::new(&root).join(path)
}

/// A SHA-256 digest as `sha256sum` prints it.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Runs the Khronos validator, which needs Node.js and an `npm ci` in `tools/`.
///
/// # Panics
///
/// If it finds an error, or cannot be run.
pub fn validate_glb(glb: &[u8]) {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tools/validate-gltf.mjs");
    let mut node = Command::new("node")
        .args([script.as_os_str(), "-".as_ref()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("Node.js should be installed");
    let sent = node.stdin.take().expect("it was piped").write_all(glb);
    let output = node.wait_with_output().expect("it was started");
    assert!(
        sent.is_ok() && output.status.success(),
        "the glTF validator failed (it needs `npm ci` in tools/):\n{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
}

/// The JSON chunk of a `.glb`.
///
/// # Panics
///
/// If there is none.
pub fn glb_json(glb: &[u8]) -> serde_json::Value {
    assert_eq!((&glb[..4], &glb[16..20]), (&b"glTF"[..], &b"JSON"[..]));
    let length = u32::from_le_bytes([glb[12], glb[13], glb[14], glb[15]]) as usize;
    serde_json::from_slice(&glb[20..20 + length]).expect("the chunk should be JSON")
}
