//! `cave list`, `cave info` and `cave generate`, and checks that need a unit's collision.

use serde_json::json;

use crate::harness::{Scratch, test_data};

#[test]
fn list_names_each_cave_and_floor() {
    let caves = Scratch::new()
        .run(&["cave", "list", "--json"])
        .succeeds()
        .json();
    assert_eq!(
        caves.iter().map(|cave| &cave["mode"]).collect::<Vec<_>>(),
        ["story", "challenge", "battle"]
    );
    assert_eq!(caves[1]["sublevels"], json!(["CH1-1", "CH1-2"]));
}

#[test]
fn generate_prints_a_line_a_seed_and_ignores_bit_31() {
    let run = Scratch::new().run(&[
        "cave",
        "generate",
        "lantern burrow 5",
        "0x10",
        "80000010",
        "11",
        "--json",
    ]);
    let layouts = run.succeeds().json();
    assert_eq!(
        (&layouts[0]["sublevel"], &layouts[0]["seed"]),
        (&json!("LB-5"), &json!("0x00000010"))
    );
    assert_eq!(layouts[0], layouts[1]);
    assert_ne!(layouts[0]["objects"], layouts[2]["objects"]);
}

#[test]
fn mode_overrides_the_caves_own() {
    let scratch = Scratch::new();
    scratch
        .run(&["cave", "generate", "LB2", "1"])
        .succeeds()
        .prints("ship");
    scratch
        .run(&["cave", "generate", "LB2", "1", "--mode", "battle"])
        .succeeds()
        .prints("red Onion");
}

#[test]
fn a_loose_file_is_generated_with_the_games_units() {
    let scratch = Scratch::new();
    scratch.write(
        "my caves/é.txt",
        "_eof 1 f005 4 2 f008 -1 burrow_toy.txt f002 4 1 _eof 1 Newt 10 1 0 0\n",
    );
    scratch
        .run(&["cave", "generate", "my caves/é.txt:1", "1"])
        .succeeds()
        .prints("room_rug_toy")
        .says("no enemy `Newt`");
    scratch
        .run(&["cave", "generate", "my caves/e.txt:1", "1"])
        .exits(2)
        .says("no such file");
}

#[test]
fn a_game_that_is_missing_or_no_disc_is_named() {
    let scratch = Scratch::new();
    scratch.write("notes.iso", "not a disc");
    scratch
        .run(&["cave", "list", "--game", "typo.iso"])
        .exits(2)
        .says("typo.iso: no such file");
    scratch
        .run(&["cave", "list", "--game", "notes.iso"])
        .exits(2)
        .says("notes.iso: this is not a disc image");
}

#[test]
fn info_lists_entries_in_placing_order_with_treasure_figures() {
    let info = Scratch::new()
        .run(&["cave", "info", "LB2", "--json"])
        .succeeds()
        .json()
        .remove(0);
    let main = info["main"].as_array().unwrap();
    assert_eq!(
        main.iter().map(|entry| &entry["name"]).collect::<Vec<_>>(),
        ["Kogane", "Frog", "MaroFrog", "Tadpole", "Sokkuri"]
    );
    assert_eq!(
        (&main[3]["minimum"], &main[3]["weight"]),
        (&json!(3), &json!(2))
    );
    assert_eq!(main[1]["treasure"]["english"], "Unsinkable Optimist");
    assert_eq!(
        (&info["theme"], &info["value"]),
        (&json!("garden"), &json!(90 + 110 + 80))
    );
}

#[test]
fn water_is_checked_against_its_units_floor_and_edges() {
    let water = "demo:user/Mukki/mapunits/arc/room_lilypond_kusachi/texts.szs/waterbox.txt";
    for (edit, code) in [
        ("boxes.0.y2=-60", "water-below-floor"),
        ("boxes.0.x2=500", "water-leaves-unit"),
    ] {
        let scratch = Scratch::new();
        scratch
            .run(&["set", water, edit, "--mod", "mod"])
            .succeeds();
        let findings = scratch
            .run(&["check", water, "--mod", "mod", "--json"])
            .succeeds()
            .json();
        assert_eq!(
            findings
                .iter()
                .map(|finding| &finding["code"])
                .collect::<Vec<_>>(),
            [code]
        );
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn info_notes_the_retail_settings_that_have_no_effect() {
    let (scratch, game) = (Scratch::new(), test_data("pikmin2/vanilla"));
    let notes = [
        ("CH8-1", "The geyser (`f007`) is off"),
        ("HoB5", "The hole is clogged (`f010`)"),
        ("SH3", "The invisible floor (`f013`) only stops"),
    ];
    for (floor, note) in notes {
        scratch
            .run(&["cave", "info", floor, "--game", &game])
            .succeeds()
            .prints(note);
    }
}

#[test]
fn a_command_typed_from_caveripper_habit_points_to_ours() {
    let habits: [(&[&str], &str); 7] = [
        (&["search", "scx7 minihoudai < 2"], "cave search QUERY`"),
        (&["generate", "scx7", "0x1234ABCD"], "cave generate"),
        (&["caveinfo", "scx7"], "cave info"),
        (&["cave", "caveinfo", "scx7"], "cave info"),
        (&["--json", "stats", "scx7"], "cave stats"),
        (&["filter", "scx7"], "cave search QUERY --stdin"),
        (&["cave", "search-from", "0"], "cave search QUERY --from"),
    ];
    for (typed, ours) in habits {
        let run = Scratch::new().run(typed).exits(2);
        let run = run.says(&format!("`levelwright {ours}"));
        assert!(!run.stderr.contains("similar"), "{run:#?}");
    }
}
