//! Retail files, against the values published with them.

use serde_json::json;

use crate::*;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(levelwright_testkit::test_data("pikmin1").join(name)).unwrap()
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn olimars_file_reads_as_published_under_any_name() {
    for path in [NAVI, "copy.bin"] {
        let file = Subject::new(path, sample("rebuilt/naviMgr.bin"));
        let fields = [
            "global.s03",
            "local.p00",
            "local.p04",
            "local.p42",
            "local.p48",
            "local.p61",
            "local.p62",
        ];
        assert_eq!(
            json!(fields.map(|field| file.get(field))),
            json!([0.1, 25.0, 160.0, 0, 0.85, 80, 15.0])
        );
        assert_eq!(file.dump()["local"].as_object().unwrap().len(), 61);
        assert_eq!(file.findings(), []);
        assert_eq!(Some(file.rebuilt()), file.bytes());
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_water_animations_read_as_published() {
    let file = Subject::new("water-anims.bin", sample("real/water-anims.bin"));
    assert_eq!(file.get("local.a01"), "objects/water/motion");
    for (at, (name, last)) in [
        ("wait.dca", 40),
        ("touch.dca", 50),
        ("swing.dca", 42),
        ("dead.dca", 50),
    ]
    .into_iter()
    .enumerate()
    {
        let expected = json!({
            "name": name, "parameters": {"p00": 5, "spd": 30.0}, "frames": [0, last], "info_keys": [], "event_keys": [],
        });
        assert_eq!(file.get(&format!("animations.{at}")), expected);
    }
    assert_eq!(file.findings(), []);
    assert_eq!(Some(file.rebuilt()), file.bytes());
}
