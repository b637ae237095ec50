//! The flags and file types of the commands that draw pictures.

use std::path::Path;

use anyhow::{Context as _, Result};
use levelwright::caves::{Caves, Floor, Sublevel};
use levelwright::maps::{CaveMap, MapOptions, Overlay, Picture};

use crate::messages;

/// What to draw on a cave's map.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Maps")]
pub struct MapFlags {
    /// Show every spawn point, by type
    #[arg(long)]
    spawns: bool,

    /// Show the waypoints and their links
    #[arg(long)]
    routes: bool,

    /// Show each treasure's carry path and its length
    #[arg(long)]
    paths: bool,

    /// Show the scores of units and doors
    #[arg(long)]
    scores: bool,

    /// Number units and objects in the order that they were placed
    #[arg(long)]
    order: bool,

    /// Show where the Treasure Gauge rises and where it pings
    #[arg(long)]
    gauge: bool,

    /// Leave out the legend
    #[arg(long)]
    no_legend: bool,

    /// The picture's width [default: to suit the map]
    #[arg(long, value_name = "PIXELS", value_parser = width_parser)]
    width: Option<u32>,
}

impl MapFlags {
    pub fn options(&self) -> MapOptions {
        let overlays = [
            (self.spawns, Overlay::Spawns),
            (self.routes, Overlay::Routes),
            (self.paths, Overlay::Paths),
            (self.scores, Overlay::Scores),
            (self.order, Overlay::Order),
            (self.gauge, Overlay::Gauge),
        ];
        let plain = MapOptions::default()
            .legend(!self.no_legend)
            .width(self.width);
        let wanted = overlays.into_iter().filter(|&(wanted, _)| wanted);
        wanted.fold(plain, |options, (_, overlay)| options.with(overlay))
    }

    /// Whether any of them was given.
    pub fn any(&self) -> bool {
        *self != Self::default()
    }
}

/// Reads a floor's art, and tells the user of any unit that cannot be drawn in full.
pub fn load_map(caves: &Caves, sublevel: &Sublevel, floor: &Floor) -> CaveMap {
    let map = CaveMap::new(caves, sublevel, floor);
    // A game with no collision at all would fill the screen with these.
    let (first, rest) = map.warnings().split_at(map.warnings().len().min(3));
    first.iter().for_each(messages::warning);
    if !rest.is_empty() {
        let more = crate::output::counted(rest.len(), "more unit");
        messages::warning(format_args!("the same goes for {more}"));
    }
    map
}

pub fn width_parser(text: &str) -> Result<u32, String> {
    crate::numbers::within(text, 64..=Picture::MAX_SIDE.into())
}

/// The type of a picture's file.
#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Svg,
}

impl PictureFormat {
    /// The type that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        clap::ValueEnum::from_str(path.extension()?.to_str()?, true).ok()
    }

    pub fn require(path: &Path) -> Result<Self> {
        Self::of(path)
            .with_context(|| format!("a map's name must end in .png or .svg: {}", path.display()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
        }
    }

    pub fn encode(self, picture: &Picture) -> Result<Vec<u8>> {
        Ok(match self {
            Self::Png => picture.to_png()?,
            Self::Svg => picture.svg().into(),
        })
    }
}
