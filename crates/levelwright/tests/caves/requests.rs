//! What `api::caves` gives a front, beyond what the command line shows of it.

use levelwright::api::caves::{
    Error, FloorName, Match, Next, Session, SweepEvent, SweepReport, SweepRequest,
};
use levelwright::caves::Seed;
use levelwright::{LevelOptions, Project};
use serde_json::{Value, json};

fn demo() -> Session {
    Session::new(Project::demo().unwrap())
}

fn request(fields: Value) -> SweepRequest {
    serde_json::from_value(fields).unwrap()
}

fn search(session: &Session, query: &str, seeds: Value, limit: Option<u64>) -> (Vec<Match>, Value) {
    let ask = json!({ "kind": "search", "query": query, "limit": limit });
    let mut found = Vec::new();
    let report = session.run(request(json!({ "ask": ask, "seeds": seeds })), |event| {
        if let SweepEvent::Matches { matches } = event {
            found.extend(matches);
        }
        Ok::<_, Error>(Next::Continue)
    });
    (found, json!(report.unwrap()))
}

fn seeds(matches: &[Match]) -> Vec<Seed> {
    matches.iter().map(|found| found.seed).collect()
}

#[test]
fn a_search_that_goes_on_from_its_bookmark_misses_and_repeats_no_seed() {
    let (session, query) = (demo(), "LB2 hole gated");
    for order in ["range", "sequence"] {
        let from = |first: &Value, count| json!({ "order": order, "first": first, "count": count });
        let start = from(&json!("7FFFFFFE"), 300);
        let (whole, end) = search(&session, query, start.clone(), None);
        assert!((4..300).contains(&whole.len()));
        assert_eq!(end["bookmark"]["passed"], 300);

        let (head, report) = search(&session, query, start, Some(3));
        let bookmark = &report["bookmark"];
        let rest = from(
            &bookmark["next"],
            300 - bookmark["passed"].as_u64().unwrap(),
        );
        let (tail, last) = search(&session, query, rest, None);
        assert_eq!([seeds(&head), seeds(&tail)].concat(), seeds(&whole));
        assert_eq!(last["bookmark"]["next"], end["bookmark"]["next"]);
    }
}

fn odds_of_every_seed() -> SweepRequest {
    request(json!({
        "ask": { "kind": "stats", "query": "LB2 hole gated" },
        "seeds": { "order": "sample", "count": Seed::COUNT },
    }))
}

#[test]
fn a_sweep_reports_when_asked_and_once_stopped_claims_only_what_it_tried() {
    let (mut progress, mut interim) = (0, None);
    let report = demo().run(odds_of_every_seed(), |event| {
        Ok::<_, Error>(match event {
            SweepEvent::Progress { tested, .. } => {
                progress = tested;
                Next::Report
            }
            SweepEvent::Report(report) => {
                interim = Some(json!(report));
                Next::Stop
            }
            _ => Next::Continue,
        })
    });
    let report = report.unwrap();
    assert_eq!(interim, Some(json!(report)));
    let SweepReport::Stats(stats) = report else {
        panic!("{report:?}");
    };
    assert_eq!((stats.odds.tested, stats.odds.exact), (progress, false));
    assert!(progress > 0 && stats.odds.interval.is_some());
}

#[test]
fn a_callers_failure_ends_the_sweep_and_is_its_result() {
    let mut calls = 0;
    let ending = demo().run(odds_of_every_seed(), |event| match event {
        SweepEvent::Progress { .. } => {
            calls += 1;
            Err(Box::<dyn std::error::Error>::from("the pipe is closed"))
        }
        _ => Ok(Next::Continue),
    });
    assert_eq!(ending.unwrap_err().to_string(), "the pipe is closed");
    assert_eq!(calls, 1);
}

#[test]
fn a_request_in_json_cannot_reach_a_file_on_this_computer() {
    let ask = json!({ "kind": "audit", "sublevels": [] });
    let read = request(json!({ "ask": ask, "checkpoint": "notes.txt", "threads": 9999 }));
    assert_eq!((read.checkpoint, read.threads), (None, None));
    let merge = json!({ "ask": { "kind": "merge", "files": ["notes.txt"] } });
    assert!(serde_json::from_value::<SweepRequest>(merge).is_err());

    let (folder, session) = (tempfile::tempdir().unwrap(), demo());
    let file = folder.path().join("cave.txt");
    std::fs::write(&file, first_cave(session.project())).unwrap();
    let audit = |session: Session| {
        let ask = json!({ "kind": "audit", "sublevels": [format!("{}:1", file.display())] });
        let seeds = json!({ "order": "sample", "count": 1 });
        let request = request(json!({ "ask": ask, "seeds": seeds }));
        session.run(request, |_| Ok::<_, Error>(Next::Continue))
    };
    assert!(audit(session).is_err());
    assert!(audit(demo().with_host_files()).is_ok());
}

fn first_cave(project: &Project) -> Vec<u8> {
    let caves = project.caves().unwrap();
    project
        .source()
        .read(&caves.all()[0].path)
        .unwrap()
        .to_vec()
}

#[test]
fn a_loose_file_that_was_opened_is_a_cave_like_any_other() {
    let (folder, game) = (tempfile::tempdir().unwrap(), Project::demo().unwrap());
    std::fs::create_dir(folder.path().join("drafts")).unwrap();
    std::fs::write(folder.path().join("drafts/pit.txt"), first_cave(&game)).unwrap();
    let project = game.with_mod(folder.path()).unwrap().at("drafts/pit.txt");

    let level = &project.levels().unwrap()[1];
    assert_eq!(level.id, "drafts/pit.txt:2");
    assert!(project.scene(level, &LevelOptions::default()).is_ok());

    let session = Session::new(project);
    let name: FloorName = serde_json::from_value(json!({ "sublevel": level.id })).unwrap();
    assert_eq!(session.form(&name).unwrap().file, "drafts/pit.txt");
    let found = |floor: &str| {
        let sample = json!({ "order": "sample", "count": 100 });
        seeds(&search(&session, &format!("{floor} hole gated"), sample, None).0)
    };
    let original = found("LB2");
    assert!(!original.is_empty());
    for floor in ["drafts/pit.txt:2", "pit.txt:2", "pit:2"] {
        assert_eq!(found(floor), original, "{floor}");
    }
}

#[test]
fn a_floor_has_its_limits_lifted_if_the_project_has() {
    let name: FloorName = serde_json::from_value(json!({ "sublevel": "LB1" })).unwrap();
    for is_lifted in [false, true] {
        let session = Session::new(Project::demo().unwrap().with_lifted_limits(is_lifted));
        assert_eq!(session.form(&name).unwrap().lifts_limits, is_lifted);
    }
}
