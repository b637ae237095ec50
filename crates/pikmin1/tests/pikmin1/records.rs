use levelwright_core::Action;

use crate::*;

fn pellet(name: &[u8]) -> Vec<u8> {
    let parameters = group(&[string("x99", name), integer("p13", -1)]);
    [&parameters[..], b"10bp", b"20bp", b"enon", &word(2)].concat()
}

#[test]
fn pellets_are_added_and_removed_and_their_count_follows() {
    let file = Subject::new("pelMgr.bin", [word(1), pellet(b"blue")].concat());
    assert_eq!(file.get("pellets.0.model_id"), "pb01");
    assert_eq!(file.get("pellets.0.parameters.p11"), 30.0);
    file.edit(Edit::new("pellets.0", Action::Copy)).unwrap();
    file.edit(Edit::set("pellets.1.parameters.x99", "red"))
        .unwrap();
    assert_eq!(
        file.bytes().unwrap(),
        [word(2), pellet(b"blue"), pellet(b"red\0")].concat()
    );
    file.edit(Edit::new("pellets.0", Action::Remove)).unwrap();
    assert_eq!(file.bytes().unwrap(), [word(1), pellet(b"red\0")].concat());
}

#[test]
fn a_count_beyond_the_records_hangs_the_game() {
    let bytes = [word(i32::MAX as u32), pellet(b"blue")].concat();
    let file = Subject::new("pelMgr.bin", bytes.clone());
    assert_eq!(file.codes(), ["parameters-hang"]);
    assert_eq!(file.rebuilt(), bytes);
}

#[test]
fn a_pellet_model_has_its_group_last() {
    let with = |folder| {
        [
            word(1),
            b"10bp".into(),
            word(1),
            word(2),
            word(3),
            group(&[string("x00", folder)]),
        ]
        .concat()
    };
    let file = Subject::new("renamed.bin", with(b"ufo\0"));
    assert_eq!(file.get("models.0.enemy_type"), 2);
    assert_eq!(file.get("models.0.parameters.x01"), "noname");
    file.edit(Edit::set("models.0.parameters.x00", "parts"))
        .unwrap();
    assert_eq!(file.bytes().unwrap(), with(b"parts\0\0\0"));
}

#[test]
fn only_later_animation_tables_have_info_keys() {
    let table = |version, info_keys: Vec<u8>| {
        let header = [word(version), word(1), group(&[integer("a00", 2)])].concat();
        let events = [word(1), word(9), vec![0, 3, 4, 5]].concat();
        [
            header,
            counted(b"wait.dca"),
            group(&[]),
            word(1),
            word(40),
            info_keys,
            events,
        ]
        .concat()
    };
    let file = Subject::new("gate.bin", table(0, vec![]));
    assert_eq!(file.get("animations.0.event_keys.0.command"), 4);
    file.edit(Edit::set("version", 1)).unwrap();
    assert_eq!(file.bytes().unwrap(), table(1, word(0)));
}

#[test]
fn info_keys_stay_on_their_frames_when_a_frame_comes_or_goes() {
    let table = |frames: &[u32], key| {
        let header = [
            word(1),
            word(1),
            group(&[]),
            counted(b"wait.dca"),
            group(&[]),
        ]
        .concat();
        let list: Vec<_> = frames.iter().copied().flat_map(word).collect();
        let keys = [word(1), word(key), word(0), word(0)].concat();
        [header, word(frames.len() as u32), list, keys].concat()
    };
    let file = Subject::new("anims.bin", table(&[0, 10, 40], 2));
    file.edit(Edit::new("animations.0.frames.1", Action::Remove))
        .unwrap();
    assert_eq!(file.bytes().unwrap(), table(&[0, 40], 1));
    file.edit(Edit::new("animations.0.frames.0", Action::Insert(5.into())))
        .unwrap();
    assert_eq!(file.bytes().unwrap(), table(&[5, 0, 40], 2));
    let refusal = file.edit(Edit::new("animations.0.frames.2", Action::Remove));
    assert!(refusal.unwrap_err().to_string().contains("info_keys.0"));
}

#[test]
fn a_generator_has_a_group_for_its_object_its_area_and_its_rule() {
    let stage = |count| {
        let header = [&b"1.0v"[..], &[0; 16], &word(1)].concat();
        let generator = [&b"1neg0.0v____"[..], &[0; 4 + 32 + 24]].concat();
        let enemy = [&b"iket\x0A\0\0\0"[..], &[0xFF; 47], END].concat();
        let area = [&b"cric0.0v"[..], &[0; 12], &group(&[float("p00", 80.0)])].concat();
        let rule = [&b"nota0.0v"[..], &group(&[integer("p00", count)])].concat();
        [header, generator, enemy, area, rule].concat()
    };
    let file = Subject::new("default.gen", stage(2));
    assert_eq!(file.findings(), []);
    assert_eq!(file.get("generators.0.area.parameters.p00"), 80.0);
    file.edit(Edit::set("generators.0.rule.parameters.p00", 5))
        .unwrap();
    assert_eq!(file.bytes().unwrap(), stage(5));
}
