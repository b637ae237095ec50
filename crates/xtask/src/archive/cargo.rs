//! What Cargo knows and does for us.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::output_of;

const PACKAGE: &str = "--package=levelwright-cli";

/// As much of `cargo metadata` as we need.
#[derive(Deserialize)]
pub struct Workspace {
    pub target_directory: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub repository: Option<String>,
    pub manifest_path: PathBuf,
    /// `None` for our own crates.
    source: Option<String>,
}

fn cargo(args: &[&str]) -> Result<String> {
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
        PACKAGE,
        "--message-format=json-render-diagnostics",
    ])?;
    let built = |line| serde_json::from_str::<Message>(line).ok()?.executable;
    messages
        .lines()
        .find_map(built)
        .context("Cargo built no binary")
}

impl Workspace {
    pub fn load() -> Result<Self> {
        let metadata = cargo(&[
            "metadata",
            "--format-version=1",
            "--filter-platform",
            &host()?,
        ])?;
        Ok(serde_json::from_str(&metadata)?)
    }

    /// Other people's crates whose code is in the binary. The metadata alone would add those that
    /// only tests and build scripts use.
    pub fn bundled(&self) -> Result<Vec<&Package>> {
        let tree = cargo(&[
            "tree",
            PACKAGE,
            "--edges=normal,no-proc-macro",
            "--prefix=none",
        ])?;
        let linked: HashSet<_> = tree
            .lines()
            .filter_map(|line| {
                let mut words = line.split(' ');
                Some((words.next()?, words.next()?.strip_prefix('v')?))
            })
            .collect();
        let foreign = self.packages.iter().filter(|it| it.source.is_some());
        Ok(foreign
            .filter(|it| linked.contains(&(&*it.name, &*it.version)))
            .collect())
    }
}
