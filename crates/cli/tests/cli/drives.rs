//! What commands ask of the drive that they work on.

use crate::harness::Scratch;

/// A folder with `game.iso`, a PS2 disc of 4 MB, and the same as `game.cso`.
fn discs() -> Scratch {
    use levelwright_testkit::sources::{iso9660, noise};
    let scratch = Scratch::new();
    scratch.write("game.iso", iso9660(&[("BIG.DAT", &noise(4 << 20, 1))]));
    scratch.ok("pack game.iso -o game.cso");
    scratch
}

#[test]
fn an_image_that_was_opened_to_be_judged_can_be_replaced() {
    let scratch = discs();
    let first = scratch.read("game.cso");
    scratch.write("mod/BIG.DAT", "small");
    scratch.ok("pack game.iso --mod mod -o game.cso");
    assert!(scratch.read("game.cso") != first);
}

/// Runs `command` under `strace` with these `options`, and gives the calls that it saw.
#[cfg(target_os = "linux")]
fn traced(scratch: &Scratch, options: &str, command: &str) -> (Option<i32>, String) {
    let output = std::process::Command::new("strace")
        .arg("-f")
        .args(options.split(' '))
        .arg(env!("CARGO_BIN_EXE_levelwright"))
        .args(command.split(' '))
        .current_dir(scratch.path(""))
        .env_remove("LEVELWRIGHT_GAME")
        .output()
        .expect("strace is needed");
    let calls = String::from_utf8(output.stderr).unwrap();
    (output.status.code(), calls)
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn a_disc_is_opened_a_few_times_however_much_of_it_is_read() {
    let scratch = discs();
    for image in ["game.iso", "game.cso"] {
        let command = format!("extract {image} -o from-{image}.d");
        let (status, calls) = traced(&scratch, "-e trace=/^open", &command);
        let opens = calls.matches(&format!("/{image}\"")).count();
        assert!(status == Some(0) && (1..20).contains(&opens), "{calls}");
    }
}

/// The C library's `realpath` then fails for every path, as its like does on a mounted image in Windows.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn writes_and_their_guards_work_where_the_system_cannot_resolve_a_path() {
    let scratch = discs();
    let run = |command: &str, expected| {
        let options = "-e trace=/^readlink -e inject=/^readlink:error=ENOSYS";
        let (status, calls) = traced(&scratch, options, command);
        assert!(calls.contains("INJECTED"), "{calls}");
        assert_eq!(status, Some(expected), "{command}: {calls}");
        calls
    };
    scratch.write("room/waterbox.txt", "0 { 1 -10 -50 -10 10 -5 10 }\n");
    run("set room/waterbox.txt boxes.0.y2=-7", 0);
    scratch.ok("get room/waterbox.txt boxes.0.y2").prints("-7");
    run("pack room -o new/room.szs", 0);
    assert!(scratch.read("new/room.szs").starts_with(b"Yaz0"));

    let said = run("pack game.iso -o room/../game.iso", 2);
    assert!(said.contains("never changed in place"), "{said}");
    let said = run("dump room/waterbox.txt -o room/./waterbox.txt --force", 2);
    assert!(said.contains("is the input"), "{said}");
}
