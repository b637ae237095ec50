//! What the server refuses.

use std::fs;

use levelwright::Project;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Answer, Client};

const WATERBOX: &str = "0 { 1 -10 -50 -10 10 -5 10 }\n";

/// A studio on the folder `open`, which has `private` beside it.
fn studio() -> (TempDir, Client) {
    let scratch = tempfile::tempdir().unwrap();
    for folder in ["open", "private"].map(|name| scratch.path().join(name)) {
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("waterbox.txt"), WATERBOX).unwrap();
    }
    let client = Client::start(Project::open(scratch.path().join("open")).unwrap());
    (scratch, client)
}

fn edit(path: &str) -> Value {
    let edits = json!([{ "field": "boxes.0.y2", "action": { "set": -9 } }]);
    json!({ "command": "edit", "path": path, "edits": edits })
}

fn fields(client: &Client, path: &str) -> Answer {
    client.post("/api/fields", &json!({ "path": path, "field": "" }))
}

fn assert_out_of_reach(client: &Client, path: &str) {
    for route in ["folder", "find", "file", "fields", "picture"] {
        let request = json!({ "path": path, "name": "w", "field": "", "index": 0 });
        let answer = client.post(&format!("/api/{route}"), &request);
        assert_eq!(answer.status, 403, "{route} {path}: {}", answer.text);
    }
    assert_eq!(client.post("/api/draft", &edit(path)).status, 403, "{path}");
}

#[test]
fn only_the_static_page_is_served_without_the_token() {
    let (_scratch, mut client) = studio();
    assert!(client.host.starts_with("127.0.0.1:"));
    assert_eq!(client.post("/api/project", &json!({})).status, 200);
    let token = client.token.clone();
    for guess in ["", &token[1..], &"0".repeat(token.len())] {
        client.token = guess.to_owned();
        assert_eq!(client.post("/api/project", &json!({})).status, 401);
        assert_eq!(client.get("/api/status").status, 401);
        assert_eq!(client.post("/api/draft", &edit("waterbox.txt")).status, 401);
    }
    let page = client.get("/");
    assert_eq!(page.status, 200);
    assert!(page.text.contains("default-src 'self'") && !page.text.contains(&token));
    assert_ne!(studio().1.token, token);
}

#[test]
fn another_host_or_origin_is_refused_even_with_the_token() {
    let (_scratch, client) = studio();
    let status = |host: &str, origin: Option<&str>| {
        let mut client = client.clone();
        (client.host, client.origin) = (host.to_owned(), origin.map(str::to_owned));
        [
            client.get("/").status,
            client.post("/api/project", &json!({})).status,
        ]
    };
    let own = client.host.as_str();
    let renamed = |name| own.replace("127.0.0.1", name);
    assert_eq!(status(own, Some(&format!("http://{own}"))), [200; 2]);
    assert_eq!(status(&renamed("localhost"), None), [200; 2]);
    assert_eq!(status(&renamed("rebound.example"), None), [403; 2]);
    assert_eq!(status(&renamed("localhost.example"), None), [403; 2]);
    for origin in ["null", "http://site.example", "http://127.0.0.1:1"] {
        assert_eq!(status(own, Some(origin)), [403; 2], "{origin}");
    }
}

#[test]
fn no_path_leads_out_of_the_source_or_the_page() {
    let (scratch, client) = studio();
    assert_eq!(fields(&client, "waterbox.txt").status, 200);
    let absolute = scratch.path().join("private/waterbox.txt");
    assert_out_of_reach(&client, absolute.to_str().unwrap());
    assert_out_of_reach(&client, "../private/waterbox.txt");
    assert_out_of_reach(&client, "a\\..\\..\\private\\waterbox.txt");
    assert_eq!(client.get("/../../../tools/eslint.config.js").status, 404);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_does_not_lead_out_of_the_source() {
    let (scratch, client) = studio();
    std::os::unix::fs::symlink("../private", scratch.path().join("open/link")).unwrap();
    assert_out_of_reach(&client, "link/waterbox.txt");
    assert_out_of_reach(&client, "link/new/file.bin");
}

#[test]
fn a_folder_is_saved_in_place_and_nowhere_else() {
    let (scratch, client) = studio();
    assert_eq!(client.post("/api/draft", &edit("waterbox.txt")).status, 200);
    let save = |folder: Value| {
        let command = json!({ "command": "save", "mod_folder": folder });
        client.post("/api/draft", &command).status
    };
    assert_eq!(save(json!(scratch.path().join("private"))), 403);
    assert_eq!(save(Value::Null), 200);
    let read = |path| fs::read_to_string(scratch.path().join(path)).unwrap();
    assert!(read("open/waterbox.txt").contains(" -9"));
    assert_eq!(read("private/waterbox.txt"), WATERBOX);
}

#[test]
fn an_oversized_request_or_a_broken_file_fails_alone() {
    let (scratch, client) = studio();
    let oversized = edit(&"x".repeat(1 << 20));
    assert_eq!(client.post("/api/draft", &oversized).status, 413);
    fs::write(scratch.path().join("open/cut.ssh"), "SHPS").unwrap();
    let answer = fields(&client, "cut.ssh");
    assert_eq!(answer.status, 422);
    assert!(answer.text.contains("cut.ssh"));
    assert_eq!(
        client.post("/api/fields", &json!({ "path": 7 })).status,
        400
    );
    assert_eq!(client.post("/api/unheard-of", &json!({})).status, 400);
    assert_eq!(client.post("/api/project", &json!({})).status, 200);
}

#[test]
fn an_option_is_declared_by_a_game_and_cannot_name_a_file() {
    let client = Client::start(Project::demo().unwrap());
    let refusal = |options: Value| {
        let scene = json!({ "level": "dothack:town99", "room": 1, "options": options });
        let answer = client.post("/api/scene", &scene);
        assert_eq!(answer.status, 422);
        answer.text
    };
    assert!(refusal(json!({ "tables": "tables.json" })).contains("takes a file's content"));
    assert!(refusal(json!({ "crises": "on" })).contains("did you mean `crisis`"));
    assert!(refusal(json!({ "crisis": "false" })).contains("is a switch"));
}
