//! Lantern Quay, an original town, as the files of a small disc.
//!
//! It has an overlay and an executable of its own, so it opens and is edited as a real town is.

mod code;
mod paint;
mod props;
mod quay;
mod shape;
mod water;

use levelwright_core::{Error, Result};

use crate::archive::{self, SECTOR};
use crate::ccs::Ccs;
use crate::disc::{ARCHIVE, OVERLAY};
use crate::known::DEMO_TOWN;

const EXECUTABLE: &str = "DEMO_000.01";

pub(crate) fn files() -> Result<Vec<(String, Vec<u8>)>> {
    let scenes = [
        (format!("town{DEMO_TOWN}d"), quay::scene(true)),
        (format!("town{DEMO_TOWN}"), quay::scene(false)),
        (format!("wat{DEMO_TOWN}"), water::scene()),
    ];
    let overlay = code::overlay(scenes.iter().map(|(name, _)| name.as_str()), &quay::rows());
    let (mut data, mut records) = (Vec::new(), Vec::new());
    for (name, bodies) in scenes {
        let bytes = Ccs::assemble(&name, bodies)
            .to_bytes()
            .map_err(Error::other)?;
        let stream =
            archive::deflate(Some(&format!("{name}.cmp")), &bytes).map_err(Error::other)?;
        records.push((
            name,
            [data.len(), stream.len(), bytes.len()].map(|number| number as u32),
        ));
        data.extend(stream);
        data.resize(data.len().next_multiple_of(SECTOR as usize), 0);
    }
    Ok(vec![
        (
            "SYSTEM.CNF".into(),
            format!("BOOT2 = cdrom0:\\{EXECUTABLE};1\r\n").into(),
        ),
        (EXECUTABLE.into(), code::executable(&records)),
        (OVERLAY.into(), overlay),
        (ARCHIVE.into(), data),
    ])
}
