//! The two parts that a worker can play in a sweep.

use levelwright::api;
use wasm_bindgen::prelude::*;

use crate::{Result, Studio, json};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// An [`api::Leader`].
#[wasm_bindgen]
pub struct Leader(api::Leader);

#[wasm_bindgen]
impl Leader {
    /// Starts on the files as they now are. Later edits do not touch it.
    #[wasm_bindgen(constructor)]
    pub fn new(studio: &Studio, request: &str) -> Result<Leader> {
        let (snapshot, request) = (studio.workspace.snapshot(), api::parse(request.as_bytes())?);
        let clock = || milliseconds() / 1000.0;
        Ok(Self(api::Leader::start(snapshot, request, clock)?))
    }

    /// Takes in a helper's answer for the next seeds.
    pub fn absorb(&mut self, answer: String) -> Result<()> {
        Ok(self.0.absorb(answer)?)
    }

    /// The lines that have not been taken yet, as a JSON array.
    #[wasm_bindgen(js_name = takeLines)]
    pub fn take_lines(&mut self) -> String {
        json(&self.0.take_lines())
    }

    /// Whether it has made its last report.
    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }
}

/// An [`api::Helper`].
#[wasm_bindgen]
pub struct Helper(api::Helper);

#[wasm_bindgen]
impl Helper {
    /// Starts on the files as they now are. Later edits do not touch it.
    #[wasm_bindgen(constructor)]
    pub fn new(studio: &Studio, request: &str) -> Result<Helper> {
        let (snapshot, request) = (studio.workspace.snapshot(), api::parse(request.as_bytes())?);
        Ok(Self(api::Helper::start(snapshot, request)?))
    }

    /// The answer for the seeds from place `start` up to `end`.
    pub fn answer(&mut self, start: u32, end: u32) -> Result<String> {
        Ok(self.0.answer(start.into()..end.into())?)
    }
}
