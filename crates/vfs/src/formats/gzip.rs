//! A lone gzip stream, as tools leave a file that they cut out of an archive.

use std::io::{Read, Write};

use flate2::bufread::GzDecoder;
use flate2::{Compression, GzBuilder, GzHeader};

use crate::{Blob, Codec, Container, ContainerFormat, Error, Place, Result, limits, path};

const MAGIC: [u8; 3] = [0x1f, 0x8b, 0x08];
/// More than any file of these games. A larger stream is a disc or a backup, and is not opened.
const MOST_BYTES: u64 = 64 << 20;

pub(crate) struct Format;

impl ContainerFormat for Format {
    /// A stream that cannot be inflated is not known to be any game's, so it stays a plain file.
    fn open(&self, file: &Blob, place: Place<'_>) -> Result<Option<Box<dyn Container>>> {
        if file.len() > MOST_BYTES || file.head(3)? != MAGIC {
            return Ok(None);
        }
        let name = match path::extension(place.path).eq_ignore_ascii_case("gz") {
            true => path::stem(place.path),
            false => path::name(place.path),
        };
        let inflated = inflate(&file.to_vec()?).ok();
        Ok(inflated.map(|(header, content)| Gzip(header).wrapping(name, content)))
    }
}

/// With the header that the file had.
struct Gzip(GzHeader);

impl Codec for Gzip {
    fn name(&self) -> &'static str {
        "gzip"
    }

    fn pack(&self, content: &[u8]) -> Result<Vec<u8>> {
        limits::check("the inflated size", content.len() as u64, MOST_BYTES)?;
        let mut header = GzBuilder::new()
            .mtime(self.0.mtime())
            .operating_system(self.0.operating_system());
        if let Some(name) = self.0.filename() {
            header = header.filename(name);
        }
        let mut encoder = header.write(Vec::new(), Compression::best());
        encoder.write_all(content)?;
        Ok(encoder.finish()?)
    }

    fn unpack(&self, stored: &[u8]) -> Result<Vec<u8>> {
        inflate(stored).map(|(_, content)| content)
    }
}

fn inflate(stored: &[u8]) -> Result<(GzHeader, Vec<u8>)> {
    let (mut decoder, mut content) = (GzDecoder::new(stored), Vec::new());
    decoder
        .by_ref()
        .take(MOST_BYTES + 1)
        .read_to_end(&mut content)?;
    limits::check("the inflated size", content.len() as u64, MOST_BYTES)?;
    // An edit would lose whatever follows.
    if decoder.get_ref().iter().any(|&byte| byte != 0) {
        return Err(Error::malformed(
            "more than padding follows the gzip stream",
        ));
    }
    Ok((decoder.header().cloned().unwrap_or_default(), content))
}
