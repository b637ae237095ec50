//! Adding or removing a record keeps the counts and indices that follow from it true.

use levelwright_core::{Action, Edit, File, Result, Revision, Value};
use serde_json::json;

use crate::game::{CAVE, Demo, ROUTE, UNITS, alone, dump, edit, format, kind_of};

fn built(kind: &str, over: Option<&[u8]>, json: &Value) -> Result<Vec<u8>> {
    let revision = alone(|file| format(kind).build(file, over, json.clone()))?;
    Ok(revision.changes.iter().next().unwrap().1.to_vec()?)
}

fn list<'a>(json: &'a mut Value, pointer: &str) -> &'a mut Vec<Value> {
    json.pointer_mut(pointer).unwrap().as_array_mut().unwrap()
}

/// A cave of `count` floors with records of these ranges, each with as many rooms as its place.
fn cave(count: i32, ranges: &[[i32; 2]]) -> Vec<u8> {
    let record = |(at, [first, last]): (usize, &[i32; 2])| {
        format!("{{ f000 4 {first} f001 4 {last} f005 4 {at} _eof }} {{ 0 }} {{ 0 }} {{ 0 }}\n")
    };
    let records: String = ranges.iter().enumerate().map(record).collect();
    format!("{{ c000 4 {count} _eof }} {}\n{records}", ranges.len()).into()
}

fn numbers(cave: &[u8]) -> Value {
    let mut json = dump("caveinfo", cave);
    let range = |floor: &Value| json!([floor["first_floor"], floor["last_floor"]]);
    let ranges: Vec<_> = list(&mut json, "/floors").iter().map(range).collect();
    json!([json["floor_count"], ranges])
}

#[test]
fn three_floors_in_a_json_build_a_cave_of_three_floors() {
    let three = json!([3, [[0, 0], [1, 1], [2, 2]]]);
    let first = json!({"first_floor": 0, "last_floor": 0});
    let numbered = [0, 1, 2].map(|at| json!({"first_floor": at, "last_floor": at}));
    for floors in [
        json!([{}, {}, {}]),
        json!([first, first, first]),
        json!(numbered),
    ] {
        let by_hand = json!({"format": "pikmin2.caveinfo", "schema": 1, "floors": floors});
        assert_eq!(numbers(&built("caveinfo", None, &by_hand).unwrap()), three);
    }
    for one in [cave(1, &[[0, 0]]), cave(1, &[[0, 1]])] {
        let mut json = dump("caveinfo", &one);
        let floors = list(&mut json, "/floors");
        floors.resize(3, floors[0].clone());
        let new = built("caveinfo", None, &json).unwrap();
        assert_eq!(numbers(&new), three);
        assert_eq!(built("caveinfo", Some(&new), &json).unwrap(), new);
        // As dumps were before they had the note.
        json.as_object_mut().unwrap().remove("numbering").unwrap();
        assert_eq!(built("caveinfo", Some(&one), &json).unwrap(), new);
    }
}

#[test]
fn records_that_serve_several_floors_keep_their_lengths() {
    let before = cave(6, &[[0, 1], [2, 2], [3, 5]]);
    let cases = [
        ("floors.0", Action::Remove, json!([4, [[0, 0], [1, 3]]])),
        ("floors.2", Action::Remove, json!([3, [[0, 1], [2, 2]]])),
        (
            "floors.1",
            Action::Copy,
            json!([7, [[0, 1], [2, 2], [3, 5], [6, 6]]]),
        ),
        (
            "floors.3",
            Action::Set(json!({})),
            json!([7, [[0, 1], [2, 2], [3, 5], [6, 6]]]),
        ),
        (
            "floors.0",
            Action::Insert(json!({})),
            json!([7, [[0, 0], [1, 2], [3, 3], [4, 6]]]),
        ),
    ];
    for (field, action, expected) in cases {
        let after = edit("caveinfo", &before, &[Edit::new(field, action)]).unwrap();
        assert_eq!(numbers(&after), expected, "{field}");
    }
    let mut json = dump("caveinfo", &before);
    list(&mut json, "/floors").remove(1);
    let after = built("caveinfo", None, &json).unwrap();
    assert_eq!(numbers(&after), json!([5, [[0, 1], [2, 4]]]));
}

#[test]
fn numbers_that_were_given_on_purpose_stay() {
    let before = cave(6, &[[0, 5]]);
    let third = Action::Insert(json!({"first_floor": 2, "last_floor": 2}));
    let after = edit("caveinfo", &before, &[Edit::new("floors.0", third)]).unwrap();
    assert_eq!(numbers(&after), json!([6, [[2, 2], [0, 5]]]));
    let shorter = edit("caveinfo", &before, &[Edit::set("floor_count", 2)]).unwrap();
    assert_eq!(numbers(&shorter), json!([2, [[0, 5]]]));

    let odd = cave(1, &[[0, 0], [0, 0], [4, 2]]);
    for over in [None, Some(&odd[..]), Some(&before[..])] {
        assert_eq!(
            built("caveinfo", over, &dump("caveinfo", &odd)).unwrap(),
            odd
        );
    }
}

#[test]
fn the_dead_end_block_comes_and_goes_with_the_version() {
    let demo = Demo::new().editing(CAVE, &[Edit::set("floors.0.dead_ends", json!([]))]);
    let blocks = |demo: &Demo| demo.text(CAVE).matches("# CapInfo").count();
    let lowered = demo
        .clone()
        .editing(CAVE, &[Edit::set("floors.0.version", 0)]);
    assert_eq!(
        (blocks(&lowered), lowered.check(CAVE)),
        (blocks(&demo) - 1, vec![])
    );
    let egg = json!({"name": "Egg", "weight": 1, "type": "hard"});
    let raised = lowered.editing(CAVE, &[Edit::set("floors.0.dead_ends.+", egg)]);
    assert_eq!(
        (blocks(&raised), raised.check(CAVE)),
        (blocks(&demo), vec![])
    );
    let refusal = edit(
        "caveinfo",
        raised.bytes(CAVE),
        &[Edit::set("floors.0.version", 0)],
    );
    assert!(refusal.unwrap_err().to_string().contains("dead_ends=[]"));

    let terse = b"_eof 1 { f015 4 1 _eof } { 0 } { 0 } { 0 } { 0 }\n";
    let after = edit("caveinfo", terse, &[Edit::set("floors.0.version", 0)]).unwrap();
    assert_eq!(after, b"_eof 1 { f015 4 0 _eof } { 0 } { 0 } { 0 } \n");
}

#[test]
fn a_dead_end_block_that_lacked_its_version_is_not_written_twice() {
    let whole = Demo::new();
    let broken = whole.clone().replacing(CAVE, "{f015} 4 1", "{f015} 4 0");
    let mended = broken.editing(CAVE, &[Edit::set("floors.0.version", 1)]);
    assert_eq!(mended.text(CAVE), whole.text(CAVE));
}

const CHAIN: &[u8] = b"4\n0 1 1 0 0 0 9\n1 2 0 2 10 0 0 9\n2 2 1 3 20 0 0 9\n3 1 2 30 0 0 9\n";

fn links(route: &[u8]) -> Value {
    let mut json = dump("route", route);
    let targets = |waypoint: &Value| -> Value {
        let links = waypoint["links"].as_array().unwrap();
        links.iter().map(|link| link["to"].clone()).collect()
    };
    list(&mut json, "/waypoints").iter().map(targets).collect()
}

#[test]
fn links_follow_a_waypoint_that_is_taken_out_of_a_json() {
    let mut json = dump("route", CHAIN);
    list(&mut json, "/waypoints").remove(1);
    let after = built("route", None, &json).unwrap();
    assert_eq!(links(&after), json!([[], [2], [1]]));
    // Building again, over the result or over the original, changes nothing.
    for over in [&after[..], CHAIN] {
        assert_eq!(built("route", Some(over), &json).unwrap(), after);
    }
    let mut original = dump("route", CHAIN);
    assert_eq!(built("route", Some(&after), &original).unwrap(), CHAIN);
    original.as_object_mut().unwrap().remove("numbering");
    assert_eq!(built("route", Some(&after), &original).unwrap(), CHAIN);
}

#[test]
fn links_that_a_script_has_renumbered_are_not_renumbered_again() {
    let mut json = dump("route", CHAIN);
    list(&mut json, "/waypoints").remove(0);
    for (at, targets) in [&[1][..], &[0, 2], &[1]].into_iter().enumerate() {
        json["waypoints"][at]["links"] = targets.iter().map(|to| json!({"to": to})).collect();
    }
    let after = built("route", Some(CHAIN), &json).unwrap();
    assert_eq!(links(&after), json!([[1], [0, 2], [1]]));
}

#[test]
fn door_links_follow_a_door_that_is_taken_out_of_a_json() {
    let demo = Demo::new();
    let mut json = dump("units", demo.bytes(UNITS));
    let has_three = |unit: &Value| unit["doors"].as_array().unwrap().len() == 3;
    let unit = list(&mut json, "/units")
        .iter()
        .position(has_three)
        .unwrap();
    list(&mut json, &format!("/units/{unit}/doors")).remove(0);
    let after = dump("units", &built("units", None, &json).unwrap());
    for (door, other) in [(0, 1), (1, 0)] {
        let links = after["units"][unit]["doors"][door]["links"]
            .as_array()
            .unwrap();
        assert_eq!(
            Vec::from_iter(links.iter().map(|link| &link["door"])),
            [other]
        );
    }
}

fn applied(demo: &Demo, revise: impl FnOnce(File<'_>) -> Result<Revision>) -> Demo {
    let revision = revise(File::new(&demo.source(), ROUTE)).unwrap();
    let changes = revision.changes.iter();
    changes.fold(demo.clone(), |demo, (path, blob)| {
        demo.with(path, blob.to_vec().unwrap())
    })
}

#[test]
fn doors_follow_their_waypoints_in_every_list_that_has_the_room() {
    let other = UNITS.replace("burrow_tsuchi", "other");
    let demo = Demo::new().with(&other, Demo::new().bytes(UNITS));
    let doors = |demo: &Demo, path: &str| -> Vec<Value> {
        let mut json = dump("units", demo.bytes(path));
        let units = list(&mut json, "/units");
        let porch = units
            .iter()
            .find(|unit| unit["name"] == "room_porch_tsuchi");
        let doors = porch.unwrap()["doors"].as_array().unwrap();
        doors.iter().map(|door| door["waypoint"].clone()).collect()
    };
    let shifted = Vec::from_iter((1..=doors(&demo, UNITS).len()).map(Value::from));
    let (route, new) = (
        format(kind_of(ROUTE)),
        json!({"position": [1, 0, 1], "radius": 9}),
    );
    let insert = [Edit::new("waypoints.0", Action::Insert(new.clone()))];
    let by_set = applied(&demo, |file| {
        route.rewrite(file, Some(demo.bytes(ROUTE)), &insert)
    });
    let mut json = dump("route", demo.bytes(ROUTE));
    list(&mut json, "/waypoints").insert(0, new);
    let by_build = applied(&demo, |file| {
        route.build(file, Some(demo.bytes(ROUTE)), json)
    });
    for after in [&by_set, &by_build] {
        assert_eq!(
            [doors(after, UNITS), doors(after, &other)],
            [&shifted[..]; 2]
        );
        assert_eq!(after.text(ROUTE), by_set.text(ROUTE));
    }
    let remove = [Edit::new("waypoints.0", Action::Remove)];
    let back = applied(&by_set, |file| {
        route.rewrite(file, Some(by_set.bytes(ROUTE)), &remove)
    });
    assert_eq!(
        [back.bytes(UNITS), back.bytes(&other)],
        [demo.bytes(UNITS); 2]
    );
}

#[test]
fn a_route_without_waypoints_is_an_error_even_alone() {
    let empty = edit("route", CHAIN, &[Edit::set("waypoints", json!([]))]).unwrap();
    let findings = alone(|file| format("route").findings(file, &empty));
    let found = Vec::from_iter(findings.iter().map(|it| (it.severity.to_string(), it.code)));
    assert_eq!(found, [("error".to_owned(), "no-waypoints")]);
}

#[test]
fn corners_follow_a_vertex_that_comes_or_goes() {
    let vertices = json!([[0, 0, 0], [5, 5, 5], [90, 0, 0], [0, 0, 90]]);
    let mesh = json!({
        "format": "pikmin2.grid", "schema": 1,
        "vertices": vertices, "triangles": [[0, 2, 3]], "cell_counts": [1, 1],
    });
    let grid = built("grid", None, &mesh).unwrap();
    let without = |vertex| edit("grid", &grid, &[Edit::new(vertex, Action::Remove)]);
    let after = dump("grid", &without("vertices.1").unwrap());
    assert_eq!(after["triangles"], json!([[0, 1, 2]]));
    assert!(
        without("vertices.0")
            .unwrap_err()
            .to_string()
            .contains("triangles.0")
    );
}
