//! Compares a US Infection disc with the figures that Toyz/piney_apples and StudioCCS publish.
//!
//! No retail disc was at hand when this crate was written, so this is how its first user finds out
//! whether it reads one rightly.

use std::fmt::Display;

use levelwright_core::Comparison;
use levelwright_scene::Bounds;
use levelwright_scene::glam::Vec3;
use levelwright_vfs::{Source, path};

use crate::archive::index::Index;
use crate::ccs::{Body, Ccs, Model, Part};
use crate::disc::Library;
use crate::tables::{DrawPass, Position, Row, Tables};
use crate::town::catalog;
use crate::town::files::SceneFile;

const INFECTION: &str = "SLUS_202.67";
const ARCHIVE_BYTES: u64 = 136_665_088;
const ABSENT: &str = "not found";

struct Figures {
    /// Whether the archive has the retail size. A mod is free to differ.
    is_retail: bool,
    list: Vec<Comparison>,
}

impl Figures {
    fn add(
        &mut self,
        what: impl Into<String>,
        expected: impl Display,
        found: Option<impl Display>,
    ) {
        let found = found.map_or(ABSENT.into(), |found| found.to_string());
        self.list
            .push(Comparison::new(what, expected, found, self.is_retail));
    }
}

pub(crate) fn compare(source: &Source, scope: &str) -> Vec<Comparison> {
    let Some(library) = Library::find(source, scope)
        .ok()
        .flatten()
        .filter(|library| !library.is_member(scope))
    else {
        return Vec::new();
    };
    let Some((archive, boot)) = library
        .indexed()
        .filter(|(_, boot)| path::name(&boot.path).eq_ignore_ascii_case(INFECTION))
    else {
        return Vec::new();
    };
    let bytes = source.blob(&library.path).ok().map(|file| file.len());
    let mut figures = Figures {
        is_retail: bytes == Some(ARCHIVE_BYTES),
        list: Vec::new(),
    };
    figures.add("DATA.BIN bytes", ARCHIVE_BYTES, bytes);
    figures.add("DATA.BIN members", 1023, Some(library.stems().count()));
    let index = source
        .read(&boot.path)
        .ok()
        .and_then(|executable| Index::find(&executable, &archive));
    let agreeing = index.map(|index| {
        index
            .records()
            .filter(|record| record.disagreement(&archive).is_none())
            .count()
    });
    figures.add(
        "members that the executable's index agrees with",
        1023,
        agreeing,
    );

    let load = |stem| library.load(stem).ok().map(|(_, ccs)| ccs);
    let (town, water, sample) = (load("town01"), load("wat1"), load("cw1hst00"));
    tables(&mut figures, &library, town.as_ref());
    mac_anu(&mut figures, town.as_ref());
    canal(&mut figures, water.as_ref());
    let model = model_named(sample.as_ref(), "MDL_cw1hst00").map(|model| {
        let vertices: usize = model.parts.iter().map(Part::vertex_count).sum();
        let triangles: usize = model
            .parts
            .iter()
            .map(|part| part.triangles(0x100).len())
            .sum();
        let span = bounds(model).map_or(String::new(), |it| {
            format!("{} to {}", point(it.min.into()), point(it.max.into()))
        });
        format!(
            "scale {}, {vertices} vertices, {triangles} triangles, {span}",
            model.scale
        )
    });
    figures.add(
        "MDL_cw1hst00",
        "scale 512, 118 vertices, 68 triangles, (0.5, 0.5, -83.75) to (24.25, 6, 55.75)",
        model,
    );
    figures.list
}

fn tables(figures: &mut Figures, library: &Library<'_>, town: Option<&Ccs>) {
    let tables: Tables = library.tables().ok().flatten().unwrap_or_default();
    figures.add("model tables", 16, Some(tables.model_tables.len()));
    figures.add(
        "model rows",
        172,
        Some(
            tables
                .model_tables
                .iter()
                .map(|table| table.rows.len())
                .sum::<usize>(),
        ),
    );
    figures.add("object tables", 11, Some(tables.object_tables.len()));
    for (class, files) in [
        ("ROOTTOWN01", "town01d town01 wat1"),
        ("ROOTTOWN02", "town02d town02 town_z"),
    ] {
        let set = tables.scene_sets.iter().find(|set| set.class == class);
        figures.add(
            format!("{class} scene set"),
            files,
            set.map(|set| set.files.join(" ")),
        );
    }
    let area = catalog::areas(&tables, library)
        .into_iter()
        .find(|area| area.file == "town01");
    let room = area
        .zip(town)
        .and_then(|(area, ccs)| catalog::rooms(&area, ccs, &tables).pop())
        .unwrap_or_default();
    let models = room.models.iter().flat_map(|table| &table.rows).map(|row| {
        let position = if matches!(row.position, Position::Dummy(_)) {
            row.position.dummy()
        } else {
            Some("another kind of position")
        };
        describe(row.pass, &row.model, position)
    });
    rows(
        figures,
        "Mac Anu model",
        &model_rows(),
        &models.collect::<Vec<_>>(),
    );
    let objects = room
        .objects
        .iter()
        .flat_map(|table| &table.rows)
        .map(|row| {
            format!(
                "{}, clip {}",
                describe(
                    row.pass,
                    row.piece().unwrap_or_default(),
                    row.position.dummy()
                ),
                row.clip
            )
        });
    rows(
        figures,
        "Mac Anu object",
        &object_rows(),
        &objects.collect::<Vec<_>>(),
    );
}

fn describe(pass: DrawPass, piece: &str, dummy: Option<&str>) -> String {
    format!("{pass} {piece} at {}", dummy.unwrap_or("the origin"))
}

/// Compares the number of rows, and then the first row that differs, if one does.
fn rows(figures: &mut Figures, what: &str, expected: &[String], found: &[String]) {
    figures.add(format!("{what} rows"), expected.len(), Some(found.len()));
    match expected
        .iter()
        .enumerate()
        .find(|&(row, expected)| found.get(row) != Some(expected))
    {
        Some((row, expected)) => figures.add(format!("{what} row {row}"), expected, found.get(row)),
        None => figures.add(
            format!("{what} rows as published"),
            expected.len(),
            Some(expected.len()),
        ),
    }
}

fn model_rows() -> Vec<String> {
    let row = |pass, model: &str, district: u8| {
        describe(pass, model, Some(&format!("DMY_floor_{district:02}pos")))
    };
    let floors = (1..=7).map(|district| {
        row(
            DrawPass::Floor,
            &format!("MDL_floor_{district:02}"),
            district,
        )
    });
    let buildings = [(DrawPass::Obj, "obj"), (DrawPass::Obj2, "obj2")]
        .into_iter()
        .flat_map(|(pass, kind)| {
            (1..=7)
                .chain(29..=32)
                .map(move |district| row(pass, &format!("MDL_{kind}_{district:02}"), district))
        });
    let rest = [
        row(DrawPass::Obj, "MDL_obj_05lod", 5),
        row(DrawPass::Obj, "MDL_obj_02lod", 2),
        row(DrawPass::Other, "MDL_sr1tow01", 5),
    ];
    floors.chain(buildings).chain(rest).collect()
}

fn object_rows() -> Vec<String> {
    let row = |pass, piece: &str, dummy: Option<String>, clip: u32| {
        format!("{}, clip {clip}", describe(pass, piece, dummy.as_deref()))
    };
    let banners = (1..=3).map(|n| row(DrawPass::Obj2, &format!("ANM_sr1sim{n}_a"), None, 5500));
    let flags = (1..=6).map(|n| {
        row(
            DrawPass::Obj2,
            "ANM_sr1fla1_a",
            Some(format!("DMY_sr1fla1_{n:02}pos")),
            5500,
        )
    });
    let ships = (1..=2).map(|n| {
        row(
            DrawPass::Other,
            "ANM_sr1shi1_a",
            Some(format!("DMY_sr1shi{n:02}")),
            7500,
        )
    });
    banners.chain(flags).chain(ships).collect()
}

fn mac_anu(figures: &mut Figures, town: Option<&Ccs>) {
    let dummies = |turned: bool| {
        town.map(|ccs| {
            ccs.bodies()
                .filter(
                    |body| matches!(body, Body::Dummy(dummy) if dummy.rotation.is_some() == turned),
                )
                .count()
        })
    };
    figures.add("town01 dummies without a rotation", 83, dummies(false));
    figures.add("town01 dummies with a rotation", 25, dummies(true));
    for (name, expected) in [
        ("DMY_floor_01pos", [0.0, 9600.0, 0.0]),
        ("DMY_floor_03pos", [-6000.0, 0.0, 0.0]),
        ("DMY_floor_04pos", [6000.0, 0.0, 0.0]),
        ("DMY_gate", [0.0, 6300.0, 600.0]),
        ("DMY_marker_ev03", [-300.0, 6150.0, 600.0]),
    ] {
        let found = match named(town, name) {
            Some(Body::Dummy(dummy)) => Some(point(dummy.position.map(f32::round))),
            _ => None,
        };
        figures.add(name, point(expected), found);
    }
    let collision = match named(town, "HIT_sr1town1hit") {
        Some(Body::Collision(hit)) => Some(format!(
            "on {}, {} groups, {} triangles",
            hit.model,
            hit.groups.len(),
            hit.vertices() / 3
        )),
        _ => None,
    };
    figures.add(
        "HIT_sr1town1hit",
        "on MDL_floor_02, 7 groups, 828 triangles",
        collision,
    );
}

fn canal(figures: &mut Figures, water: Option<&Ccs>) {
    let span = model_named(water, "MDL_wat00")
        .and_then(bounds)
        .map(|Bounds { min, max }| {
            format!(
                "x {:.0} to {:.0}, y {:.0} to {:.0}",
                min.x, max.x, min.y, max.y
            )
        });
    figures.add("MDL_wat00", "x -7800 to 7800, y -8700 to 8100", span);
    let targets =
        (1..=15).filter(|target| model_named(water, &format!("MDL_wat{target:02}")).is_some());
    figures.add(
        "morph targets MDL_wat01 to MDL_wat15",
        15,
        water.map(|_| targets.count()),
    );
    let moved = match named(water, "ANM_sr1wat1_a") {
        Some(Body::Animation(anime)) => anime.timeline().find_map(|(_, record)| match record {
            Body::ObjectTracks(tracks) => {
                Some(tracks.object.name()).filter(|&name| name == "OBJ_wat00")
            }
            _ => None,
        }),
        _ => None,
    };
    figures.add("what ANM_sr1wat1_a moves", "OBJ_wat00", moved);
}

fn named<'a>(ccs: Option<&'a Ccs>, name: &str) -> Option<&'a Body> {
    SceneFile::new("", ccs?).named(name)
}

fn model_named<'a>(ccs: Option<&'a Ccs>, name: &str) -> Option<&'a Model> {
    let Body::Model(model) = named(ccs, name)? else {
        return None;
    };
    Some(model)
}

fn bounds(model: &Model) -> Option<Bounds> {
    let rigid = model.parts.iter().filter_map(|part| match part {
        Part::Rigid(rigid) => Some(&rigid.positions),
        _ => None,
    });
    Bounds::around(
        rigid
            .flatten()
            .map(|&stored| Vec3::from(model.point(stored))),
    )
}

fn point(coordinates: [f32; 3]) -> String {
    // Adding zero turns -0 into 0.
    let [x, y, z] = coordinates.map(|value| value + 0.0);
    format!("({x}, {y}, {z})")
}
