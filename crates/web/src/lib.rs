//! The engine of the studio as a web page: `levelwright::api`, bound to JavaScript.
//!
//! It runs in Web Workers, to which the modules in `site/` carry the page's requests. Requests and
//! responses cross as JSON text, and an error is thrown as the JSON of an [`api::Error`].
//! `site/engine/levelwright.d.ts` describes it to the page's type checker.

#![cfg(target_arch = "wasm32")]

mod files;
mod sweep;

use levelwright::api::{self, Message, Picked, Picks, Recovery, Workspace};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::files::Files;

#[wasm_bindgen(raw_module = "./last-words.js")]
extern "C" {
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// A panic ends in a trap that has no message, so the message goes ahead of it.
#[wasm_bindgen(start)]
fn start() {
    #[allow(clippy::disallowed_methods, reason = "a front may set one")]
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

/// An error on its way to JavaScript.
pub struct Failure(api::Error);

type Result<T> = std::result::Result<T, Failure>;

impl<E: Into<api::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        json(&failure.0).into()
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a response's keys are strings")
}

/// The user's files, and the edits to them.
#[wasm_bindgen]
pub struct Studio {
    picked: Picked,
    workspace: Workspace,
}

#[wasm_bindgen]
impl Studio {
    /// Opens [`Picks`].
    #[wasm_bindgen(constructor)]
    pub fn new(name: Option<String>, game: Files, modded: Option<Files>) -> Result<Studio> {
        let (game, modded) = (game.0, modded.map(|it| it.0));
        let picked = Picked::open(Picks { name, game, modded })?;
        let workspace = Workspace::new(picked.project().clone());
        Ok(Self { picked, workspace })
    }

    /// Takes the files of `other` in place of its own, and keeps its unsaved edits.
    #[wasm_bindgen(js_name = moveOnto)]
    pub fn move_onto(&mut self, other: Studio) {
        self.picked = other.picked;
        self.workspace.move_onto(self.picked.project().clone());
    }

    /// Drops all that it has worked out from the files.
    pub fn refresh(&mut self) {
        self.workspace.refresh();
    }

    /// Takes what [`Self::unsaved`] gave in place of its own unsaved edits.
    pub fn restore(&mut self, unsaved: Option<Vec<u8>>) -> Result<()> {
        let project = self.picked.project().clone();
        self.workspace = match unsaved {
            Some(bytes) => Workspace::restore(project, &Recovery::read(&bytes)?)?,
            None => Workspace::new(project),
        };
        Ok(())
    }

    /// The unsaved edits, if there are any, in the form that outlasts the program.
    pub fn unsaved(&self) -> Result<Option<Vec<u8>>> {
        let write = |recovery: Recovery| {
            let mut bytes = Vec::new();
            recovery.write(&mut bytes).map(|()| bytes)
        };
        let unsaved = self.workspace.recovery().map(write).transpose();
        Ok(unsaved.map_err(api::Error::refused)?)
    }

    /// The [`api::Status`].
    pub fn status(&self) -> String {
        json(&self.workspace.status())
    }

    /// Carries out an [`api::Command`], and gives its [`api::Outcome`].
    pub fn run(&mut self, command: &str) -> Result<String> {
        Ok(json(&self.workspace.run(api::parse(command.as_bytes())?)?))
    }

    /// Answers the request of this name.
    pub fn answer(&self, name: &str, request: &str) -> Result<Response> {
        let snapshot = self.workspace.snapshot();
        Ok(Response(api::answer(&snapshot, name, request.as_bytes())?))
    }

    /// Whether saves go to a mod, and not to the game's own files.
    #[wasm_bindgen(js_name = hasMod)]
    pub fn has_mod(&self) -> bool {
        self.picked.project().source().has_mod()
    }

    /// See [`Picked::take_written`].
    #[wasm_bindgen(js_name = takeWritten)]
    pub fn take_written(&mut self) -> Result<Files> {
        Ok(Files(self.picked.take_written()?))
    }

    /// See [`Picked::zip`].
    pub fn zip(&self, files: Files) -> Result<Vec<u8>> {
        Ok(self.picked.zip(&files.0)?)
    }

    /// See [`Picked::read_what_is_needed`].
    #[wasm_bindgen(js_name = readWhatIsNeeded)]
    pub fn read_what_is_needed(&self) -> Result<()> {
        Ok(self.picked.read_what_is_needed()?)
    }
}

/// Each of the edits that [`Studio::unsaved`] gave, in words.
#[wasm_bindgen(js_name = editsIn)]
pub fn edits_in(unsaved: &[u8]) -> Result<Vec<String>> {
    Ok(Recovery::read(unsaved)?.edits().collect())
}

/// A response, which is either JSON or bytes.
#[wasm_bindgen]
pub struct Response(Message);

#[wasm_bindgen]
impl Response {
    /// Its text, if it is JSON.
    pub fn json(&self) -> Option<String> {
        match &self.0 {
            Message::Json(text) => Some(text.clone()),
            Message::Binary(_) => None,
        }
    }

    /// Its bytes, if it is not.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        match &self.0 {
            Message::Json(_) => None,
            Message::Binary(bytes) => Some(bytes.as_ref().to_vec()),
        }
    }
}
