//! The layouts of given seeds, as a saved game would find them.

use serde::{Deserialize, Serialize};

use super::{Absent, Build, Disc, Error, FloorName, MapStyle, Notice, SavedGame, Session, Species};
use crate::caves::{Caves, Generator, Layout, Object, ObjectKind, Seed, Sublevel};
use crate::maps::Picture;

/// Asks for the layouts of some seeds.
#[derive(Clone, Debug, Deserialize)]
pub struct GenerateRequest {
    /// The floor.
    #[serde(flatten)]
    pub floor: FloorName,
    /// The seeds.
    pub seeds: Vec<Seed>,
    /// How far the player has got.
    #[serde(default)]
    pub saved: SavedGame,
    /// How to draw each layout, if at all.
    pub map: Option<MapStyle>,
    /// Whether to make each seed's Gecko code.
    #[serde(default)]
    pub gecko: bool,
    /// For those codes: the disc that the game was made from, if it does not say.
    pub disc_id: Option<String>,
}

/// One part of the answer to a [`GenerateRequest`].
#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum GenerateEvent<'a> {
    /// Something to tell the user.
    Notice(Notice),
    /// The disc that the codes to come are for.
    Disc(Disc),
    /// The next seed's layout.
    Layout(Box<Generated<'a>>),
}

/// What the game creates from one seed. It serialises to a line of `cave generate --json`.
#[derive(Debug, Serialize)]
pub struct Generated<'a> {
    /// The floor's name.
    pub sublevel: &'a str,
    /// The layout, less what is withheld.
    #[serde(flatten)]
    pub layout: Layout,
    /// What the game generates and then declines to create.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub withheld: Vec<Absent>,
    /// The Gecko code, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gecko: Option<String>,
    /// The map, if it was asked for. What is withheld is marked on it.
    #[serde(skip)]
    pub map: Option<Picture>,
    #[serde(skip)]
    source: (&'a Caves, &'a Sublevel),
}

impl Generated<'_> {
    /// The floor's short and full names together.
    pub fn heading(&self) -> String {
        self.source.1.heading()
    }

    /// One of its objects in words, such as `falling Egg carrying ahiru (Rubber Ugly)`.
    pub fn describe(&self, object: &Object) -> String {
        let ((caves, sublevel), name) = (self.source, &object.name);
        match object.kind {
            ObjectKind::Treasure => format!("treasure {}", caves.treasures().label(name)),
            ObjectKind::Enemy => {
                let falling = if object.fall == 0 { "" } else { "falling " };
                let load = (object.carrying.as_ref())
                    .map(|load| format!(" carrying {}", caves.treasures().label(load)));
                format!(
                    "{falling}{}{}",
                    Species::label(name),
                    load.unwrap_or_default()
                )
            }
            ObjectKind::Gate => {
                let gate = sublevel.spec.gates.get(object.entry);
                format!("gate of life {}", gate.map_or(0.0, |gate| gate.life))
            }
            ObjectKind::Onion => format!("{name} Onion"),
            ObjectKind::Ship | ObjectKind::Hole | ObjectKind::Geyser => name.clone(),
        }
    }
}

impl Session {
    /// Generates each seed in turn. An error from `each` ends the work.
    pub fn generate<E: From<Error>>(
        &self,
        request: &GenerateRequest,
        mut each: impl FnMut(GenerateEvent) -> Result<(), E>,
    ) -> Result<(), E> {
        let (caves, sublevel) = (self.caves()?, self.sublevel(&request.floor)?);
        for warning in &sublevel.warnings {
            each(GenerateEvent::Notice(Notice::of_finding(warning)))?;
        }
        let loaded = self.prepare(&sublevel, request.floor.options)?;
        let map = (request.map.as_ref()).map(|style| (loaded.map(caves), style.options()));
        if let Some(notice) = map.as_ref().and_then(|(map, _)| Notice::of_art(map)) {
            each(GenerateEvent::Notice(notice))?;
        }
        let saved = request
            .saved
            .resolve(caves, &sublevel)
            .map_err(Error::from)?;
        let build =
            (request.gecko).then(|| Build::for_floor(caves, &sublevel, request.disc_id.as_deref()));
        let build = build.transpose().map_err(Error::from)?;
        if let Some(build) = build {
            each(GenerateEvent::Disc(build.into()))?;
        }
        let mut generator = Generator::new(&loaded.floor);
        for &seed in &request.seeds {
            let mut layout = generator.generate(seed);
            let withheld = saved.withheld(caves, &sublevel, &layout);
            let map = map.as_ref().map(|(map, options)| {
                let marked = withheld.iter().map(|it| it.object);
                map.draw(&layout, &options.clone().withheld(marked))
            });
            each(GenerateEvent::Layout(Box::new(Generated {
                sublevel: &sublevel.id,
                withheld: Absent::take(&mut layout, &withheld),
                layout,
                gecko: build.map(|build| build.gecko_code(seed).join("\n")),
                map,
                source: (caves, &sublevel),
            })))?;
        }
        let notice = Notice::of_limits(&sublevel.id, &loaded.floor);
        notice.map_or(Ok(()), |notice| each(GenerateEvent::Notice(notice)))
    }
}
