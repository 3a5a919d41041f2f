//! The fixed words of a description file: subjects, colours, abilities and types of object.

use crate::colour::Colour;
use serde::{Deserialize, Serialize};

/// A value that a description file writes as one upper-case word.
pub trait Keyword: Copy + PartialEq + 'static {
    /// Every value, in the course's order.
    const ALL: &[Self];

    fn word(self) -> &'static str;

    /// The value that `word` names, in any letter case.
    fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|keyword| keyword.word().eq_ignore_ascii_case(word))
    }
}

/// Declares an enum together with the word for each of its values.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $value:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $name { $($(#[$note])* $value,)* }

        impl Keyword for $name {
            const ALL: &[Self] = &[$(Self::$value,)*];

            fn word(self) -> &'static str {
                match self { $(Self::$value => $word,)* }
            }
        }
    };
}

keywords! {
    /// What a description file describes.
    Subject {
        Monster = "MONSTER",
        Object = "OBJECT",
    }
}

impl Subject {
    /// The first line of such a file.
    pub fn heading(self) -> String {
        format!("RLG327 {} DESCRIPTION 1", self.word())
    }

    pub fn noun(self) -> &'static str {
        ["monster", "object"][self as usize]
    }
}

impl Keyword for Colour {
    const ALL: &[Self] = &[
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Cyan,
        Self::Yellow,
        Self::Magenta,
        Self::White,
        Self::Black,
    ];

    fn word(self) -> &'static str {
        match self {
            Self::Red => "RED",
            Self::Green => "GREEN",
            Self::Blue => "BLUE",
            Self::Cyan => "CYAN",
            Self::Yellow => "YELLOW",
            Self::Magenta => "MAGENTA",
            Self::White => "WHITE",
            Self::Black => "BLACK",
            Self::Plain => "PLAIN",
        }
    }
}

keywords! {
    /// Something that a monster can do, or is. To add one:
    ///
    /// 1. Give it a keyword at the end of this list, and a line in [`Ability::summary`].
    /// 2. Write its rule in `games/quest/rules/abilities.rs`. An ability that changes how a monster
    ///    chooses its step is a `Trait` of `monsters.rs` instead, paired with its keyword in
    ///    `games/quest/rules/levels.rs`.
    /// 3. Give it to a monster in `games/quest/rules/monster_desc.txt`. A test demands that.
    /// 4. Add its word to `docs/descriptions.md`, and its rule to `docs/quest.md`.
    ///
    /// The number of the quest's rules stays as it is. A quest stores its own descriptions, so no
    /// older game has a monster with the new ability.
    Ability {
        Smart = "SMART",
        Telepathic = "TELE",
        Tunnelling = "TUNNEL",
        Erratic = "ERRATIC",
        /// Crosses rock without digging.
        Pass = "PASS",
        /// Takes objects, and drops them when it dies.
        Pickup = "PICKUP",
        /// Ruins the objects that it steps on.
        Destroy = "DESTROY",
        Unique = "UNIQ",
        /// Its death wins the game.
        Boss = "BOSS",
        /// Marks the cells around it, and strikes them after your next move.
        Heavy = "HEAVY",
        /// Marks a line from afar, and strikes it after your next move.
        Spit = "SPIT",
        /// Its blow drops you in another room.
        Carry = "CARRY",
        /// Its blow takes gold or an object, and then it runs.
        Thief = "THIEF",
        /// Sleeps until it sees or hears you.
        Sleep = "SLEEP",
        /// Comes with two more of its kind.
        Pack = "PACK",
        /// Sleeps, smells, charges, walks over pits, and changes rooms as the cave's Wumpus does.
        Wumpus = "WUMPUS",
    }
}

impl Ability {
    /// Whether the course lacks this word. Ours come after the course's in the list.
    pub fn is_ours(self) -> bool {
        self as usize > Ability::Boss as usize
    }

    /// The word or two that a monster's description on the screen has for it.
    pub fn summary(self) -> &'static str {
        match self {
            Ability::Smart => "smart",
            Ability::Telepathic => "telepathic",
            Ability::Tunnelling => "tunnels",
            Ability::Erratic => "erratic",
            Ability::Pass => "crosses rock",
            Ability::Pickup => "takes objects",
            Ability::Destroy => "ruins objects",
            Ability::Unique => "unique",
            Ability::Boss => "the boss",
            Ability::Heavy => "marks heavy blows",
            Ability::Spit => "spits in a line",
            Ability::Carry => "carries you off",
            Ability::Thief => "steals",
            Ability::Sleep => "sleeps",
            Ability::Pack => "hunts in packs",
            Ability::Wumpus => "charges",
        }
    }
}

keywords! {
    /// What an object is, which decides its glyph and where it is worn.
    ObjectType {
        Weapon = "WEAPON",
        Offhand = "OFFHAND",
        Ranged = "RANGED",
        Armor = "ARMOR",
        Helmet = "HELMET",
        Cloak = "CLOAK",
        Gloves = "GLOVES",
        Boots = "BOOTS",
        Ring = "RING",
        Amulet = "AMULET",
        Light = "LIGHT",
        Scroll = "SCROLL",
        Book = "BOOK",
        Flask = "FLASK",
        Gold = "GOLD",
        Ammunition = "AMMUNITION",
        Food = "FOOD",
        Wand = "WAND",
        Container = "CONTAINER",
        /// A weapon that reaches two cells.
        Spear = "SPEAR",
        /// A weapon that hits everyone next to you.
        Axe = "AXE",
        /// A weapon that shoves.
        Maul = "MAUL",
    }
}

impl ObjectType {
    /// The glyph of several objects on one cell.
    pub const PILE: char = '&';
    /// The kinds of weapon that each fight in a way of their own.
    pub const STYLES: [ObjectType; 3] = [ObjectType::Spear, ObjectType::Axe, ObjectType::Maul];

    pub fn glyph(self) -> char {
        const GLYPHS: &[u8; ObjectType::ALL.len()] = br#"|)}[]({\="_~?!$/,-%|||"#;
        char::from(GLYPHS[self as usize])
    }

    /// Whether the course lacks this word. Ours come after the course's in the list.
    pub fn is_ours(self) -> bool {
        self as usize > ObjectType::Container as usize
    }
}

/// Whether `word` is an ability or a type that the course does not have.
pub fn is_our_word(word: &str) -> bool {
    Ability::named(word).is_some_and(Ability::is_ours)
        || ObjectType::named(word).is_some_and(ObjectType::is_ours)
}

/// The choice that `word` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let word = word.to_ascii_uppercase();
    let scored = choices.iter().map(|&choice| (strsim::jaro_winkler(&word, choice), choice));
    let close = scored.filter(|&(similarity, _)| similarity > 0.79);
    close.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, choice)| choice)
}

/// What to write instead of an unknown word.
pub fn advice(word: &str, choices: &[&str]) -> String {
    match nearest(word, choices) {
        Some(choice) => format!("did you mean {choice}?"),
        None => format!("the choices are {}", choices.join(" ")),
    }
}
