//! The built-in demo: original files for every game.
//!
//! They are in `demo.zip`, in a folder for each game. `cargo xtask demo` bakes that from the art in
//! `crates/xtask/src/art`.

use std::io::Read;
use std::sync::{LazyLock, OnceLock};

use flate2::bufread::DeflateDecoder;
use levelwright_vfs::{Blob, ReadAt};
use rawzip::{ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

const SOUND: &str = "`cargo xtask demo` writes a sound archive";

static ZIP: LazyLock<ZipSliceArchive<&[u8]>> =
    LazyLock::new(|| ZipArchive::from_slice(&include_bytes!("../demo.zip")[..]).expect(SOUND));

/// One file of the demo.
#[derive(Debug)]
pub struct DemoFile {
    /// The id of the game that it belongs to.
    pub game: &'static str,
    /// From the root of that game's disc.
    pub path: &'static str,
    /// Inflated when it is first read, since most commands need few of the files.
    pub content: Blob,
}

/// Every file of every game.
pub fn files() -> impl Iterator<Item = DemoFile> {
    let records = ZIP.entries();
    records.map(|record| record.ok().and_then(|it| file(&it)).expect(SOUND))
}

fn file(record: &ZipFileHeaderRecord<'static>) -> Option<DemoFile> {
    let name = str::from_utf8(record.file_path().as_bytes()).ok()?;
    let (game, path) = name.split_once('/')?;
    let deflated = Deflated {
        stream: ZIP.get_entry(record.wayfinder()).ok()?.data(),
        inflated: OnceLock::new(),
    };
    Some(DemoFile {
        game,
        path,
        content: Blob::new(deflated, record.uncompressed_size_hint()),
    })
}

struct Deflated {
    stream: &'static [u8],
    inflated: OnceLock<Blob>,
}

impl ReadAt for Deflated {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> levelwright_vfs::Result<()> {
        let inflated = self.inflated.get_or_init(|| {
            let mut bytes = Vec::new();
            let read = DeflateDecoder::new(self.stream).read_to_end(&mut bytes);
            read.expect(SOUND);
            bytes.into()
        });
        inflated.read_into(offset, buffer)
    }
}
