//! The built-in demo: original caves, in the game's formats and folders.

mod plan;
mod scenery;
mod treasures;
mod units;

use levelwright_core::Result;
use levelwright_vfs::Deferred;

pub(crate) use plan::Plan;

use crate::files::unit_list::UnitList;
use crate::text::write;

const MAP_UNITS: &str = "user/Mukki/mapunits";

/// Files that are stored as they were written.
const TEXTS: [(&str, &str); 6] = [
    (
        "user/Mukki/mapunits/caveinfo/lantern_burrow.txt",
        include_str!("caves/lantern_burrow.txt"),
    ),
    (
        "user/Mukki/mapunits/caveinfo/ch_button_dash.txt",
        include_str!("caves/ch_button_dash.txt"),
    ),
    (
        "user/Mukki/mapunits/caveinfo/vs_pond_duel.txt",
        include_str!("caves/vs_pond_duel.txt"),
    ),
    (
        "user/Abe/stages.txt",
        include_str!("caves/story_stages.txt"),
    ),
    (
        "user/Matoba/challenge/stages.txt",
        include_str!("caves/challenge_stages.txt"),
    ),
    (
        "user/Abe/vs/stages.txt",
        include_str!("caves/battle_stages.txt"),
    ),
];

/// Every file, by its path from the disc's root. Archives are unpacked beside where they would be.
pub(crate) fn files() -> Result<Vec<(String, Vec<u8>)>> {
    let mut files: Vec<_> = TEXTS
        .map(|(path, text)| (path.to_owned(), text.into()))
        .into();
    files.push((
        "user/Abe/Pellet/us/pelletlist_us.d/otakara_config.txt".to_owned(),
        treasures::table(),
    ));
    files.push((
        "message/mesRes_eng.d/pikmin2.bmg".to_owned(),
        treasures::messages(),
    ));
    for theme in units::THEMES {
        let plans = units::plans(theme);
        let list = UnitList {
            units: plans.iter().map(Plan::unit).collect(),
            ..UnitList::default()
        };
        files.push((
            format!("{MAP_UNITS}/units/burrow_{}.txt", theme.0),
            write(&list)?,
        ));
        for plan in &plans {
            let path = |member| format!("{MAP_UNITS}/arc/{}/{member}", plan.name);
            files.extend(
                unit_files(plan)?
                    .into_iter()
                    .map(|(member, bytes)| (path(member), bytes)),
            );
        }
    }
    Ok(files)
}

/// Every unit's model, radar picture and collision.
pub(crate) fn scenery_files() -> Vec<(String, Deferred)> {
    let plans = units::THEMES.into_iter().flat_map(units::plans);
    let files = plans.flat_map(|plan| {
        scenery::FILES.map(|(member, make)| {
            let (path, plan) = (
                format!("{MAP_UNITS}/arc/{}/{member}", plan.name),
                plan.clone(),
            );
            (path, Box::new(move || make(&plan)) as Deferred)
        })
    });
    files.collect()
}

/// A unit's text files, by their paths from its folder.
fn unit_files(plan: &Plan) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let mut files = vec![
        ("texts.d/route.txt", write(&plan.route())?),
        ("texts.d/waterbox.txt", write(&plan.water())?),
    ];
    let layout = plan.layout();
    if !layout.spots.is_empty() {
        files.push(("texts.d/layout.txt", write(&layout)?));
    }
    Ok(files)
}
