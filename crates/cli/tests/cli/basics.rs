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

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let scratch = Scratch::new();
    let output = scratch
        .command(&["completions", "bash"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}
