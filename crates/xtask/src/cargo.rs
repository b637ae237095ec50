//! What Cargo knows and does for us.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// Runs a command in this crate's folder, and gives what it prints.
pub fn cargo(args: &[&str]) -> Result<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    output_of(cargo.args(args).arg("--locked"))
}

/// The name of this system, such as `x86_64-pc-windows-msvc`.
pub fn host() -> Result<String> {
    let version = cargo(&["version", "--verbose"])?;
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("`cargo version` names no host")?.to_owned())
}

/// Builds the binary, and gives its path.
pub fn build_release() -> Result<PathBuf> {
    #[derive(Deserialize)]
    struct Message {
        executable: Option<PathBuf>,
    }
    let messages = cargo(&[
        "build",
        "--release",
        "--package=levelwright-cli",
        "--message-format=json-render-diagnostics",
    ])?;
    let built = |line| serde_json::from_str::<Message>(line).ok()?.executable;
    messages
        .lines()
        .find_map(built)
        .context("Cargo built no binary")
}

pub fn target_directory() -> Result<PathBuf> {
    #[derive(Deserialize)]
    struct Metadata {
        target_directory: PathBuf,
    }
    let metadata = cargo(&["metadata", "--format-version=1", "--no-deps"])?;
    Ok(serde_json::from_str::<Metadata>(&metadata)?.target_directory)
}

/// Runs any command, and gives what it prints.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
