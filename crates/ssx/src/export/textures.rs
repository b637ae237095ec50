//! A bank's pictures, decoded as they are needed.

use std::collections::HashMap;

use levelwright_core::{File, Result};
use levelwright_scene::{Scene, Texture, TextureId};

use crate::bytes::pick;
use crate::neighbours::Found;
use crate::ssh::{Bank, Scale};

pub(super) struct Textures {
    course: String,
    prefix: &'static str,
    bank: Option<(Scale, Bank)>,
    added: HashMap<i32, Option<TextureId>>,
}

impl Textures {
    pub fn load(
        scene: &mut Scene,
        file: File<'_>,
        bank: Result<Option<Found<Bank>>>,
        prefix: &'static str,
    ) -> Self {
        if matches!(bank, Ok(None)) {
            scene.warn(
                file.path,
                format_args!(
                    "there is no {}.ssh beside it, so it has no textures",
                    file.stem()
                ),
            );
        }
        Self {
            course: file.path.to_owned(),
            prefix,
            bank: super::optional(scene, file, bank).map(|bank| (bank.scale(), bank)),
            added: HashMap::new(),
        }
    }

    pub fn get(&mut self, scene: &mut Scene, index: i32) -> Option<TextureId> {
        let (scale, bank) = self.bank.as_ref().filter(|_| index >= 0)?;
        *self.added.entry(index).or_insert_with(|| {
            let picture =
                pick(&bank.images, index).ok_or_else(|| "the .ssh has no such image".to_owned());
            let image = picture
                .and_then(|picture| picture.decode(*scale).map_err(|error| error.to_string()));
            let image = image
                .inspect_err(|cause| {
                    scene.warn(
                        &self.course,
                        format_args!("left out texture {index}: {cause}"),
                    )
                })
                .ok()?;
            Some(scene.add_texture(Texture::new(format!("{}_{index}", self.prefix), image)))
        })
    }
}
