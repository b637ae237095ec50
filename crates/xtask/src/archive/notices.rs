//! The notices that the licences of the bundled crates ask us to pass on.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::cargo::{cargo, host};

/// Words from the licence of each C library. When an update changes such a file, `cargo-about`
/// merely warns and leaves it out.
const C_LIBRARIES: [(&str, &str); 4] = [
    ("bzip2-sys", "Julian R Seward"),
    ("liblzma-sys", "BSD Zero Clause License"),
    ("libz-sys", "Jean-loup Gailly"),
    ("zstd-sys", "Meta Platforms"),
];

/// Every crate of the program on this system, under the text of its licence.
pub fn gather() -> Result<String> {
    // It refuses to print under PowerShell.
    let file = tempfile::NamedTempFile::new()?.into_temp_path();
    cargo(&[
        "about",
        "generate",
        "notices.hbs",
        "--config=about.toml",
        "--manifest-path=../cli/Cargo.toml",
        "--fail",
        &format!("--target={}", host()?),
        &format!("--output-file={}", file.display()),
    ])
    .context("the notices need `cargo install --locked --features cli cargo-about`")?;
    let notices = fs::read_to_string(file)?;
    for (name, words) in C_LIBRARIES {
        ensure!(
            notices.contains(words),
            "the licence of the C library in {name} is missing: update crates/xtask/about.toml"
        );
    }
    Ok(notices)
}
