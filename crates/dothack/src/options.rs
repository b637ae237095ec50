//! The choices that change how a town is assembled.

use levelwright_core::{GameOption, OptionKind};

use crate::save;

const TOPIC: &str = ".hack towns";

pub(crate) const CRISIS: GameOption = GameOption {
    conflicts_with: Some(SAVE.name),
    ..GameOption::new(
        "crisis",
        TOPIC,
        "Build the town's crisis version",
        OptionKind::Switch,
    )
};

pub(crate) const SAVE: GameOption = GameOption::new(
    "save",
    TOPIC,
    "Build the version that this saved game would show",
    OptionKind::File {
        max_len: save::MAX_SLOT_LEN,
        expected: save::NOT_A_SLOT,
    },
);

pub(crate) const TABLES: GameOption = GameOption {
    changes_listing: true,
    ..GameOption::new(
        "tables",
        TOPIC,
        "Take the placement tables from this JSON file instead of the disc",
        // A dump of a whole disc's tables is about 100 KB.
        OptionKind::File {
            max_len: 16 << 20,
            expected: "tables must be a JSON file of at most 16 MiB",
        },
    )
};
