//! Builds the release archive for the system that it runs on.

mod cargo;
mod notices;
mod pack;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::pack::Member;

const DOCUMENTS: [&str; 5] = [
    "README.md",
    "docs",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "LICENSE-OFL",
];

/// Each shell, and the name under which it looks for a command's completions.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "levelwright.bash"),
    ("elvish", "levelwright.elv"),
    ("fish", "levelwright.fish"),
    ("powershell", "levelwright.ps1"),
    ("zsh", "_levelwright"),
];

/// Build the release archive in target/dist, and print its path
#[derive(Parser)]
#[command(bin_name = "cargo archive")]
struct Args {
    /// Pack this binary instead of building one
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Write a .zip, as on Windows, instead of a .tar.gz
    #[arg(long)]
    zip: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let workspace = cargo::Workspace::load()?;
    let binary = match args.binary {
        Some(binary) => std::path::absolute(binary)?,
        None => cargo::build_release()?,
    };
    let members = members(&workspace, &binary)?;
    let name = format!(
        "levelwright-{}-{}",
        env!("CARGO_PKG_VERSION"),
        cargo::host()?
    );
    let (extension, bytes) = if args.zip || cfg!(windows) {
        ("zip", pack::zip(&name, &members)?)
    } else {
        ("tar.gz", pack::tar_gz(&name, &members)?)
    };
    let folder = workspace.target_directory.join("dist");
    let path = folder.join(format!("{name}.{extension}"));
    fs::create_dir_all(folder)?;
    fs::write(&path, bytes).with_context(|| path.display().to_string())?;
    Ok(writeln!(io::stdout(), "{}", path.display())?)
}

fn members(workspace: &cargo::Workspace, binary: &Path) -> Result<Vec<Member>> {
    let name = format!("levelwright{}", std::env::consts::EXE_SUFFIX);
    let mut members = vec![Member::program(name, read(binary)?)];
    for document in DOCUMENTS {
        for path in files_below(&workspace.workspace_root, document)? {
            let bytes = read(&workspace.workspace_root.join(&path))?;
            members.push(Member::file(path, bytes));
        }
    }
    for (shell, file) in COMPLETIONS {
        let script = output_of(Command::new(binary).args(["completions", shell]))?;
        members.push(Member::file(format!("completions/{file}"), script));
    }
    let notices = notices::write(&workspace.bundled()?)?;
    members.push(Member::file("THIRD-PARTY-NOTICES.txt", notices));
    Ok(members)
}

/// The file `path`, or all the files in that folder but hidden ones, in order, from `root`.
fn files_below(root: &Path, path: &str) -> Result<Vec<String>> {
    if !root.join(path).is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in root.join(path).read_dir()? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            let inner = format!("{path}/{name}");
            files.append(&mut files_below(root, inner.trim_start_matches('/'))?);
        }
    }
    files.sort();
    Ok(files)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| path.display().to_string())
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
