use crate::harness::Scratch;

#[test]
fn a_missing_path_is_named_with_status_2() {
    let scratch = Scratch::new();
    for command in ["levels", "check", "verify", "dump", "get"] {
        scratch
            .run(&[command, "nowhere"])
            .exits(2)
            .says("nowhere: no such file");
    }
}

#[test]
fn a_file_of_no_known_format_is_refused_with_a_remedy() {
    let scratch = Scratch::new();
    scratch.write("notes.md", "# Things to do\n");
    for command in ["check", "verify", "dump"] {
        scratch
            .run(&[command, "notes.md"])
            .exits(2)
            .says("--format");
    }
}

#[test]
fn completions_name_the_commands() {
    let run = Scratch::new().run(&["completions", "powershell"]);
    run.succeeds().prints("verify");
}

/// Runs a command whose reader has gone, and gives its exit status and its messages.
fn into_closed_pipe(scratch: &Scratch, command: &str) -> (Option<i32>, String) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let words: Vec<_> = command.split(' ').collect();
    let output = scratch.command(&words).stdout(writer).output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let scratch = Scratch::new();
    scratch.write(
        "unit/waterbox.txt",
        "0 1 0 0 0 1 1 1
",
    );
    scratch
        .run(&["dump", "unit/waterbox.txt", "-o", "dump.json"])
        .succeeds();
    let commands = [
        "--help",
        "build dump.json -o built.txt --json",
        "cave audit LB1 --count 1",
        "cave generate LB1 0",
        "cave info LB1",
        "cave list",
        "cave search LB1 --limit 0",
        "cave stats LB1 --count 1 --checkpoint saved",
        "cave merge saved",
        "completions bash",
        "dump unit/waterbox.txt",
        "export demo: larch --json -o larch.glb",
        "extract unit --json -o out",
        "get unit/waterbox.txt",
        "labels",
        "levels",
        "ls unit",
        "pack unit --json -o unit.szs",
        "rng 0",
        "set built.txt version=1 --format waterbox --json",
        "verify unit",
        "view unit --no-open",
    ];
    for command in commands {
        let ending = into_closed_pipe(&scratch, command);
        assert_eq!(ending, (Some(0), String::new()), "{command}");
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_failed_check_or_audit() {
    let scratch = Scratch::new();
    scratch.write(
        "waterbox.txt",
        "0 3
",
    );
    for (command, verdict) in [
        ("check waterbox.txt", "Checked 1 file"),
        ("cave audit LB4 --count 50 --fail-above 1%", "Failed"),
    ] {
        let (status, said) = into_closed_pipe(&scratch, command);
        assert_eq!((status, said.lines().count()), (Some(1), 1), "{said}");
        assert!(said.starts_with(verdict), "{said}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_started_with_a_private_file_and_not_with_the_token() {
    use std::fs::{self, Permissions};
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    scratch.write("bin/xdg-open", "#!/bin/sh\nprintf %s \"$*\" > arguments\n");
    fs::set_permissions(scratch.path("bin/xdg-open"), Permissions::from_mode(0o755)).unwrap();
    let mut command = scratch.command(&["view", "--mod", "new"]);
    command
        .env("PATH", scratch.path("bin"))
        .env("TMPDIR", scratch.path(""));
    let mut studio = command.spawn().unwrap();
    let mut printed = BufReader::new(studio.stdout.take().unwrap()).lines();
    let url = printed.next().unwrap().unwrap();
    let opened = (0..600).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        let arguments = fs::read_to_string(scratch.path("arguments")).ok();
        arguments.filter(|it| !it.is_empty())
    });
    studio.kill().unwrap();
    let said = String::from_utf8(studio.wait_with_output().unwrap().stderr).unwrap();

    let opened = opened.expect("a browser is started");
    assert!(
        url.contains("token=") && !opened.contains("token"),
        "{opened}"
    );
    assert!(fs::read_to_string(&opened).unwrap().contains(&url));
    assert_eq!(
        fs::metadata(&opened).unwrap().permissions().mode() & 0o777,
        0o600
    );
    assert!(said.contains("start a new mod"), "{said}");
}
