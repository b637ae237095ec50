//! Executables assembled here, with constructors in the shapes that the game's compiler gives them.

use levelwright_pikmin1::labels_in_dol;

use crate::*;

const CODE: u32 = 0x8000_3100;
const DATA: u32 = 0x8040_0000;
const BLR: u32 = 0x4E80_0020;
const SOUND: &str = "dataDir/parms/sound.bin";

enum Initial {
    Float(f32),
    Integer(u16),
    Text(&'static [u8; 4]),
}

fn op(opcode: u32, d: u32, a: u32, immediate: u32) -> u32 {
    opcode << 26 | d << 21 | a << 16 | immediate & 0xFFFF
}

fn call(code: &mut Vec<u32>, target: usize) {
    let distance = (target as u32)
        .wrapping_sub(code.len() as u32)
        .wrapping_mul(4);
    code.push(18 << 26 | distance & 0x03FF_FFFC | 1);
}

fn executable(code: &[u32], data: &[u8]) -> Vec<u8> {
    let code: Vec<u8> = code.iter().flat_map(|word| word.to_be_bytes()).collect();
    let mut header = [0; 64];
    for (section, offset, address, size) in [
        (0, 256, CODE, code.len()),
        (7, 256 + code.len(), DATA, data.len()),
    ] {
        (header[section], header[18 + section], header[36 + section]) =
            (offset as u32, address, size as u32);
    }
    [&header.map(u32::to_be_bytes).concat(), &code, data].concat()
}

fn dol(parameters: &[(&str, Initial)]) -> Vec<u8> {
    let (addi, lis, ori, lwz, stw, lfs, stfs) = (14, 15, 24, 32, 36, 48, 52);
    let start = [2, 13].map(|register| {
        [
            op(lis, register, 0, DATA >> 16),
            op(ori, register, register, 0),
        ]
    });
    let (register, copy) = (4, 5);
    let mut code = [
        start.as_flattened(),
        &[
            BLR,
            op(lwz, 0, 4, 0),
            op(stw, 0, 3, 0),
            BLR,
            op(addi, 31, 3, 0),
        ],
    ]
    .concat();
    let mut data = Vec::new();
    for (at, (label, initial)) in (0..).zip(parameters) {
        let (object, name, constant) = (4 + at * 0x14, at * 8, at * 8 + 4);
        if at % 2 == 0 {
            code.extend([op(lwz, 0, 13, name), op(stw, 0, 1, 8)]);
        } else {
            code.extend([op(addi, 3, 1, 8), op(addi, 4, 13, name)]);
            call(&mut code, copy);
        }
        code.extend([
            op(addi, 3, 31, object),
            op(addi, 4, 31, 0),
            op(addi, 5, 1, 8),
        ]);
        call(&mut code, register);
        let (bytes, store) = match initial {
            Initial::Float(value) => (
                value.to_be_bytes(),
                [op(lfs, 0, 2, constant), op(stfs, 0, 31, object + 0xC)],
            ),
            Initial::Integer(value) => (
                [0; 4],
                [
                    op(addi, 0, 0, (*value).into()),
                    op(stw, 0, 31, object + 0xC),
                ],
            ),
            Initial::Text(text) => (
                **text,
                [op(addi, 0, 13, constant), op(stw, 0, 31, object + 0x10)],
            ),
        };
        code.extend(store);
        data.extend([label.as_bytes(), &[0], &bytes].concat());
    }
    code.push(BLR);
    executable(&code, &data)
}

/// The sound group, with `p01` renamed and the default of `p02` changed.
fn hack() -> Vec<u8> {
    dol(&[
        ("p00", Initial::Float(700.0)),
        ("bgm", Initial::Float(400.0)),
        ("p02", Initial::Float(900.0)),
    ])
}

#[test]
fn constructors_give_labels_types_and_defaults() {
    let file = dol(&[
        ("k00", Initial::Float(2.5)),
        ("k01", Initial::Integer(7)),
        ("k02", Initial::Text(b"new\0")),
    ]);
    let labels = labels_in_dol(&file).unwrap().into_iter();
    let found: Vec<_> = labels
        .map(|it| format!("{} {} {}", it.label, it.kind.unwrap(), it.default.unwrap()))
        .collect();
    assert_eq!(found, ["k00 f32 2.5", "k01 i32 7", "k02 string \"new\""]);
}

#[test]
fn a_renamed_label_keeps_its_group_and_meaning() {
    let label = labels_in_dol(&hack()).unwrap().remove(1);
    assert_eq!(
        (&*label.group, label.renamed_from.as_deref()),
        ("sound", Some("p01"))
    );
    assert!(label.meaning.contains("boss music"));
}

#[test]
fn check_and_set_follow_the_games_own_executable() {
    let with_hack = |label| {
        Subject::among(
            SOUND,
            vec![
                (SOUND, group(&[float(label, 1.0)])),
                ("sys/main.dol", hack()),
            ],
        )
    };
    assert_eq!(
        Subject::new(SOUND, group(&[float("bgm", 1.0)])).codes(),
        ["unknown-label"]
    );
    assert_eq!(with_hack("bgm").findings(), []);
    let stale = with_hack("p01");
    assert_eq!(stale.codes(), ["unknown-label"]);
    assert_eq!(stale.get("local.p02"), 900.0);
    stale.edit(Edit::set("local.bgm", 2)).unwrap();
    assert_eq!(
        stale.bytes().unwrap(),
        group(&[float("p01", 1.0), float("bgm", 2.0)])
    );
}

#[test]
fn without_constructors_the_strings_are_listed_bare() {
    let labels = labels_in_dol(&executable(&[BLR], b"q07\0sea\0p00\0")).unwrap();
    let found: Vec<_> = labels.iter().map(|it| (&*it.label, it.kind)).collect();
    assert_eq!(found, [("p00", None), ("q07", None)]);
}

#[test]
fn an_executable_cut_anywhere_is_refused() {
    let whole = hack();
    assert!((0..whole.len()).all(|len| labels_in_dol(&whole[..len]).is_err()));
}
