//! Saving into mod folders.

use levelwright::Project;
use serde_json::json;

use crate::client::Client;

const CAPTAIN: &str = "dataDir/parms/naviMgr.bin";

#[test]
fn a_later_run_adds_its_edits_to_those_already_in_a_mod_folder() {
    let folder = tempfile::tempdir().unwrap();
    let edited = |field: &str| {
        let client = Client::start(Project::demo().unwrap());
        let edits = json!([{ "field": field, "action": { "set": 7 } }]);
        let edit = json!({ "command": "edit", "path": CAPTAIN, "edits": edits });
        assert_eq!(client.post("/api/draft", &edit).status, 200);
        move |command: &str, mod_folder| {
            let command = json!({ "command": command, "mod_folder": mod_folder });
            client.post("/api/draft", &command).status
        }
    };
    let first = edited("local.p00");
    assert_eq!(first("save", None), 422);
    assert_eq!(first("save", Some(folder.path())), 200);
    let second = edited("local.p04");
    assert_eq!(second("save", Some(folder.path())), 200);

    let saved = Project::open(folder.path()).unwrap().file(CAPTAIN).unwrap();
    assert_eq!(saved.get("local.p00").unwrap(), 7.0);
    assert_eq!(saved.get("local.p04").unwrap(), 7.0);
}

#[test]
fn save_names_the_new_errors_and_writes_once_they_are_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let client = Client::start(Project::demo().unwrap().with_mod(folder.path()).unwrap());
    let path = "user/Mukki/mapunits/arc/room_washtub_tile/texts.d/route.txt";
    let break_link = |waypoint: usize| {
        let field = format!("waypoints.{waypoint}.links.0.to");
        let edits = json!([{ "field": field, "action": { "set": 99 } }]);
        let edit = json!({ "command": "edit", "path": path, "edits": edits });
        assert_eq!(client.post("/api/draft", &edit).status, 200);
    };
    let save = |allow| client.post("/api/draft", &json!({ "command": "save", "allow": allow }));
    break_link(0);
    let refused = save(json!([]));
    assert_eq!(refused.status, 422);
    assert!(folder.path().read_dir().unwrap().next().is_none());
    let (_, body) = refused.text.split_once("\r\n\r\n").unwrap();
    let answer: serde_json::Value = serde_json::from_str(body).unwrap();
    let error = &answer["error"]["errors"][0];
    assert_eq!(error["path"], path);
    assert_eq!(save(json!([error["code"]])).status, 200);
    break_link(1);
    assert_eq!(save(json!([])).status, 422);
}
