//! Profile-guided optimisation: the program is built twice, the second time with counts of what the
//! first did on the demo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use super::{cargo, output_of};

const FLOORS: [&str; 7] = ["lb1", "lb2", "lb3", "lb4", "lb5", "ch1-1", "ch1-2"];
const QUESTIONS: [&str; 9] = [
    "room < 2",
    "hall > 12",
    "room + exit",
    "enemy < 5",
    "any + ship -> any + treasure",
    "exit straight dist ship < 500",
    "treasure straight dist ship < 250",
    "treasure carry dist < 600",
    "exit gated",
];
const MEASURES: [&str; 2] = ["time", "total carry dist"];
/// Code that never runs is taken to be cold, so the other jobs have their turn too.
const OTHER_JOBS: [&[&str]; 4] = [
    &["check", "demo:"],
    &["verify", "demo:"],
    &["cave", "audit", "--sample", "500"],
    &["cave", "table", "lb3", "--objects", "--count", "500"],
];

/// Builds the binary, and gives its path.
pub fn build_trained() -> Result<PathBuf> {
    // First, so that a missing tool is known before the long builds.
    let merger = profile_merger()?;
    let folder = cargo::target_directory()?.join("training");
    let (counts, profile) = (folder.join("counts"), folder.join("levelwright.profdata"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    train(&cargo::build(
        "release",
        &format!("-Cprofile-generate={}", counts.display()),
    )?)?;
    output_of(
        Command::new(merger)
            .args(["merge", "-o"])
            .arg(&profile)
            .arg(&counts),
    )?;
    cargo::build("dist", &format!("-Cprofile-use={}", profile.display()))
}

fn train(binary: &Path) -> Result<()> {
    let run = |args: &[&str]| -> Result<()> {
        let mut command = Command::new(binary);
        command.args(args).env_remove("LEVELWRIGHT_GAME");
        // Away from any game, so that it takes the demo.
        let output = command
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .stdout(Stdio::null())
            .output()?;
        // A status of 1 only says that nothing matched.
        let is_done = matches!(output.status.code(), Some(0 | 1));
        ensure!(
            is_done,
            "{command:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(())
    };
    // Threads would fight over the counters.
    let sweep = |args: &[&str], seeds| {
        run(&[&["cave"], args, &["--count", seeds, "--threads", "1"]].concat())
    };
    for floor in FLOORS {
        for question in QUESTIONS {
            sweep(
                &["search", &format!("{floor} {question}"), "--limit", "0"],
                "100000",
            )?;
        }
        for measure in MEASURES {
            sweep(&["search", floor, "--best", measure], "50000")?;
            sweep(&["stats", floor, "--measure", measure], "20000")?;
        }
    }
    OTHER_JOBS.into_iter().try_for_each(run)
}

/// `llvm-profdata`, which must be of the compiler's own LLVM.
fn profile_merger() -> Result<PathBuf> {
    if let Some(named) = std::env::var_os("LLVM_PROFDATA") {
        return Ok(named.into());
    }
    let libraries = output_of(Command::new("rustc").args(["--print", "target-libdir"]))?;
    let name = format!("llvm-profdata{}", std::env::consts::EXE_SUFFIX);
    let tool = Path::new(libraries.trim()).with_file_name("bin").join(name);
    ensure!(
        tool.exists(),
        "llvm-profdata is missing: run `rustup component add llvm-tools`, or name one in LLVM_PROFDATA"
    );
    Ok(tool)
}
