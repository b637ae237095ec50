//! Textures and models as documents, for `dump`, `verify`, `check` and `extract --images`.

use levelwright_base::Diagnostic;
use levelwright_core::{Bytes, Error, File, Format, Hint, Kept, Recognition, Result};
use levelwright_scene::{Image, Scene, UpAxis};
use serde::{Deserialize, Serialize};

use super::bti::Header;
use super::{Model, read_texture};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TextureDocument {
    header: Header,
    /// The palette and the pixels of every level.
    data: Bytes,
}

pub(crate) struct TextureFormat;

impl Format for TextureFormat {
    type Document = TextureDocument;
    const ID: &str = "pikmin2.bti";
    const HINTS: &[Hint] = crate::hints::TEXTURE;

    /// A BTI has no magic. An empty one, which romhacks leave lying about, is no texture.
    fn recognise(&self, file: File<'_>, head: &[u8]) -> Option<Recognition> {
        let surety = if head.is_empty() {
            Recognition::Guess
        } else {
            Recognition::Name
        };
        let is_shaped = || {
            let len = || file.source.blob(file.path).ok().map(|blob| blob.len());
            Header::read(head)
                .is_ok_and(|it| it.is_plausible() && len().is_some_and(|len| it.fills(len)))
        };
        let named = file.has_extension("bti").then_some(surety);
        named.or_else(|| is_shaped().then_some(Recognition::Content))
    }

    fn read(&self, _: File<'_>, bytes: &[u8]) -> Result<TextureDocument> {
        Ok(TextureDocument {
            header: Header::read(bytes)?,
            data: bytes.get(Header::LENGTH..).unwrap_or_default().into(),
        })
    }

    fn write(&self, document: &TextureDocument) -> Result<Vec<u8>> {
        Ok([&document.header.to_bytes(), document.data.as_slice()].concat())
    }

    fn check(&self, _: File<'_>, bytes: &[u8], _: &TextureDocument) -> Vec<Diagnostic> {
        let fault = read_texture("", bytes).err();
        Vec::from_iter(fault.map(|error| Diagnostic::error("damaged-texture", error.to_string())))
    }

    fn kept(&self, _: File<'_>, bytes: &[u8], _: &TextureDocument, _: Kept) -> Kept {
        let fault = read_texture("", bytes).err();
        fault
            .map(|_| ("pixels that cannot be decoded", bytes.len()))
            .into_iter()
            .collect()
    }

    fn images(&self, document: &TextureDocument) -> Result<Vec<Result<(String, Image)>>> {
        let texture = read_texture("", &self.write(document)?)?;
        Ok(vec![Ok((texture.name, texture.image))])
    }
}

/// A model is only drawn, never edited, so its document is its bytes.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ModelDocument {
    data: Bytes,
}

pub(crate) struct ModelFormat;

impl Format for ModelFormat {
    type Document = ModelDocument;
    const ID: &str = "pikmin2.bmd";
    const HINTS: &[Hint] = &[Hint::of("data").hidden()];

    fn recognise(&self, file: File<'_>, head: &[u8]) -> Option<Recognition> {
        let named = file.name().eq_ignore_ascii_case("view.bmd");
        let shaped = Model::is_model(head).then_some(Recognition::Content);
        named.then_some(Recognition::Name).or(shaped)
    }

    fn read(&self, _: File<'_>, bytes: &[u8]) -> Result<ModelDocument> {
        Model::open(bytes)?;
        Ok(ModelDocument { data: bytes.into() })
    }

    fn write(&self, document: &ModelDocument) -> Result<Vec<u8>> {
        Ok(document.data.to_vec())
    }

    fn why_read_only(&self, _: File<'_>) -> Option<&'static str> {
        Some("a model is only drawn")
    }

    fn kept(&self, _: File<'_>, _: &[u8], _: &ModelDocument, raw: Kept) -> Kept {
        raw.renamed(&[("data", "the whole model, which is only drawn")])
    }

    /// Only the models of levels: a creature's may use what we do not read.
    fn check(&self, file: File<'_>, bytes: &[u8], _: &ModelDocument) -> Vec<Diagnostic> {
        let path = file.path.to_ascii_lowercase();
        if !path.ends_with("view.bmd") && !path.contains("kando/map/") {
            return Vec::new();
        }
        let mut scene = Scene::new("", UpAxis::Y);
        let fault = Model::open(bytes)
            .and_then(|model| model.add_to(&mut scene, "", ""))
            .err();
        let faults = scene.warnings.into_iter().map(|warning| warning.message);
        let faults = faults.chain(fault.map(|error| error.to_string()));
        faults
            .map(|message| Diagnostic::error("damaged-model", message))
            .collect()
    }

    fn images(&self, document: &ModelDocument) -> Result<Vec<Result<(String, Image)>>> {
        let textures = Model::open(&document.data)?.textures()?.into_iter();
        let pictures = textures.map(|(name, texture)| match texture {
            Ok(texture) => Ok((name, texture.image)),
            Err(error) => Err(Error::refused(format!("texture `{name}`: {error}"))),
        });
        Ok(pictures.collect())
    }
}
