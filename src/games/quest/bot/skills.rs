//! What a player of the quest is able and willing to do.

/// What a player of the quest can do. Each built-in one has all of these skills, or all but one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QuestSkills {
    pub wears: bool,
    /// It uses flasks, scrolls, wands and food.
    pub spends: bool,
    /// It searches a level before it goes down.
    pub lingers: bool,
}

const CAREFUL: QuestSkills = QuestSkills { wears: true, spends: true, lingers: true };

/// The players of `whomp sim quest`. The first is the default.
pub const QUESTERS: [(&str, QuestSkills); 4] = [
    ("careful", CAREFUL),
    ("hoarder", QuestSkills { spends: false, ..CAREFUL }),
    ("diver", QuestSkills { lingers: false, ..CAREFUL }),
    ("naked", QuestSkills { wears: false, ..CAREFUL }),
];

impl Default for QuestSkills {
    fn default() -> Self {
        CAREFUL
    }
}
