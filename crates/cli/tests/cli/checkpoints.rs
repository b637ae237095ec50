//! `--checkpoint`, `--shard` and `cave merge`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use crate::harness::Scratch;
use crate::sweeps::{LOST_PIECE, arguments, cave};

/// One of each kind of sweep.
const SWEEPS: [[&str; 3]; 6] = [
    ["search", LOST_PIECE, "--count 200 --limit 0"],
    ["search", LOST_PIECE, "--from 5 --steps 90000 --limit 4"],
    ["search", "LB2", "--sample 200 --best hall"],
    ["stats", LOST_PIECE, "--sample 200 --measure hall"],
    ["stats", "LB1", "--count 2"],
    ["audit", "LB4", "--sample 100"],
];

fn merge(scratch: &Scratch, files: &str) -> crate::harness::Run {
    cave(scratch, "merge", "--json", files)
}

#[test]
fn merged_shards_print_what_one_run_does() {
    for [command, subject, flags] in SWEEPS {
        let scratch = Scratch::new();
        for shard in 1..=3 {
            cave(
                &scratch,
                command,
                subject,
                &format!("{flags} --shard {shard}/3 --checkpoint {shard}"),
            )
            .succeeds();
        }
        let whole = cave(&scratch, command, subject, &format!("{flags} --json")).succeeds();
        assert_eq!(
            merge(&scratch, "3 1 2").succeeds().stdout,
            whole.stdout,
            "{command} {flags}"
        );
    }
}

#[test]
fn merged_shards_draw_the_heat_map_that_one_run_does() {
    let scratch = Scratch::new();
    for flags in [
        "-o whole.svg",
        "-o 1.svg --shard 1/2 --checkpoint parts/1",
        "-o 2.svg --shard 2/2 --checkpoint parts/2",
    ] {
        cave(
            &scratch,
            "stats",
            "LB1",
            &format!("--count 60 --map hole {flags}"),
        )
        .succeeds();
    }
    merge(&scratch, "parts -o merged.svg").succeeds();
    assert!(scratch.read("merged.svg") == scratch.read("whole.svg"));
}

#[test]
fn merge_passes_over_the_other_files_in_a_folder() {
    let scratch = Scratch::new();
    scratch.write("parts/Thumbs.db", b"\xD0\xCF\x11\xE0");
    scratch.write("parts/slurm-1.out", "50 seeds match\n");
    scratch.write("parts/old/1", "");
    merge(&scratch, "parts")
        .exits(2)
        .says("no file in this folder is a checkpoint");
    for shard in 1..=2 {
        let flags = format!("--count 10 --shard {shard}/2 --checkpoint parts/{shard}");
        cave(&scratch, "stats", "LB1", &flags).succeeds();
    }
    assert_eq!(merge(&scratch, "parts").succeeds().json()[0]["tested"], 10);
    merge(&scratch, "parts parts/Thumbs.db")
        .exits(2)
        .says("not a checkpoint");
}

#[test]
fn merge_refuses_missing_repeated_mismatched_and_unfinished_shards() {
    let scratch = Scratch::new();
    for (file, flags) in [
        ("a", "90 --shard 1/2"),
        ("b", "90 --shard 2/2"),
        ("longer", "99 --shard 2/2"),
        ("third", "90 --shard 2/3"),
    ] {
        cave(
            &scratch,
            "stats",
            LOST_PIECE,
            &format!("--checkpoint {file} --count {flags}"),
        )
        .succeeds();
    }
    let whole = scratch.read("b");
    scratch.write("cut", &whole[..whole.len() - 5]);
    for (files, reason) in [
        ("a", "shard 2/2 is missing"),
        ("a b a", "shard 1/2 is repeated"),
        ("a longer", "99 seeds"),
        ("a third", "shard 2/3"),
        ("a cut", "unfinished"),
    ] {
        assert_eq!(merge(&scratch, files).exits(2).says(reason).stdout, "");
    }
}

#[test]
fn a_killed_search_resumes_with_no_seed_lost_or_repeated() {
    let scratch = Scratch::new();
    let flags = "--count 80000 --limit 0 --threads 1";
    let saving = format!("{flags} --checkpoint saved");
    // The output is more than a pipe holds, so the search cannot end before it is killed.
    let mut child = scratch
        .command(&arguments("search", "LB1", &saving))
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next();
    std::thread::sleep(std::time::Duration::from_millis(200));
    lines.nth(20_000);
    cave(&scratch, "search", "LB1", &saving)
        .exits(2)
        .says("another sweep is using");
    child.kill().unwrap();
    child.wait().unwrap();
    merge(&scratch, "saved").exits(2).says("unfinished");
    let expected: String = (0..80_000).map(|seed| format!("{seed:#010X}\n")).collect();
    assert!(cave(&scratch, "search", "LB1", &saving).succeeds().stdout == expected);
    assert!(cave(&scratch, "merge", "saved", "").succeeds().stdout == expected);
}

#[test]
fn saved_work_is_taken_as_it_stands_and_half_a_line_is_redone() {
    let scratch = Scratch::new();
    let run = || cave(&scratch, "stats", "LB1", "--count 100 --checkpoint saved").succeeds();
    run();
    let text = String::from_utf8(scratch.read("saved")).unwrap();
    // Every seed matches, so a count of 7 can only come from the file.
    let record = r#"{"done":40,"answer":{"tested":40,"matched":7,"values":{"counts":{},"sum":0,"extremes":null}}}"#;
    scratch.write(
        "saved",
        format!(
            "\u{FEFF}{}\r\n{record}\r\n{}",
            text.lines().next().unwrap(),
            &record[..30]
        ),
    );
    run().prints("67 of 100");
    run().prints("67 of 100");
    scratch.write(
        "saved",
        format!("{}\n{record}\n{record}\n", text.lines().next().unwrap()),
    );
    cave(&scratch, "stats", "LB1", "--count 100 --checkpoint saved")
        .exits(2)
        .says("lost or repeated");
}

#[test]
fn a_shard_saved_as_utf16_merges_and_is_not_added_to() {
    let scratch = Scratch::new();
    let run = || cave(&scratch, "stats", "LB1", "--count 9 --checkpoint saved");
    run().succeeds();
    let clean = merge(&scratch, "saved").succeeds().stdout;
    let text = format!(
        "\u{FEFF}{}",
        str::from_utf8(&scratch.read("saved")).unwrap()
    );
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    scratch.write("saved", &wide);
    assert_eq!(merge(&scratch, "saved").succeeds().stdout, clean);
    run().exits(2).says("UTF-16");
    assert_eq!(scratch.read("saved"), wide);
}

#[test]
fn a_checkpoint_of_anything_else_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    cave(
        &scratch,
        "stats",
        LOST_PIECE,
        "--count 50 --checkpoint saved",
    )
    .succeeds();
    let saved = scratch.read("saved");
    scratch.write(
        "mod/user/Mukki/mapunits/arc/room_rug_toy/texts.d/layout.txt",
        "1 { 7 0 0 0 0 0 1 1 }",
    );
    for (query, flags, reason) in [
        ("LB4 jigsaw_piece = 1", "--count 50", "= 1"),
        (LOST_PIECE, "--count 51", "51 seeds"),
        (LOST_PIECE, "--count 50 --mod mod", "other game data"),
        (LOST_PIECE, "--count 50 --mode challenge", "--mode"),
    ] {
        cave(
            &scratch,
            "stats",
            query,
            &format!("{flags} --checkpoint saved"),
        )
        .exits(2)
        .says(reason);
    }
    assert_eq!(scratch.read("saved"), saved);
    cave(
        &scratch,
        "stats",
        "lb-4  JIGSAW_PIECE=0",
        "--count 50 --checkpoint saved",
    )
    .succeeds();

    let cut_header = &saved[..40];
    let others: [&[u8]; 7] = [
        b"my best seeds",
        b"\n",
        b"\xEF\xBB\xBF",
        b"\xFF\xFEa\0",
        b"Yaz0\0\0\0\0",
        br#"{"format":"pikmin2.waterbox","schema":1}"#,
        cut_header,
    ];
    for content in others {
        scratch.write("other", content);
        for [command, subject, flags] in SWEEPS {
            cave(
                &scratch,
                command,
                subject,
                &format!("{flags} --checkpoint other"),
            )
            .exits(2)
            .says("not a checkpoint");
            assert_eq!(scratch.read("other"), content);
        }
    }

    let with_list = |list: &[u8]| {
        scratch.run_with_input(
            &arguments("stats", "LB1", "--stdin --checkpoint list"),
            list,
        )
    };
    with_list(b"1\n2\n").succeeds();
    with_list(b"1\n3\n").exits(2).says("not the same one");
}

#[test]
fn a_random_search_resumes_from_the_same_start() {
    let scratch = Scratch::new();
    let run = |flags| cave(&scratch, "search", "LB1", flags).succeeds().stdout;
    assert_eq!(
        run("--random --checkpoint saved"),
        run("--random --checkpoint saved")
    );
    assert_ne!(run("--random"), run("--random"));
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_parallel_recipe_in_the_docs_gives_the_result_of_one_run() {
    let page = include_str!("../../../../docs/runners.md");
    let recipe = page
        .split("```sh\n")
        .find(|block| block.starts_with("parallel "))
        .unwrap();
    let recipe = recipe.split("```").next().unwrap();
    let scratch = Scratch::new();
    let binary = Path::new(env!("CARGO_BIN_EXE_levelwright"))
        .parent()
        .unwrap()
        .to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let output = Command::new("sh")
        .args(["-ec", recipe])
        .current_dir(scratch.path(""))
        .env(
            "PATH",
            std::env::join_paths([binary].into_iter().chain(std::env::split_paths(&path))).unwrap(),
        )
        .env("HOME", scratch.path(""))
        .env_remove("LEVELWRIGHT_GAME")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let whole = cave(&scratch, "stats", LOST_PIECE, "--sample 200000").succeeds();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), whole.stdout);
}
