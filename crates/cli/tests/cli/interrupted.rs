//! A real kill at each step of a write.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use crate::harness::Scratch;

/// An archive and its index, which an edit that changes a member's size rewrites together.
const FILES: [&str; 2] = ["bosses.arc", "bosses.dir"];
const EDIT: &str = "set bosses.arc/bosses/kogane/anims.bin --copy animations.0";

fn contents(scratch: &Scratch) -> [Vec<u8>; 2] {
    FILES.map(|name| scratch.read(name))
}

/// Runs the edit, and says whether it lived to make its `nth` system call of one of these kinds.
fn is_killed_at(scratch: &Scratch, calls: &str, nth: usize) -> bool {
    let output = Command::new("strace")
        .args(["-f", "-e", &format!("trace={calls}"), "-e"])
        .arg(format!("inject={calls}:signal=KILL:when={nth}"))
        .arg(env!("CARGO_BIN_EXE_levelwright"))
        .args(EDIT.split(' '))
        .current_dir(scratch.path(""))
        .output()
        .expect("strace is needed");
    assert!(matches!(output.status.code(), None | Some(0)), "{output:?}");
    !output.status.success()
}

#[test]
#[ignore = "needs strace"]
fn an_edit_of_two_files_that_is_killed_at_any_step_is_found_whole_or_not_at_all() {
    let scratch = Scratch::new();
    let extract = ["extract", "demo:dataDir/archives", "-o", "."];
    scratch.run(&extract).succeeds();
    let old = contents(&scratch);
    scratch.run(&Vec::from_iter(EDIT.split(' '))).succeeds();
    let new = contents(&scratch);
    assert!(old[0] != new[0] && old[1] != new[1]);

    let mut was_caught_half_done = false;
    for calls in ["write", "fsync", "/^rename", "/^unlink"] {
        for nth in 1.. {
            scratch.write(FILES[0], &old[0]);
            scratch.write(FILES[1], &old[1]);
            if !is_killed_at(&scratch, calls, nth) {
                break;
            }
            was_caught_half_done |= ![&old, &new].contains(&&contents(&scratch));
            scratch.run(&["ls", "."]).succeeds();
            assert!([&old, &new].contains(&&contents(&scratch)), "{calls} {nth}");
            assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
        }
    }
    assert!(was_caught_half_done);
}
