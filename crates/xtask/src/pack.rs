//! The two kinds of archive. The same files give the same bytes.

use std::io::Write;

use anyhow::Result;
use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder};
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

/// A day into 1980, where a zip's dates begin. Some programs take a time of 0 for an error.
const MODIFIED: u32 = 315_619_200;
const REGULAR_FILE: u32 = 0o100_000;

pub struct Member {
    path: String,
    bytes: Vec<u8>,
    mode: u32,
}

impl Member {
    pub fn file(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            bytes: bytes.into(),
            mode: 0o644,
        }
    }

    pub fn program(path: String, bytes: Vec<u8>) -> Self {
        Self {
            path,
            bytes,
            mode: 0o755,
        }
    }

    pub fn within(self, folder: &str) -> Self {
        Self {
            path: format!("{folder}/{}", self.path),
            ..self
        }
    }
}

pub fn zip(members: &[Member]) -> Result<Vec<u8>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for Member { path, bytes, mode } in members {
        let (mut entry, checksum) = archive
            .new_file(path.as_str())
            .compression_method(CompressionMethod::DEFLATE)
            .last_modified(UtcDateTime::from_unix(MODIFIED.into()))
            .unix_permissions(REGULAR_FILE | mode)
            .start()?;
        let mut content = checksum.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        content.write_all(bytes)?;
        let (encoder, sizes) = content.finish()?;
        encoder.finish()?;
        entry.finish(sizes)?;
    }
    Ok(archive.finish()?)
}

pub fn tar_gz(members: &[Member]) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for Member { path, bytes, mode } in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(*mode);
        header.set_mtime(MODIFIED.into());
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, path, bytes.as_slice())?;
    }
    Ok(archive.into_inner()?.finish()?)
}
