//! Replacing and adding textures.

use levelwright_base::Diagnostic;
use levelwright_core::{Effects, Error, File, Result};
use levelwright_scene::Image;

use super::refused;
use crate::bytes::word;
use crate::formats::read_course;
use crate::neighbours::Neighbours;
use crate::ssh::{Bank, Picture, Scale, is_course_size};

/// Modders have added this much texture data to a course with success.
const GROWTH_KNOWN_TO_WORK: usize = 600_000;
/// With this much more, the game ran out of memory.
const GROWTH_KNOWN_TO_FAIL: usize = 2_000_000;

/// Turns each PNG into pixels, and keeps the course's count of textures in step.
pub(crate) fn settle_bank(
    file: File<'_>,
    before: Option<&Bank>,
    after: &mut Bank,
) -> Result<Effects> {
    let old = before.unwrap_or(after).clone();
    let (mut effects, scale) = (Effects::default(), old.scale());
    if after.images.len() < old.images.len() {
        return Err(refused(
            "images".into(),
            "records name textures by their place, so none can be removed; replace it instead",
        ));
    }
    for (at, picture) in after.images.iter_mut().enumerate() {
        if let Some(png) = picture.png.take() {
            let field = format!("images.{at}.png");
            let image =
                Image::from_png(&png).map_err(|error| Error::other(error).at_field(&field))?;
            check_size(&old, &image).map_err(|reason| refused(field, reason))?;
            replace(at, picture, &image, &old, scale);
        }
        if before.is_some() && old.images.get(at) != Some(picture) {
            picture
                .decode(scale)
                .map_err(|error| refused(format!("images.{at}"), error.to_string()))?;
        }
    }
    if after.images.len()
        > old
            .images
            .iter()
            .filter(|picture| !picture.chunks.is_empty())
            .count()
    {
        after.align_images();
        count_in_course(file, after, &mut effects)?;
    }
    weigh(&old, after, &mut effects)?;
    Ok(effects)
}

fn check_size(bank: &Bank, image: &Image) -> Result<(), String> {
    let sides = [image.width(), image.height()];
    let rule = match bank.is_for_course() {
        true if bank.is_lightmaps() => {
            Some("a lightmap page is 128x128").filter(|_| sides != [128; 2])
        }
        true => Some("each side of a course's texture is 16, 32, 64, 128 or 256")
            .filter(|_| !is_course_size(image)),
        false => {
            Some("the console needs each side to be a power of two, up to 1024").filter(|_| {
                !sides
                    .iter()
                    .all(|side| side.is_power_of_two() && *side <= 1024)
            })
        }
    };
    rule.map_or(Ok(()), |rule| {
        Err(format!(
            "the picture is {}x{}, but {rule}",
            sides[0], sides[1]
        ))
    })
}

fn replace(at: usize, picture: &mut Picture, image: &Image, bank: &Bank, scale: Scale) {
    if picture.name.is_empty() {
        picture.name = Picture::numbered(at).name;
    }
    if !picture
        .decode(scale)
        .is_ok_and(|old| old.width() == image.width() && old.rgba() == image.rgba())
    {
        picture.encode(image, scale, picture.is_rgba() || bank.is_lightmaps());
    }
}

fn count_in_course(file: File<'_>, bank: &Bank, effects: &mut Effects) -> Result<()> {
    if let Some(path) = Neighbours::of(file).path(".pbd") {
        let mut course = read_course(File::new(file.source, &path))?;
        course.texture_count = word(bank.images.len());
        effects.files.push((path, course.to_bytes()?));
    }
    Ok(())
}

fn weigh(old: &Bank, new: &Bank, effects: &mut Effects) -> Result<()> {
    let size = |bank: &Bank| bank.images.iter().map(Picture::size).sum::<usize>();
    let growth = size(new).saturating_sub(size(old));
    let message = format!(
        "the textures grow by {} kB; 600 kB more is known to work, and 2,000 kB more to exhaust the game's memory",
        growth / 1000
    );
    if growth >= GROWTH_KNOWN_TO_FAIL {
        return Err(refused("images".into(), message));
    }
    if growth > GROWTH_KNOWN_TO_WORK {
        effects
            .warnings
            .push(Diagnostic::warning("ssx-texture-memory", message).at_field("images"));
    }
    Ok(())
}
