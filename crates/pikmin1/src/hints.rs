//! What each format's fields mean, and what can be done with them.

use levelwright_core::{Choice, Guide, Hint};

const TRAILING: Hint = Hint::of("trailing").hidden();
const CUT_OFF: Hint = Hint::of("cut_off")
    .means("The file ends too soon")
    .read_only();
const GUESSED: Hint = Hint::of("**.guessed")
    .means("The type is told from the value's bits")
    .read_only();
const PARAMETER: Hint = Hint::of("**.parameters.*").parameter();
const ID: &str = "Up to four characters";

#[rustfmt::skip]
pub const PARAMETERS: &[Hint] = &[
    TRAILING,
    CUT_OFF,
    GUESSED,
    Hint::of("file").means("Which of the game's files this is").read_only(),
    Hint::of("global|shared|local.*").parameter(),
];

#[rustfmt::skip]
pub const ANIMATIONS: &[Hint] = &[
    TRAILING,
    CUT_OFF,
    PARAMETER,
    Hint::of("local.*").parameter(),
    Hint::of("version").means("From 1, animations have info keys").at_least(0.0),
    Hint::of("animations.*").entry(r#"{"name": "new.dca"}"#),
    Hint::of("animations.*.numbering").hidden(),
    Hint::of("animations.*.frames.*").entry("0"),
    Hint::of("animations.*.info_keys|event_keys.*").entry(r#"{"frame": 0, "event": 0, "command": 0, "kind": 0}"#),
    Hint::of("animations.*.info_keys.*.frame").means("A place in the frames").at_least(0.0),
    Hint::of("animations.*.info_keys|event_keys.*.command|kind").within(0.0, 255.0),
];

#[rustfmt::skip]
pub const PELLETS: &[Hint] = &[
    TRAILING,
    CUT_OFF,
    PARAMETER,
    Hint::of("pellets.*")
        .entry(r#"{"model_id": "none", "pellet_id": "none", "spare_id": "none", "joint": -1}"#)
        .borrows(&["model_id"]),
    Hint::of("pellets.*.model_id|pellet_id|spare_id").means(ID),
];

#[rustfmt::skip]
pub const PELLET_MODELS: &[Hint] = &[
    TRAILING,
    CUT_OFF,
    PARAMETER,
    Hint::of("models.*")
        .entry(r#"{"id": "none", "load_rule": 0, "enemy_type": -1, "joint": -1}"#)
        .borrows(&["load_rule", "parameters"]),
    Hint::of("models.*.id").means(ID),
];

#[rustfmt::skip]
pub const GENERATORS: &[Hint] = &[
    TRAILING,
    CUT_OFF,
    PARAMETER,
    // These decide which fields follow.
    Hint::of("**.version").read_only(),
    Hint::of("generators.*.object.id").means("What is made").read_only(),
    Hint::of("generators.*.area.id").means("Where it is made").read_only(),
    Hint::of("generators.*.rule.id").means("How many are made").read_only(),
    Hint::of("start").means("Where Olimar starts").xyz(),
    Hint::of("start_direction").means("The way that he faces"),
    // One Pikmin, at a point.
    Hint::of("generators.*").entry(r#"{"name": "new", "version": "v0.0", "tag": "____", "carry_over": 0, "memo": "",
        "position": [0, 0, 0], "offset": [0, 0, 0],
        "object": {"id": "piki", "version": "v0.0"},
        "area": {"id": "pint", "version": "v0.0", "settings": "000000000000000000000000"},
        "rule": {"id": "1one", "version": "v0.0"}}"#),
    Hint::of("generators.*.name|tag").means(ID),
    Hint::of("generators.*.memo").means("Up to 32 bytes of text"),
    Hint::of("generators.*.position|offset").xyz(),
    Hint::of("generators.*.*.settings").means("Its own fields, as pairs of hexadecimal digits"),
];

/// What a parameter's meaning tells of its values, by the words that it starts with or holds.
#[rustfmt::skip]
const WORDINGS: &[(&[&str], Hint)] = &[
    (&["switch (0/1)", "debug switch"], Hint::of("").switch()),
    (&["hour at which", "hour of"], Hint::of("").within(0.0, 24.0).by(0.5).unit("o'clock")),
    (&["chance of", "chance that", "chance to", "chance,", "health share", "share of"], Hint::of("").fraction()),
    (&["real minutes"], Hint::of("").unit("minutes")),
    (&["seconds"], Hint::of("").unit("seconds")),
    (&["frames"], Hint::of("").unit("frames")),
    (&["hours of"], Hint::of("").unit("hours")),
    (&["days of", "days until"], Hint::of("").unit("days")),
    (&["in degrees"], Hint::of("").unit("degrees")),
];

/// The guide of a parameter, from its meaning in the table of labels.
pub fn of_parameter(meaning: &'static str) -> Guide {
    let mut wordings = WORDINGS.iter();
    let found = wordings.find(|(phrases, _)| phrases.iter().any(|it| meaning.contains(it)));
    let mut guide = Guide::from(found.map_or(Hint::of(""), |it| it.1).means(meaning));
    guide
        .choices
        .extend(choices_in(meaning).into_iter().flatten());
    guide
}

/// The values that a meaning such as `colour: 0 blue, 1 red` lists. Flag bits add up, so are none.
fn choices_in(meaning: &str) -> Option<Vec<Choice>> {
    let (subject, list) = meaning.split_once(": ").unwrap_or(("", meaning));
    let choice = |text: &str| {
        let (number, label) = text.split_once(' ')?;
        let number = number.parse::<i32>().ok()?;
        (!label.starts_with("to ")).then(|| Choice::new(number.into(), label))
    };
    let choices: Vec<_> = list.split(", ").map(choice).collect::<Option<_>>()?;
    (choices.len() > 1 && subject != "flag bits").then_some(choices)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::SCHEMAS;

    #[test]
    fn every_default_fits_what_its_meaning_tells() {
        let (mut ranges, mut lists) = (0, 0);
        for known in SCHEMAS.iter().flat_map(|schema| &schema.declarations) {
            let (guide, value) = (
                of_parameter(known.meaning),
                known.default.as_ref().unwrap().to_json(),
            );
            if let Some((min, max)) = guide.min.zip(guide.max) {
                ranges += 1;
                assert!((min..=max).contains(&value.as_f64().unwrap()), "{known:?}");
            }
            if !guide.choices.is_empty() {
                lists += 1;
                assert!(
                    guide.choices.iter().any(|it| it.value == value),
                    "{known:?}"
                );
            }
        }
        assert!(ranges > 10 && lists > 20);
    }

    #[test]
    fn only_a_whole_list_of_values_gives_choices() {
        let colours = choices_in("colour: 0 blue, 1 red, -1 none").unwrap();
        assert_eq!(colours[2], Choice::new((-1).into(), "none"));
        for meaning in [
            "kind: 0 to 2 pellet, 3 ship part",
            "flag bits: 1 constant, 2 cached",
            "bounce sound, -1 for none",
        ] {
            assert_eq!(choices_in(meaning), None);
        }
    }
}
