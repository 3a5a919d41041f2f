//! Saving, which must never cost anyone a file.

use super::plan::Plan;
use std::fs;
use tempfile::tempdir;
use whomp::dungeon::file::{DungeonFile, Layout};

fn plan() -> Plan {
    Plan::small(Layout::S2019)
}

#[test]
fn a_faulty_file_is_written_back_unrepaired() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("level");
    let mut bytes = plan().bytes();
    bytes[16..30].reverse();
    fs::write(&path, &bytes).unwrap();
    let file = DungeonFile::parse(&fs::read(&path).unwrap()).unwrap();
    assert!(!file.faults().is_empty());

    file.write(&path).unwrap();
    assert!(fs::read(&path).unwrap() == bytes);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "a temporary file was left");
}

#[test]
fn no_folder_is_made_or_replaced() {
    let folder = tempdir().unwrap();
    assert!(plan().file().write(&folder.path().join("missing/level")).is_err());
    assert!(plan().file().write(folder.path()).is_err());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::path::Path;
    use std::process::Command;

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn links_are_written_through_even_to_a_new_file() {
        let folder = tempdir().unwrap();
        let [link, middle, target] = ["link", "middle", "target"].map(|it| folder.path().join(it));
        symlink("middle", &link).unwrap();
        symlink(&target, &middle).unwrap();
        for plan in [plan(), Plan::small(Layout::F2016)] {
            plan.file().write(&link).unwrap();
            assert!(link.is_symlink() && middle.is_symlink());
            assert!(fs::read(&target).unwrap() == plan.bytes());
        }
    }

    #[test]
    fn a_new_file_gets_the_usual_permissions_and_an_old_one_keeps_its_own() {
        let folder = tempdir().unwrap();
        let [usual, level] = ["usual", "level"].map(|it| folder.path().join(it));
        fs::write(&usual, "").unwrap();
        plan().file().write(&level).unwrap();
        assert_eq!(mode(&level), mode(&usual));

        fs::set_permissions(&level, fs::Permissions::from_mode(0o606)).unwrap();
        plan().file().write(&level).unwrap();
        assert_eq!(mode(&level), 0o606);
    }

    /// A pipe stands in for a device, which a failing test must not be able to replace.
    #[test]
    fn a_special_file_is_written_to_and_not_replaced() {
        let folder = tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let reader = std::thread::spawn({
            let pipe = pipe.clone();
            || fs::read(pipe).unwrap()
        });
        plan().file().write(&pipe).unwrap();
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
        assert!(reader.join().unwrap() == plan().bytes());
    }
}
