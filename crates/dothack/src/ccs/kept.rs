//! What reading a scene file leaves as raw bytes.

use levelwright_core::Kept;

use super::chunk::{FRAME, SETUP};
use super::{Body, Ccs, Chunk};

/// A chunk's kind, tag and size.
const FRAMING: usize = 8;

impl Ccs {
    pub fn kept(&self) -> Kept {
        let outside = [&self.header.index_rest, &self.trailing].into_iter();
        let mut kept: Kept = outside
            .filter(|bytes| bytes.iter().any(|&byte| byte != 0))
            .map(|bytes| ("bytes outside any chunk", bytes.len()))
            .collect();
        gather(&self.chunks, &mut kept);
        kept
    }
}

fn gather(chunks: &[Chunk], kept: &mut Kept) {
    for chunk in chunks {
        kept.extend(
            chunk
                .rest
                .iter()
                .map(|rest| ("bytes after a chunk's known fields", rest.len())),
        );
        match &chunk.body {
            Body::Animation(anime) => gather(&anime.records, kept),
            Body::Other(it) if !matches!((it.code, it.data.len()), (SETUP, 0) | (FRAME, 4)) => {
                kept.add(
                    &format!("chunks of kind {:#06x}", it.code),
                    FRAMING + it.data.len(),
                );
            }
            _ => {}
        }
    }
}
