//! One stored file for each layout, so that the reader and the tests' writer cannot drift together.

use super::plan::{LAYOUTS, Plan};
use std::path::{Path, PathBuf};
use whomp::course::file::{DungeonFile, Layout};
use whomp::grid::Pos;

fn sample(layout: Layout) -> PathBuf {
    let name = format!("{layout}.rlg327").replace(' ', "-");
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/dungeons").join(name)
}

#[test]
fn each_sample_opens_with_its_known_contents() {
    for layout in LAYOUTS {
        let file = DungeonFile::parse(&std::fs::read(sample(layout)).unwrap()).unwrap();
        let expected = match layout {
            Layout::S2019 | Layout::S2019Draft => ["  <...", "  .@..####.....", "  ....    ....>"],
            Layout::F2018 => ["  ....", "  .@..####.....", "  ....    ....."],
            _ => ["  ....", "  ....####.....", "  ....    ....."],
        };
        let picture = file.picture(file.you());
        let rows: Vec<&str> = picture.lines().map(str::trim_end).collect();
        assert_eq!(rows[1..4], expected, "{layout}");
        assert_eq!((file.layout(), file.faults()), (layout, &[][..]));
        assert_eq!(file.level().hardness()[Pos::new(20, 5)], 206, "{layout}");
    }
}

#[test]
fn each_sample_is_what_the_tests_writer_makes() {
    for layout in LAYOUTS {
        assert!(std::fs::read(sample(layout)).unwrap() == Plan::small(layout).bytes(), "{layout}");
    }
}
