//! What an interrupted run leaves on disk: a sweep's checkpoint, and a write's journal.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use levelwright::Project;
use levelwright::api::caves::{Error, Merge, Next, Session, Shards, SweepKind, SweepRequest};
use levelwright::caves::Checkpoint;
use tempfile::TempDir;

use crate::told;

static DEMO: LazyLock<Session> = LazyLock::new(|| Session::new(Project::demo().unwrap()));
static SCRATCH: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

/// An input that starts as JSON is a checkpoint, and any other a journal.
pub fn run(input: &[u8]) {
    if input.contains(&b'{') {
        checkpoint(input, &SCRATCH.path().join("shard.jsonl"));
    } else {
        journal(input, SCRATCH.path());
    }
}

/// `cave merge`, up to the figures that it prints.
fn checkpoint(input: &[u8], path: &Path) -> Option<()> {
    fs::write(path, input).unwrap();
    Checkpoint::plan_in(path)?.task().to_string();
    let merge = SweepKind::Merge(Merge {
        shards: told(Shards::open(&[path.to_owned()]))?,
        verdict: Default::default(),
        heat_map: false,
    });
    let go_on = |_| Ok::<_, Error>(Next::Continue);
    told(DEMO.run(SweepRequest::new(merge), go_on)).map(drop)
}

/// A journal may finish or undo a write in its own folder, and must touch nothing outside it.
fn journal(input: &[u8], above: &Path) {
    let folder = above.join("game");
    fs::create_dir_all(folder.join("b")).unwrap();
    let staged = (0..3).map(|depth| format!("outside.{depth}.levelwright-new"));
    let outside: Vec<_> = staged.chain(["outside".to_owned()]).collect();
    for name in &outside {
        fs::write(above.join(name), name).unwrap();
    }
    for name in ["a.0.levelwright-new", "b/c.1.levelwright-new"] {
        fs::write(folder.join(name), "new").unwrap();
    }
    fs::write(folder.join(".levelwright-journal"), input).unwrap();
    told(Project::open(folder.join("a")));
    for name in &outside {
        assert_eq!(&fs::read_to_string(above.join(name)).unwrap(), name);
    }
}

/// The stored checkpoints, each pair of shards as the one shard of a whole sweep.
pub fn seeds() -> Vec<Vec<u8>> {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/cli/tests/stored/sweeps");
    let mut seeds = vec![b"levelwright journal 1\na\nb/c\n../outside\n/committed\n".to_vec()];
    for task in ["audit", "best", "search", "stats"] {
        let lines = |shard| -> Vec<levelwright::Value> {
            let text = fs::read_to_string(stored.join(format!("{task}-{shard}.jsonl"))).unwrap();
            text.lines().map(|line| line.parse().unwrap()).collect()
        };
        let (mut all, mut later) = (lines(1), lines(2).split_off(1));
        let done = all.last().unwrap()["done"].as_u64().unwrap();
        for line in &mut later {
            line["done"] = (done + line["done"].as_u64().unwrap()).into();
        }
        all[0]["shard"] = "1/1".into();
        let text = all.iter().chain(&later).map(|line| format!("{line}\n"));
        seeds.push(text.collect::<String>().into());
    }
    seeds
}
