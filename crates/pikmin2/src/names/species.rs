//! The enemies that the retail executable knows. Plants and hazards are enemies too.
//!
//! The table is from the projectPiki/pikmin2 decompilation (CC0).

/// One kind of enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Species {
    /// The name in caveinfo files, such as `Chappy`.
    pub name: &'static str,
    /// The name that players know, such as `Red Bulborb`.
    pub english: &'static str,
}

impl Species {
    /// Every species, in the game's order.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The species with this internal name, in any case, as the game looks it up.
    pub fn find(name: &str) -> Option<&'static Self> {
        ALL.iter()
            .find(|species| species.name.eq_ignore_ascii_case(name))
    }

    /// An internal name with its English one, if it has another: `Chappy (Red Bulborb)`.
    pub fn label(name: &str) -> String {
        super::label(name, Self::find(name).map(|species| species.english))
    }

    /// Whether this is only a base for other species, which the game crashes on.
    pub(crate) fn is_base(&self) -> bool {
        matches!(self.name, "Pom" | "UmiMushiBase")
    }
}

const fn species(name: &'static str, english: &'static str) -> Species {
    Species { name, english }
}

const ALL: &[Species] = &[
    species("Pelplant", "Pellet Posy"),
    species("Kochappy", "Dwarf Red Bulborb"),
    species("BlueKochappy", "Dwarf Orange Bulborb"),
    species("YellowKochappy", "Snow Bulborb"),
    species("KumaKochappy", "Dwarf Bulbear"),
    species("Chappy", "Red Bulborb"),
    species("BlueChappy", "Orange Bulborb"),
    species("YellowChappy", "Hairy Bulborb"),
    species("Pom", "Candypop Bud base"),
    species("BluePom", "Lapis Lazuli Candypop Bud"),
    species("RedPom", "Crimson Candypop Bud"),
    species("YellowPom", "Golden Candypop Bud"),
    species("BlackPom", "Violet Candypop Bud"),
    species("WhitePom", "Ivory Candypop Bud"),
    species("RandPom", "Queen Candypop Bud"),
    species("Kogane", "Iridescent Flint Beetle"),
    species("Wealthy", "Iridescent Glint Beetle"),
    species("Fart", "Doodlebug"),
    species("Frog", "Yellow Wollywog"),
    species("MaroFrog", "Wollywog"),
    species("UjiA", "Female Sheargrub"),
    species("UjiB", "Male Sheargrub"),
    species("Armor", "Cloaking Burrow-nit"),
    species("Tobi", "Shearwig"),
    species("Imomushi", "Ravenous Whiskerpillar"),
    species("Qurione", "Honeywisp"),
    species("Rock", "Falling boulder"),
    species("Stone", "Rock (projectile)"),
    species("Kabuto", "Armored Cannon Beetle Larva"),
    species("Rkabuto", "Decorated Cannon Beetle"),
    species("Fkabuto", "Armored Cannon Beetle Larva (burrowed)"),
    species("Hiba", "Fire geyser"),
    species("GasHiba", "Gas pipe"),
    species("ElecHiba", "Electrical wire"),
    species("Sarai", "Swooping Snitchbug"),
    species("Demon", "Bumbling Snitchbug"),
    species("BombSarai", "Careening Dirigibug"),
    species("Tank", "Fiery Blowhog"),
    species("Wtank", "Watery Blowhog"),
    species("Catfish", "Water Dumple"),
    species("Tadpole", "Wogpole"),
    species("ElecBug", "Anode Beetle"),
    species("Mar", "Puffy Blowhog"),
    species("Hanachirashi", "Withering Blowhog"),
    species("Kurage", "Lesser Spotted Jellyfloat"),
    species("OniKurage", "Greater Spotted Jellyfloat"),
    species("Queen", "Empress Bulblax"),
    species("Baby", "Bulborb Larva"),
    species("FireChappy", "Fiery Bulblax"),
    species("Hana", "Creeping Chrysanthemum"),
    species("KumaChappy", "Spotty Bulbear"),
    species("LeafChappy", "Bulbmin"),
    species("SnakeCrow", "Burrowing Snagret"),
    species("SnakeWhole", "Pileated Snagret"),
    species("Bomb", "Bomb-rock"),
    species("Egg", "Egg"),
    species("PanModoki", "Breadbug"),
    species("OoPanModoki", "Giant Breadbug"),
    species("PanHouse", "Breadbug Nest"),
    species("Fuefuki", "Antenna Beetle"),
    species("Tanpopo", "Dandelion"),
    species("Watage", "Seeding Dandelion"),
    species("Clover", "Clover"),
    species("HikariKinoko", "Common Glowcap"),
    species("Ooinu_s", "Figwort (red small)"),
    species("KareOoinu_s", "Figwort (brown small)"),
    species("Ooinu_l", "Figwort (red large)"),
    species("KareOoinu_l", "Figwort (brown large)"),
    species("Wakame_s", "Shoot (small)"),
    species("Wakame_l", "Shoot (large)"),
    species("Tukushi", "Horsetail"),
    species("DaiodoRed", "Glowstem (red)"),
    species("DaiodoGreen", "Glowstem (green)"),
    species("Magaret", "Margaret"),
    species("Nekojarashi", "Foxtail"),
    species("Chiyogami", "Chigoyami paper"),
    species("Zenmai", "Fiddlehead"),
    species("KingChappy", "Emperor Bulblax"),
    species("Miulin", "Mamuta"),
    species("Damagumo", "Beady Long Legs"),
    species("BigFoot", "Raging Long Legs"),
    species("Houdai", "Man-at-Legs"),
    species("FireOtakara", "Fiery Dweevil"),
    species("WaterOtakara", "Caustic Dweevil"),
    species("GasOtakara", "Munge Dweevil"),
    species("ElecOtakara", "Anode Dweevil"),
    species("Jigumo", "Hermit Crawmad"),
    species("TamagoMushi", "Mitite"),
    species("UmiMushiBase", "Bloyster base"),
    species("UmiMushi", "Ranging Bloyster"),
    species("UmiMushiBlind", "Toady Bloyster"),
    species("BigTreasure", "Titan Dweevil"),
    species("ShijimiChou", "Unmarked Spectralids"),
    species("MiniHoudai", "Gatling Groink"),
    species("FminiHoudai", "Gatling Groink (pedestal)"),
    species("Sokkuri", "Skitter Leaf"),
    species("BombOtakara", "Volatile Dweevil"),
    species("BlackMan", "Waterwraith"),
    species("Tyre", "Waterwraith rollers"),
    species("DangoMushi", "Segmented Crawbster"),
];
