//! The scenes of one snapshot, as messages for the page.

mod wire;

use std::sync::{Mutex, PoisonError};

use axum::body::Bytes;
use levelwright::LevelOptions;
use serde::Deserialize;

use crate::failure::Reply;
use crate::snapshot::Snapshot;

/// How a request names a scene.
#[derive(PartialEq, Deserialize)]
pub struct SceneName {
    level: String,
    options: LevelOptions,
}

/// Only the latest is kept, as a course's is tens of megabytes.
#[derive(Default)]
pub struct Scenes(Mutex<Option<(SceneName, Bytes)>>);

impl Snapshot {
    /// The lock is held while a scene is built, so that a request for the same one waits for it.
    pub fn scene(&self, mut name: SceneName) -> Reply<Bytes> {
        // Hidden layers come too, so that showing one asks nothing of the server.
        name.options.with = vec!["all".to_owned()];
        let mut latest = self.scenes.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, message)) = latest.as_ref().filter(|(known, _)| *known == name) {
            return Ok(message.clone());
        }
        let scene = (self.project).scene(&self.level(&name.level)?, &name.options)?;
        let message = Bytes::from(wire::encode(&scene)?);
        *latest = Some((name, message.clone()));
        Ok(message)
    }

    /// The page goes straight to a project's only level, which can be built while a browser starts.
    pub fn build_only_scene(&self) {
        if let [only] = &self.listing().levels[..] {
            let name = SceneName {
                level: format!("{}:{}", only.game, only.id),
                options: LevelOptions::default(),
            };
            // If it fails, so will the page's own request, which shows why.
            self.scene(name).ok();
        }
    }
}
