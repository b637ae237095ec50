//! Unsaved edits outlast the studio, however it stops.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::harness::Scratch;

const FILE: &str = "room/waterbox.txt";
const WATERBOX: &str = "0 { 1 -10 -50 -10 10 -5 10 }\n";

struct Studio {
    process: Child,
    address: String,
    token: String,
}

impl Studio {
    fn start(scratch: &Scratch, args: &[&str]) -> Self {
        let args = [&["view", "--no-open"], args].concat();
        let mut process = scratch.command(&args).spawn().unwrap();
        let mut printed = BufReader::new(process.stdout.take().unwrap()).lines();
        let url = printed.next().unwrap().unwrap();
        let (address, token) = url["http://".len()..].split_once("/#token=").unwrap();
        Self {
            process,
            address: address.to_owned(),
            token: token.to_owned(),
        }
    }

    fn ask(&self, name: &str, request: Value) -> Value {
        let Self { address, token, .. } = self;
        let body = request.to_string();
        let mut socket = TcpStream::connect(address).unwrap();
        write!(
            socket,
            "POST /api/{name} HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer {token}\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        let mut answer = String::new();
        socket.read_to_string(&mut answer).unwrap();
        serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn run(&self, command: &str) -> Value {
        self.ask("draft", json!({ "command": command }))
    }

    fn set(&self, path: &str, field: &str, value: i32) -> Value {
        let edits = json!([{ "field": field, "action": { "set": value } }]);
        self.ask(
            "draft",
            json!({ "command": "edit", "path": path, "edits": edits }),
        )
    }

    fn get(&self, path: &str, field: &str) -> Value {
        self.ask("fields", json!({ "path": path, "field": field }))["value"].take()
    }

    fn set_surface(&self, height: i32) -> Value {
        self.set("waterbox.txt", "boxes.0.y2", height)
    }

    fn surface(&self) -> Value {
        self.get("waterbox.txt", "boxes.0.y2")
    }

    /// Ends it with no chance to clean up, and gives its messages.
    fn kill(mut self) -> String {
        self.process.kill().unwrap();
        let (mut said, mut messages) = (String::new(), self.process.stderr.take().unwrap());
        messages.read_to_string(&mut said).unwrap();
        said
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// A folder whose waterbox was given the surfaces -8 and then -9 by a studio that was killed.
fn killed_with_two_edits() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(FILE, WATERBOX);
    let studio = Studio::start(&scratch, &["room"]);
    studio.set_surface(-8);
    studio.set_surface(-9);
    assert!(!studio.kill().contains("Restored"));
    assert_eq!(scratch.read(FILE), WATERBOX.as_bytes());
    scratch
}

fn kept_files(scratch: &Scratch) -> usize {
    scratch.path(".unsaved").read_dir().unwrap().count()
}

#[test]
fn edits_come_back_after_a_kill_as_steps_that_can_be_undone_and_saved() {
    let scratch = killed_with_two_edits();
    let studio = Studio::start(&scratch, &["./room/../room/waterbox.txt"]);
    assert_eq!(studio.surface(), -9.0);
    studio.run("undo");
    assert!(studio.kill().contains("Restored 2 unsaved changes"));

    let studio = Studio::start(&scratch, &["room"]);
    assert_eq!(studio.surface(), -8.0);
    studio.run("save");
    assert!(studio.kill().contains("Restored 1 unsaved change "));
    assert!(
        String::from_utf8(scratch.read(FILE))
            .unwrap()
            .contains(" -8")
    );
    assert_eq!(kept_files(&scratch), 0);
}

#[test]
fn discarded_edits_stay_discarded() {
    let scratch = killed_with_two_edits();
    Studio::start(&scratch, &["room"]).run("discard");
    assert_eq!(kept_files(&scratch), 0);
    assert_eq!(Studio::start(&scratch, &["room"]).surface(), -5.0);
}

#[test]
fn edits_come_back_into_a_file_that_changed_meanwhile() {
    let scratch = killed_with_two_edits();
    let theirs = WATERBOX.replace("-50", "-60");
    scratch.write(FILE, &theirs);
    let studio = Studio::start(&scratch, &["room"]);
    assert_eq!(studio.get("waterbox.txt", "boxes.0.y1"), -60.0);
    assert_eq!(scratch.read(FILE), theirs.as_bytes());
    studio.run("save");
    let saved = scratch.run(&["get", FILE, "boxes.0.y1", "boxes.0.y2", "--json"]);
    assert_eq!(saved.json(), [-60.0, -9.0]);
}

#[test]
fn an_edit_that_clashes_with_a_change_made_meanwhile_is_not_saved() {
    let scratch = killed_with_two_edits();
    let theirs = WATERBOX.replace(" -5 ", " -3 ");
    scratch.write(FILE, &theirs);
    let studio = Studio::start(&scratch, &["room"]);
    assert_eq!(studio.surface(), -3.0);
    studio.run("save");
    assert_eq!(scratch.read(FILE), theirs.as_bytes());
    studio.kill();

    // It is still there to be kept.
    let studio = Studio::start(&scratch, &["room"]);
    let clashes = studio.run("save")["status"]["clashes"].take();
    assert_eq!(clashes.as_array().map(Vec::len), Some(1));
    let keep = json!({ "command": "keep", "clash": clashes[0]["number"] });
    studio.ask("draft", keep);
    studio.run("save");
    assert_eq!(scratch.get(&format!("{FILE} boxes.0.y2")), -9.0);
    studio.kill();
    assert_eq!(kept_files(&scratch), 0);
}

#[test]
fn edits_come_back_into_a_file_that_appeared_meanwhile() {
    let (scratch, rules) = (Scratch::new(), "dataDir/parms/aiconst.bin");
    scratch.write("game/dataDir/parms/naviMgr.bin", [0xFF; 8]);
    Studio::start(&scratch, &["game"]).set(rules, "local.p00", 7);
    scratch.write(&format!("game/{rules}"), [0xFF; 8]);
    let studio = Studio::start(&scratch, &["game"]);
    assert_eq!(studio.get(rules, "local.p00"), 7.0);
    studio.run("save");
    assert_eq!(scratch.get(&format!("game/{rules} local.p00")), 7.0);
}

#[test]
fn edits_that_were_saved_just_before_the_kill_are_not_made_twice() {
    let scratch = killed_with_two_edits();
    scratch.run(&["set", FILE, "boxes.0.y2=-9"]).succeeds();
    let studio = Studio::start(&scratch, &["room"]);
    assert_eq!(studio.surface(), -9.0);
    assert!(!studio.kill().contains("Restored"));
    assert_eq!(kept_files(&scratch), 0);
}

#[test]
fn edits_belong_to_one_game_with_one_mod_and_to_one_running_studio() {
    let (scratch, captain) = (Scratch::new(), "dataDir/parms/naviMgr.bin");
    let speed = |args: &[&str]| Studio::start(&scratch, args).get(captain, "local.p04");
    let (usual, modded) = (speed(&["demo:"]), ["demo:", "--mod", "one"]);
    let running = Studio::start(&scratch, &modded);
    running.set(captain, "local.p04", 7);
    assert_eq!(speed(&modded), usual);
    running.kill();
    assert_eq!(speed(&["demo:"]), usual);
    assert_eq!(speed(&["demo:", "--mod", "two"]), usual);
    assert_eq!(speed(&modded), 7.0);
}

#[test]
fn a_damaged_recovery_file_is_reported_and_kept() {
    let scratch = killed_with_two_edits();
    let mut kept = scratch.path(".unsaved").read_dir().unwrap().flatten();
    let file = kept
        .find(|it| it.path().extension().unwrap() == "edits")
        .unwrap()
        .path();
    let whole = fs::read(&file).unwrap();
    fs::write(&file, &whole[..whole.len() - 1]).unwrap();
    let studio = Studio::start(&scratch, &["room"]);
    assert_eq!(studio.surface(), -5.0);
    studio.set_surface(-7);
    studio.run("discard");
    assert!(studio.kill().contains("cannot be restored"));
    assert!(file.exists());
}

#[test]
fn the_page_is_told_when_edits_cannot_be_kept() {
    let scratch = Scratch::new();
    scratch.write(FILE, WATERBOX);
    scratch.write(".unsaved", "a file where the folder should be");
    let status = Studio::start(&scratch, &["room"]).set_surface(-8)["status"].take();
    assert_eq!(status["unsaved"].as_array().unwrap().len(), 1);
    assert!(
        status["recovery_failure"]
            .as_str()
            .unwrap()
            .contains(".unsaved")
    );
}
