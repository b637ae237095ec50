//! The studio's answers about caves are the command line's.

use levelwright::Project;
use serde_json::{Value, json};

use crate::client::Client;

/// The body of the answer, with headers, about the demo's fourth floor.
fn ask(client: &Client, route: &str, mut body: Value) -> String {
    body["sublevel"] = json!("LB-4");
    client.post(&format!("/api/caves/{route}"), &body).text
}

#[test]
fn odds_ask_which_floor_to_measure_and_give_a_bare_floor_no_interval() {
    let client = Client::start(Project::demo().unwrap());
    let odds = |query, measure| {
        let stats = json!({ "kind": "stats", "query": query, "measure": measure });
        let seeds = json!({ "order": "sample", "count": 20 });
        ask(&client, "sweep", json!({ "ask": stats, "seeds": seeds }))
    };
    assert!(odds("lb1 & lb2", "hall").contains("`LB-1 hall` or `LB-2 hall`"));
    assert!(!odds("lb1 & lb2", "lb2 hall").contains(r#""interval":["#));
    assert!(odds("lb1 ship = 1", "hall").contains(r#""interval":["#));
}

#[test]
fn a_match_that_crashes_the_game_is_marked() {
    let folder = tempfile::tempdir().unwrap();
    let caves = folder.path().join("user/Mukki/mapunits/caveinfo");
    let big = "_eof 1 f005 4 32 f006 4 0.3 f008 -1 burrow_toy.txt f002 4 1 _eof 1 Hiba 10 5 0 0";
    std::fs::create_dir_all(&caves).unwrap();
    std::fs::write(caves.join("big.txt"), big).unwrap();
    let client = Client::start(Project::demo().unwrap().with_mod(folder.path()).unwrap());
    let search = json!({ "kind": "search", "query": "big:1", "limit": 2 });
    let seeds = json!({ "order": "range", "first": "C0", "count": 2 });
    let found = ask(&client, "sweep", json!({ "ask": search, "seeds": seeds }));
    assert!(found.contains(r#""warnings":[]"#) && found.contains(r#""warnings":["294 doors"#));
    let checked = ask(&client, "complete", json!({ "text": "big:1 crashes" }));
    assert!(checked.contains("its mode is guessed to be story"));
}

#[test]
fn a_sweep_opens_with_its_fingerprint() {
    let client = Client::start(Project::demo().unwrap());
    let search = json!({ "kind": "search", "query": "lb4 ship = 1", "limit": 1 });
    let sweep = json!({ "ask": search, "seeds": { "order": "sample", "count": 1 } });
    let stream = ask(&client, "sweep", sweep);
    let opening = stream.find(r#"{"event":"fingerprint","fingerprint":""#);
    assert!(
        opening.is_some() && opening < stream.find(r#"{"seconds":"#),
        "{stream}"
    );
}
