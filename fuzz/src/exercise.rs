//! What the commands do with a file, a level or a container.

use levelwright::vfs::{Changes, Source};
use levelwright::{LevelOptions, Project, Verdict};
use levelwright_core::json;

use crate::told;

/// `dump`, then `build` over the same file.
pub fn rebuild(project: &Project, path: &str) {
    if let Some(dump) = told(project.file(path).and_then(|file| file.dump())) {
        told(project.build(path, dump));
    }
}

/// `verify`, for formats that promise to give back any bytes that they read.
pub fn round_trip(project: &Project, path: &str) {
    for file in told(project.at(path).verify())
        .iter()
        .flat_map(|it| &it.files)
    {
        assert!(!matches!(file.verdict, Verdict::Different(_)), "{file:?}");
    }
}

/// `dump` as text, which must read as the same values.
pub fn print(project: &Project, path: &str) {
    if let Some(dump) = told(project.file(path).and_then(|file| file.dump())) {
        assert!(json::parse(json::pretty(&dump).as_bytes()).unwrap() == dump);
    }
}

pub fn check(project: &Project, path: &str) {
    told(project.at(path).check());
}

/// What the studio's inspector shows.
pub fn inspect(project: &Project, path: &str) {
    if let Some(file) = told(project.file(path)) {
        told(file.parameters());
        told(file.images());
    }
}

/// `export` of the first level in `scope`, with every layer.
pub fn export(project: &Project, scope: &str) {
    let Some(levels) = told(project.at(scope).levels()) else {
        return;
    };
    let options = LevelOptions::default().with("detail", 1);
    let scene = levels.first().map(|level| project.scene(level, &options));
    if let Some(mut scene) = scene.and_then(told) {
        scene.layers.iter_mut().for_each(|it| it.visible = true);
        told(scene.to_glb());
    }
}

/// `ls -r`, `check`, `verify`, `extract` and a write to the container at `path`.
pub fn container(source: &Source, path: &str) {
    const MOST_READ: u64 = 1 << 20;
    told(source.oddities(path));
    let entries: Vec<_> = source.walk(path).take(64).filter_map(told).collect();
    // A few bytes of a compressed image may rightly stand for gigabytes of zeros.
    let members = || entries.iter().skip(1);
    if members().any(|entry| entry.size > MOST_READ) {
        return;
    }
    told(source.round_trip(path));
    members().for_each(|entry| drop(told(source.read(&entry.path))));
    let member = members().rfind(|entry| !entry.path.contains("/sys/"));
    if let Some(member) = member.filter(|_| !source.at(path).is_ok_and(|it| it.is_disc())) {
        let mut changes = Changes::new();
        changes.write(&member.path, "new");
        if told(source.commit(&changes)).is_some() {
            told(source.read(&member.path));
        }
    }
}
