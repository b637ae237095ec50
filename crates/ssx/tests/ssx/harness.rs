//! A course's files in memory.

use levelwright_base::Diagnostic;
use levelwright_core::{Action, AnyFormat, Edit, Field, File, Game, LevelOptions, Result, Value};
use levelwright_scene::Scene;
use levelwright_ssx::SsxTricky;
use levelwright_vfs::{Changes, Source};
use proptest::test_runner::{Config, RngSeed};

pub const PBD: &str = "larch.pbd";

pub struct Files(pub Source);

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2001),
        failure_persistence: None,
        max_shrink_iters: 32,
        ..Config::default()
    }
}

pub fn test_data() -> std::path::PathBuf {
    levelwright_testkit::test_data("ssx-tricky")
}

pub fn demo_disc() -> Source {
    Source::from_memory(levelwright_testkit::demo("ssx")).with_formats(SsxTricky.containers())
}

/// Every number in a value, in order.
pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(list) => list.iter().flat_map(numbers).collect(),
        Value::Object(record) => record.values().flat_map(numbers).collect(),
        other => other.as_f64().into_iter().collect(),
    }
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let close = found
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(
        close && found.len() == expected.len(),
        "{found:?} should be {expected:?}"
    );
}

pub fn word(bytes: &[u8], offset: usize) -> usize {
    u32::from_le_bytes(*bytes[offset..].first_chunk().unwrap()) as usize
}

/// A table of a PBD, by the places of its count and offset in the header and the size of a record.
#[derive(Clone, Copy)]
pub struct Table(usize, usize, usize);

impl Table {
    pub const PATCHES: Self = Self(0x08, 0x44, 448);
    pub const INSTANCES: Self = Self(0x0C, 0x48, 256);
    pub const LIGHTS: Self = Self(0x1C, 0x58, 92);
    pub const SPLINES: Self = Self(0x20, 0x5C, 40);
    pub const SEGMENTS: Self = Self(0x24, 0x60, 128);

    pub fn offset(self, pbd: &[u8], index: usize) -> usize {
        word(pbd, self.1) + index * self.2
    }

    pub fn records(self, pbd: &[u8]) -> Vec<&[u8]> {
        pbd[self.offset(pbd, 0)..]
            .chunks(self.2)
            .take(word(pbd, self.0))
            .collect()
    }
}

pub fn floats(bytes: &[u8], offset: usize, count: usize) -> Vec<f64> {
    (0..count)
        .map(|at| f32::from_bits(word(bytes, offset + 4 * at) as u32).into())
        .collect()
}

impl Files {
    /// The members of an archive, loose.
    pub fn unpacked(source: &Source, archive: &str) -> Self {
        let members = source.files(archive).map(|entry| entry.unwrap());
        Self(Source::from_memory(members.map(|entry| {
            (entry.name().to_owned(), source.read(&entry.path).unwrap())
        })))
    }

    pub fn demo() -> Self {
        Self::unpacked(&demo_disc(), "data/models/larch.big")
    }

    pub fn samples() -> Self {
        Self(
            Source::open(test_data())
                .unwrap()
                .0
                .with_formats(SsxTricky.containers()),
        )
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        self.0.read(path).unwrap()
    }

    pub fn write(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.0.commit(Changes::new().write(path, bytes)).unwrap();
    }

    /// Overwrites some bytes of a file, as another tool might.
    pub fn poke(&self, path: &str, offset: usize, bytes: &[u8]) {
        let mut file = self.read(path);
        file[offset..offset + bytes.len()].copy_from_slice(bytes);
        self.write(path, file);
    }

    pub fn file<'a>(&'a self, path: &'a str) -> File<'a> {
        File::new(&self.0, path)
    }

    pub fn format(path: &str) -> AnyFormat {
        let id = format!(
            "ssx.{}",
            levelwright_vfs::path::extension(path).to_lowercase()
        );
        SsxTricky
            .formats()
            .into_iter()
            .find(|format| format.id() == id)
            .unwrap()
    }

    pub fn dump(&self, path: &str) -> Value {
        Self::format(path)
            .dump(self.file(path), Some(&self.read(path)))
            .unwrap()
    }

    pub fn get(&self, path: &str, field: &str) -> Value {
        let values = Self::format(path).values(
            self.file(path),
            Some(&self.read(path)),
            &[Field::from(field)],
        );
        values.unwrap().remove(0)
    }

    /// Returns the paths that were written.
    pub fn edit(&self, path: &str, edits: &[Edit]) -> Result<Vec<String>> {
        let revision =
            Self::format(path).rewrite(self.file(path), Some(&self.read(path)), edits)?;
        self.commit(&revision)?;
        Ok(revision
            .changes
            .iter()
            .map(|(path, _)| path.to_owned())
            .collect())
    }

    /// Writes nothing that brings an error, as the write gate would not.
    fn commit(&self, revision: &levelwright_core::Revision) -> Result<()> {
        let is_error = |it: &&Diagnostic| it.severity == levelwright_base::Severity::Error;
        if let Some(error) = revision.warnings.iter().find(is_error) {
            return Err(error.clone().into());
        }
        Ok(self.0.commit(&revision.changes).map(drop)?)
    }

    pub fn set(&self, field: &str, value: Value) -> Result<Vec<String>> {
        self.edit(PBD, &[Edit::set(field, value)])
    }

    pub fn act(&self, field: &str, action: Action) -> Result<Vec<String>> {
        self.edit(PBD, &[Edit::new(field, action)])
    }

    pub fn build(&self, path: &str, dump: Value) -> Result<Vec<Diagnostic>> {
        let revision =
            Self::format(path).build(self.file(path), self.0.read(path).ok().as_deref(), dump)?;
        self.0.commit(&revision.changes)?;
        Ok(revision.warnings)
    }

    pub fn findings(&self, path: &str) -> Vec<String> {
        let findings = Self::format(path).findings(self.file(path), &self.read(path));
        findings
            .iter()
            .map(|finding| {
                format!(
                    "{} {}",
                    finding.code,
                    finding.field.as_deref().unwrap_or_default()
                )
            })
            .collect()
    }

    #[track_caller]
    pub fn assert_round_trips(&self, path: &str) {
        let bytes = self.read(path);
        assert!(
            Self::format(path)
                .round_trip(self.file(path), &bytes)
                .unwrap()
                == bytes,
            "{path} changed"
        );
    }

    pub fn scene(&self, path: &str, detail: Option<u32>) -> Result<Scene> {
        let options = detail.map(|it| LevelOptions::default().with("detail", it));
        let options = options.unwrap_or_default();
        SsxTricky.scene(
            &self.0,
            &SsxTricky.levels(&self.0, path, &Default::default())?[0],
            &options,
        )
    }
}
