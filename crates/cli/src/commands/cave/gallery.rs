//! The pictures that sweeps draw: a map of each match, and a heat map of them all.

use std::path::{Path, PathBuf};

use anyhow::Result;
use levelwright::Project;
use levelwright::caves::{NamedFloor, Seed};
use levelwright::maps::{CaveMap, Heat, MapOptions};

use super::asked::Asked;
use crate::picture::{PictureFormat, load_map};
use crate::{messages, output};

/// A folder that gets a map of each floor of a query, for each seed found.
pub struct Gallery {
    project: Project,
    folder: PathBuf,
    format: PictureFormat,
    options: MapOptions,
    floors: Vec<(NamedFloor, CaveMap)>,
}

impl Gallery {
    pub fn new(
        project: &Project,
        asked: &Asked,
        folder: PathBuf,
        format: PictureFormat,
        options: MapOptions,
    ) -> Self {
        let floors = asked
            .query
            .floors()
            .iter()
            .filter_map(|floor| Some((floor.clone(), art(asked, floor)?)));
        Self {
            project: project.clone(),
            folder,
            format,
            options,
            floors: floors.collect(),
        }
    }

    pub fn add(&self, seed: Seed) -> Result<()> {
        for (floor, map) in &self.floors {
            // `my_cave:2` is no name for a file on Windows.
            let name = floor.name().replace(
                |letter: char| !letter.is_alphanumeric() && letter != '_',
                "-",
            );
            let file = self
                .folder
                .join(format!("{name}-{seed}.{}", self.format.extension()));
            let picture = map.draw(&floor.floor().generate(seed), &self.options);
            output::deliver(&self.format.encode(&picture)?, Some(&file), &self.project)?;
        }
        Ok(())
    }
}

/// Draws where the subject of `asked` lands.
pub fn write_heat(project: &Project, asked: &Asked, heat: &Heat, file: &Path) -> Result<()> {
    let format = PictureFormat::require(file)?;
    if let Some(subject) = &asked.subject
        && let Some(map) = art(asked, subject.floor())
    {
        let spelled = subject.to_string();
        let name = spelled.trim_start_matches(subject.floor().name()).trim();
        let picture = map.draw_heat(heat, name, &asked.query.to_string());
        output::deliver(&format.encode(&picture)?, Some(file), project)?;
        messages::status(format_args!("Wrote {}", file.display()));
    }
    Ok(())
}

fn art(asked: &Asked, floor: &NamedFloor) -> Option<CaveMap> {
    let sublevel = asked
        .sublevels
        .iter()
        .find(|sublevel| sublevel.id == floor.name())?;
    Some(load_map(asked.caves, sublevel, floor.floor()))
}
