//! Every picture in a project, as PNG files.

use std::collections::HashSet;

use levelwright_core::{Error, File, Result};
use levelwright_vfs::path;

use crate::Project;
use crate::survey::Found;

/// The outcome of [`Project::images`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Images {
    /// Each picture as a PNG, with a relative path that is safe on any system and unique in any case.
    pub files: Vec<(String, Vec<u8>)>,
    /// The files and pictures that could not be read.
    pub faults: Vec<Error>,
}

impl Project {
    /// Decodes every picture in the scope, inside archives too.
    ///
    /// Paths follow the source's, with archives as folders (`arc.szs` as `arc.d`). A file that is one
    /// picture becomes `NAME.png`, and one that holds named pictures a folder `NAME_images`.
    pub fn images(&self) -> Result<Images> {
        let found = self.survey(&[], |file, found| self.images_in(file, found))?;
        let (mut images, mut taken) = (Images::default(), HashSet::new());
        for picture in found.into_iter().flatten() {
            match picture {
                Ok((stem, png)) => {
                    // A model names a texture again for each material that uses it.
                    let is_repeat = |(name, known): &(String, Vec<u8>)| {
                        name.starts_with(&stem) && *known == png
                    };
                    if taken.contains(&stem.to_lowercase())
                        && images.files.iter().rev().take(256).any(is_repeat)
                    {
                        continue;
                    }
                    let mut name = stem.clone();
                    while !taken.insert(name.to_lowercase()) {
                        name = format!("{name}~{}", images.files.len());
                    }
                    images.files.push((format!("{name}.png"), png));
                }
                Err(fault) => images.faults.push(fault),
            }
        }
        Ok(images)
    }

    /// Each picture's path, less its extension, and its PNG.
    fn images_in(&self, file: File<'_>, found: Found<'_>) -> Vec<Result<(String, Vec<u8>)>> {
        let pictures = match found {
            Found::Known(format, bytes) => format.pictures(file, bytes),
            Found::Unreadable(error) => Err(error),
            Found::Container(_) | Found::Other => Ok(Vec::new()),
        };
        let pictures = pictures
            .unwrap_or_else(|error| vec![Err(error)])
            .into_iter();
        let encoded = pictures.map(|picture| {
            let (name, image) =
                picture.map_err(|error| error.in_file(file.source.locate(file.path)))?;
            let stem = path::join(&self.unpacked_folder(file), file.stem());
            Ok(match name.as_str() {
                "" => (stem, image.to_png()),
                _ => (
                    format!("{stem}_images/{}", path::portable(&name)),
                    image.to_png(),
                ),
            })
        });
        encoded.collect()
    }

    /// The folder of a file, from the scope, with each archive on the way renamed as if unpacked.
    fn unpacked_folder(&self, file: File<'_>) -> String {
        let depth = self
            .scope()
            .split('/')
            .filter(|name| !name.is_empty())
            .count();
        let (mut reached, mut folder) = (self.scope().to_owned(), String::new());
        for name in path::parent(file.path).split('/').skip(depth) {
            reached = path::join(&reached, name);
            folder = match file.source.is_file(&reached) {
                true => path::join(&folder, &format!("{}.d", path::stem(name))),
                false => path::join(&folder, name),
            };
        }
        folder
    }
}
