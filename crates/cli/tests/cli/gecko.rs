//! `cave generate --gecko`, on the demo's caves with invented system files.

use crate::harness::{Run, Scratch};
use crate::meanings::with_only_caves;
use crate::sweeps::cave;

const LI_R26_0: u32 = 0x3B40_0000;
const NOP: u32 = 0x6000_0000;

/// A folder `game` that is the demo's caves under a disc ID, if there is one.
fn game(disc_id: Option<&str>) -> Scratch {
    let scratch = with_only_caves();
    let demo = "game/user/Mukki/mapunits/caveinfo/lantern_burrow.txt";
    std::fs::rename(
        scratch.path(demo),
        scratch.path(&demo.replace("lantern_burrow", "mine")),
    )
    .unwrap();
    if let Some(id) = disc_id {
        scratch.write("game/sys/boot.bin", format!("{id:\0<1088}"));
    }
    scratch
}

/// An executable of one instruction.
fn dol(address: u32, instruction: u32) -> Vec<u8> {
    let mut words = [0; 65];
    (words[0], words[18], words[36], words[64]) = (0x100, address, 4, instruction);
    words.into_iter().flat_map(u32::to_be_bytes).collect()
}

fn code(scratch: &Scratch, flags: &str) -> Run {
    cave(
        scratch,
        "generate",
        "mine:1",
        &format!("0x1234ABCD --gecko --game game {flags}"),
    )
}

#[test]
fn the_code_stores_the_seed_and_keeps_the_displaced_instruction_of_each_disc() {
    for (id, hook, state, displaced) in [
        ("GPVE01", "C224C138", "3D608051 918B48A8", "3B400000"),
        ("GPVP01", "C224C11C", "3D608051 918B55A0", "3B400000"),
        ("GPVJ01", "C224C79C", "3D608051 918B63A8", "3B400000"),
        ("R92E01", "C22D0F00", "3D608067 918BAAA0", "3B600000"),
    ] {
        assert_eq!(
            code(&game(Some(id)), "").succeeds().says(id).stdout,
            format!("{hook} 00000003\n3D801234 618CABCD\n{state}\n{displaced} 00000000\n")
        );
    }
    cave(&Scratch::new(), "generate", "LB1", "1 --gecko").prints("C224C138");
}

#[test]
fn an_unknown_disc_is_refused_until_its_origin_is_given() {
    for id in [None, Some("GPVE51"), Some("R92P01"), Some("GPIE01")] {
        let scratch = game(id);
        assert_eq!(code(&scratch, "").exits(2).says("--disc-id").stdout, "");
        code(&scratch, "--disc-id gpvp01").prints("C224C11C");
        code(&scratch, "--disc-id GPVE51").exits(2);
    }
    code(&game(Some("GPVJ01")), "--disc-id GPVE01")
        .exits(2)
        .says("this game is GPVJ01");
}

#[test]
fn the_executable_must_have_the_hooks_instruction() {
    let scratch = game(Some("GPVE01"));
    let with = |dol: &[u8]| {
        scratch.write("game/sys/main.dol", dol);
        code(&scratch, "")
    };
    with(&dol(0x8024_C138, LI_R26_0)).prints("C224C138");
    with(&dol(0x8024_C118, LI_R26_0))
        .prints("C224C118")
        .prints("918B47E0");
    for other in [dol(0x8024_C138, NOP), dol(0x8024_C11C, LI_R26_0)] {
        assert_eq!(with(&other).exits(2).says("unknown build").stdout, "");
    }
    with(b"cut off").exits(2).says("main.dol");
}
