//! The browser's files as the library's, and back.

use std::io;

use levelwright::api;
use levelwright::vfs::{self, Blob, ReadAt};
use wasm_bindgen::prelude::*;

use crate::Result;

#[wasm_bindgen]
extern "C" {
    /// A file that JavaScript reads by slices.
    pub type Reader;

    /// Fills `buffer`, or says why it cannot.
    #[wasm_bindgen(method)]
    fn read(this: &Reader, offset: f64, buffer: &mut [u8]) -> Option<String>;
}

impl ReadAt for Reader {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> vfs::Result<()> {
        match self.read(offset as f64, buffer) {
            None => Ok(()),
            Some(cause) => Err(io::Error::other(cause).into()),
        }
    }
}

/// Files by their paths.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(pub(crate) api::Files);

#[wasm_bindgen]
impl Files {
    /// Starts with none.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one, unread.
    pub fn add(&mut self, path: String, size: f64, reader: Reader) {
        self.0.push((path, Blob::new(reader, size as u64)));
    }

    /// The path of each.
    pub fn paths(&self) -> Vec<String> {
        self.0.iter().map(|(path, _)| path.clone()).collect()
    }

    /// The content of one, by its place among the paths.
    pub fn read(&self, place: usize) -> Result<Vec<u8>> {
        Ok(self.0[place].1.to_vec()?)
    }
}
