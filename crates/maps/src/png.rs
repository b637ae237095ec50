//! Rasterising a picture.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use crate::Picture;

/// Noto Sans alone, so that a PNG is the same on every machine. Its notice is `LICENSE-OFL`.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| {
    FontdbResolver::new(|| {
        let mut fonts = Database::new();
        for face in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
            fonts.load_font_source(Source::Binary(Arc::new(face)));
        }
        fonts.set_sans_serif_family("Noto Sans");
        fonts
    })
});

/// Why a picture could not be rasterised.
#[derive(Debug, thiserror::Error)]
#[error("could not draw the PNG ({0}); an SVG may still work")]
pub struct PictureError(String);

impl Picture {
    /// The picture as a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, PictureError> {
        let failed = |error: &dyn std::fmt::Display| PictureError(error.to_string());
        let resolvers = Resolvers {
            font: &*FONTS,
            ..Resolvers::default()
        };
        let tree = Tree::from_str(&self.svg, &Options::default(), &resolvers)
            .map_err(|error| failed(&error))?;
        let [width, height] = self.size;
        let mut pixels = Pixmap::new(width, height).ok_or_else(|| failed(&"it is empty"))?;
        resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
        pixels.encode_png().map_err(|error| failed(&error))
    }
}
