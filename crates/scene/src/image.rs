//! Decoded pictures, and PNG.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};

/// A picture of at least one pixel, as RGBA with the top row first. Clones share their pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Arc<[u8]>,
}

/// Why some bytes are not a picture.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// A side is 0, or over [`Image::MAX_SIDE`].
    #[error("a picture of {0}x{1} pixels; each side must be from 1 to {max}", max = Image::MAX_SIDE)]
    Size(u32, u32),
    /// The pixels do not fill the picture exactly.
    #[error("{0} bytes of pixels, where the picture's size needs {1}")]
    Length(usize, usize),
    /// The PNG is damaged, or is not one.
    #[error("not a readable PNG: {0}")]
    Png(String),
}

impl Image {
    /// The most pixels along a side. The consoles stop at 1,024.
    pub const MAX_SIDE: u32 = 4096;

    /// A picture from four bytes a pixel.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, ImageError> {
        let length = pixel_count(width, height)? * 4;
        if rgba.len() != length {
            return Err(ImageError::Length(rgba.len(), length));
        }
        Ok(Self {
            width,
            height,
            rgba: rgba.into(),
        })
    }

    /// A picture from the colour at each x and y. Sides are held between 1 and [`Image::MAX_SIDE`].
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, Self::MAX_SIDE));
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self {
            width,
            height,
            rgba: places.flat_map(|(x, y)| color(x, y)).collect(),
        }
    }

    /// Reads a PNG of any colour type and depth.
    pub fn from_png(bytes: &[u8]) -> Result<Self, ImageError> {
        let damaged = |error: png::DecodingError| ImageError::Png(error.to_string());
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        let mut pixels = vec![0; pixel_count(width, height)? * 4];
        let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
        pixels.truncate(frame.buffer_size());
        if frame.color_type == png::ColorType::GrayscaleAlpha {
            let greys = pixels.as_chunks().0.iter();
            pixels = greys.flat_map(|&[y, alpha]| [y, y, y, alpha]).collect();
        }
        Self::new(width, height, pixels)
    }

    /// The picture as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        self.to_png_with(None)
    }

    /// The text that a PNG file keeps under this keyword.
    pub fn text_in_png(bytes: &[u8], keyword: &str) -> Option<String> {
        let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let mut texts = reader.info().utf8_text.iter();
        texts.find(|text| text.keyword == keyword)?.get_text().ok()
    }

    /// The same as [`Image::to_png`], with a keyword and its text.
    pub(crate) fn to_png_with(&self, text: Option<(&str, String)>) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        text.map_or(Ok(()), |(key, text)| {
            encoder.add_itxt_chunk(key.into(), text)
        })
        .and_then(|()| encoder.write_header())
        .and_then(|mut writer| writer.write_image_data(&self.rgba))
        .expect("the size was checked, and writing to memory cannot fail");
        file
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes for each pixel. Colour is not multiplied by alpha.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The colour, from 0 to 1, between the four pixels around a place. The edges go on for ever.
    pub(crate) fn sample(&self, uv: Vec2) -> Vec4 {
        let size = UVec2::new(self.width, self.height);
        let place = (uv * size.as_vec2() - 0.5).max(Vec2::ZERO);
        let pixel = |x, y| {
            let at = place
                .as_uvec2()
                .saturating_add(UVec2::new(x, y))
                .min(size - 1);
            Vec4::from(self.pixels()[(at.y * self.width + at.x) as usize].map(f32::from))
        };
        let row = |y| pixel(0, y).lerp(pixel(1, y), place.x.fract());
        row(0).lerp(row(1), place.y.fract()) / 255.0
    }

    /// The pixels, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }
}

fn pixel_count(width: u32, height: u32) -> Result<usize, ImageError> {
    let sides = 1..=Image::MAX_SIDE;
    if sides.contains(&width) && sides.contains(&height) {
        Ok(width as usize * height as usize)
    } else {
        Err(ImageError::Size(width, height))
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_is_exact_at_a_pixels_middle_and_blends_between_two() {
        let image = Image::from_fn(2, 1, |x, _| [x as u8 * 255; 4]);
        let reds = [-3.0, 0.25, 0.5, 0.75, 9.0].map(|u| image.sample(Vec2::new(u, 0.5)).x);
        assert_eq!(reds, [0.0, 0.0, 0.5, 1.0, 1.0]);
    }
}
