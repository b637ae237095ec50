//! Builds the release archive for the system that it runs on.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::cargo::{self, output_of};
use crate::checkout::{files_below, locate, read, write};
use crate::notices;
use crate::pack::{self, Member};

const DOCUMENTS: [&str; 7] = [
    "README.md",
    "CHANGELOG.md",
    "CONTRIBUTING.md",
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

#[derive(clap::Args)]
pub struct Args {
    /// Pack this binary instead of building one
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Write a .zip, as on Windows, instead of a .tar.gz
    #[arg(long)]
    zip: bool,
}

pub fn build(args: &Args) -> Result<PathBuf> {
    // First, so that a missing tool is known before the long build.
    let notices = notices::of_program()?;
    let binary = match &args.binary {
        Some(binary) => std::path::absolute(binary)?,
        None => cargo::build_release()?,
    };
    let name = format!(
        "levelwright-{}-{}",
        env!("CARGO_PKG_VERSION"),
        cargo::host()?
    );
    let members = members(&binary, notices)?.into_iter();
    let members: Vec<_> = members.map(|member| member.within(&name)).collect();
    let (extension, bytes) = if args.zip || cfg!(windows) {
        ("zip", pack::zip(&members)?)
    } else {
        ("tar.gz", pack::tar_gz(&members)?)
    };
    let folder = cargo::target_directory()?.join("dist");
    let path = folder.join(format!("{name}.{extension}"));
    fs::create_dir_all(folder)?;
    write(&path, bytes)?;
    Ok(path)
}

fn members(binary: &Path, notices: String) -> Result<Vec<Member>> {
    let name = format!("levelwright{}", std::env::consts::EXE_SUFFIX);
    let mut members = vec![Member::program(name, read(binary)?)];
    for document in DOCUMENTS {
        for path in files_below(document)? {
            let bytes = read(&locate(&path))?;
            members.push(Member::file(path, bytes));
        }
    }
    for (shell, file) in COMPLETIONS {
        let script = output_of(Command::new(binary).args(["completions", shell]))?;
        members.push(Member::file(format!("completions/{file}"), script));
    }
    members.push(Member::file("THIRD-PARTY-NOTICES.txt", notices));
    Ok(members)
}
