//! What `nod` does with C codecs, threads and a clock, none of which WebAssembly has.

use std::sync::Mutex;

use levelwright_vfs::disc::WriteSeek;
use levelwright_vfs::{Blob, Error, Result};
use nod::common::{Compression, Format};
use nod::read::{DiscOptions, DiscReader};
use nod::write::{DiscWriter, FormatOptions, ProcessOptions};

use crate::foreign::{Decoded, decode};

/// Dolphin's own default, which it can read while a game runs.
const RVZ_COMPRESSION: Compression = Compression::Zstandard(5);

/// The disc of `len` bytes in `file`. `nod` allocates on trust, so the caller checks the header.
pub(super) fn open(file: &Blob, wrapper: &'static str, len: u64) -> Result<Blob> {
    let stream = Mutex::new(decode(wrapper, || {
        DiscReader::new_from_cloneable_read(file.reader(), &DiscOptions::default())
    })?);
    Ok(Blob::new(Decoded { wrapper, stream }, len))
}

pub(crate) fn write_rvz(raw: &Blob, out: &mut dyn WriteSeek) -> Result<()> {
    let failed = |error| match error {
        nod::Error::Io(_, error) => Error::from(error),
        other => Error::unsupported(format!("cannot write the RVZ image: {other}")),
    };
    // RVZ stores whole 32 KiB sectors.
    let raw = raw.patched([(raw.len().next_multiple_of(super::SECTOR), Blob::zeros(0))])?;
    let reader = DiscReader::new_from_cloneable_read(raw.reader(), &DiscOptions::default())
        .map_err(failed)?;
    let format = FormatOptions {
        compression: RVZ_COMPRESSION,
        ..FormatOptions::new(Format::Rvz)
    };
    let processor_threads = std::thread::available_parallelism().map_or(1, usize::from);
    let options = ProcessOptions {
        processor_threads,
        ..ProcessOptions::default()
    };
    let writer = DiscWriter::new(reader, &format).map_err(failed)?;
    let finished = writer
        .process(|data, _, _| out.write_all(&data), &options)
        .map_err(failed)?;
    out.rewind()?;
    Ok(out.write_all(&finished.header)?)
}
