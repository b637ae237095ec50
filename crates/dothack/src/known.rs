//! What the towns' constructors do that no table records, and the names that players know.
//!
//! These facts are from the notes of Toyz/piney_apples.

pub(crate) const TOWN_CLASS: &str = "ROOTTOWN";
pub(crate) const EVENT_CLASS: &str = "EVENTAREA";

/// Files that towns, the demo's among them, load beside their own. None fits a model table.
pub(crate) const COMPANIONS: [&str; 3] = ["wat1", "wat99", "town_z"];
/// Its one row is a placeholder that the game never builds.
pub(crate) const UNBUILT_TABLE: &str = "EA_OBJTABLE02";
pub(crate) const FRAMES_PER_SECOND: f32 = 30.0;
/// How far two of the water's three copies slide in a frame, in repeats.
pub(crate) const WATER_SCROLL: f64 = 0.005;
/// No disc has a town of this number.
const DEMO_TOWN: u8 = 99;

pub(crate) struct Town {
    number: u8,
    pub name: &'static str,
    /// The animation that the constructor plays as water, and where it roots it.
    pub water: Option<(&'static str, [f32; 3])>,
    /// The sun's clump, and the dummy that it is drawn at.
    pub sun: Option<(&'static str, &'static str)>,
}

const fn town(number: u8, name: &'static str) -> Town {
    Town {
        number,
        name,
        water: None,
        sun: None,
    }
}

const TOWNS: [Town; 6] = [
    Town {
        water: Some(("ANM_sr1wat1_a", [0.0; 3])),
        ..town(1, "Mac Anu")
    },
    Town {
        water: Some(("ANM_sr2wat1a", [0.0, 4200.0, 0.0])),
        sun: Some(("CMP_sr2sun1", "DMY_sr2lig_1point")),
        ..town(2, "Dun Loireag")
    },
    Town {
        water: Some(("ANM_sr3wat1a", [0.0; 3])),
        ..town(3, "Carmina Gadelica")
    },
    Town {
        sun: Some(("CMP_sr4sun1", "DMY_sr4lig1point")),
        ..town(4, "Fort Ouph")
    },
    town(5, "Lia Fail"),
    town(DEMO_TOWN, "Lantern Quay"),
];

pub(crate) fn town_of(file: &str) -> Option<&'static Town> {
    let number = town_number(file)?;
    TOWNS.iter().find(|town| town.number == number)
}

/// 1 for `town01` and for `town01d`.
pub(crate) fn town_number(file: &str) -> Option<u8> {
    let digits = file.strip_prefix("town")?;
    let digits = digits.strip_suffix('d').unwrap_or(digits);
    (digits.len() == 2 && digits.bytes().all(|digit| digit.is_ascii_digit()))
        .then(|| digits.parse().ok())?
}

/// Whether a town or an event area has a file of this stem.
pub(crate) fn is_scene_file(stem: &str) -> bool {
    town_number(stem).is_some() || is_event_file(stem) || COMPANIONS.contains(&stem)
}

/// Whether the name is like `se1_2`.
pub(crate) fn is_event_file(file: &str) -> bool {
    matches!(
        file.as_bytes(),
        [b's', b'e', b'0'..=b'9', b'_', b'0'..=b'9', ..]
    )
}

/// Whether the game swaps this model in for another when the camera is far away.
pub(crate) fn is_far_version(model: &str) -> bool {
    model.ends_with("lod")
}

/// Whether a town draws this clump as its background: sky, mountains, clouds or a crisis's static.
pub(crate) fn is_town_sky(clump: &str, crisis: bool) -> bool {
    let Some(part) = clump.strip_prefix("CMP_sr") else {
        return false;
    };
    let part = part.trim_start_matches(|c: char| c.is_ascii_digit());
    ["bac", "mou", "clo"]
        .iter()
        .any(|kind| part.starts_with(kind))
        || crisis && part.starts_with("dat")
}

/// The same for an event area. The last digit of such a clump's name is its room.
pub(crate) fn is_event_sky(clump: &str, file: &str, room: Option<usize>) -> bool {
    let Some(part) = clump
        .strip_prefix("CMP_")
        .and_then(|rest| rest.strip_prefix(file))
    else {
        return false;
    };
    let in_room = room.is_none_or(|room| part.ends_with(&format!("_{room}")));
    in_room
        && ["bg", "bac", "cl"]
            .iter()
            .any(|kind| part.starts_with(kind))
}
