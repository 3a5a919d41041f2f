//! Saving, which must never cost anyone a file.

use super::folder::{TestFolder, WHOMP};
use super::plan::Plan;
use std::fs;
use whomp::course::file::{DungeonFile, Layout};

const WRITERS: [&[&str]; 2] = [&["generate", "out"], &["convert", "sound", "out", "--to", "F2018"]];

#[test]
fn a_faulty_file_keeps_its_bytes_for_saving() {
    let mut bytes = Plan::small(Layout::S2019).bytes();
    bytes[16..30].reverse();
    let file = DungeonFile::parse(&bytes).unwrap();
    assert!(!file.faults().is_empty());
    assert!(file.bytes() == bytes);
}

#[test]
fn a_file_of_another_kind_is_replaced_only_by_force() {
    let folder = TestFolder::new();
    let others: [&[u8]; 5] = [
        b"int main(void) {}\n",
        b"RLG327 MONSTER DESCRIPTION 1\n",
        b"RLG327\n======\n",
        b"RLG327-S2017 notes\n",
        b"\x7fELF\0\0RLG327",
    ];
    for args in WRITERS {
        for other in others {
            folder.put("out", other);
            let run = folder.whomp(args);
            assert_eq!((run.code, folder.get("out")), (1, other.to_vec()), "{args:?}");
            assert!(run.err.contains("out: the file exists, and is no dungeon file; --force"));
        }
        assert_eq!(folder.whomp(&[args, &["--force"]].concat()).code, 0);
        assert_eq!(folder.whomp(&["check", "out"]).code, 0);
    }
}

#[test]
fn an_empty_file_or_a_dungeon_file_cut_off_anywhere_is_replaced() {
    let folder = TestFolder::new();
    let sound = folder.get("sound");
    for length in [0, 3, 6, 9, 12, 13, 500, sound.len()] {
        folder.put("out", &sound[..length]);
        assert_eq!(folder.whomp(WRITERS[1]).code, 0, "{length}");
        assert_eq!(folder.whomp(&["check", "out"]).code, 0);
    }
}

#[test]
fn a_hyphen_writes_only_the_file_to_standard_output() {
    let folder = TestFolder::new();
    for args in WRITERS {
        folder.whomp(&[args, &["--seed", "1"]].concat());
        let args = args.iter().map(|&word| if word == "out" { "-" } else { word });
        let piped = folder.command(WHOMP).args(args).args(["--seed", "1"]).output().unwrap();
        assert!(piped.status.success() && piped.stdout == folder.get("out"));
        assert!(String::from_utf8(piped.stderr).unwrap().contains("stdout: "));
        assert!(!folder.0.path().join("-").exists());
    }
}

#[test]
fn no_folder_is_made_or_replaced() {
    let folder = TestFolder::new();
    for path in ["missing/level", "."] {
        assert_eq!(folder.whomp(&["generate", path, "--force"]).code, 1);
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::path::Path;
    use std::process::Command;
    use tempfile::tempdir;

    /// Writes a level at `path`, and gives the bytes that should be there.
    fn generate(path: &Path, layout: &str) -> Vec<u8> {
        let folder = TestFolder::new();
        for path in ["plain", path.to_str().unwrap()] {
            assert_eq!(folder.whomp(&["generate", path, "--seed", "1", "--to", layout]).code, 0);
        }
        folder.get("plain")
    }

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn links_are_written_through_even_to_a_new_file() {
        let folder = tempdir().unwrap();
        let [link, middle, target] =
            ["link", "middle", "target"].map(|name| folder.path().join(name));
        symlink("middle", &link).unwrap();
        symlink(&target, &middle).unwrap();
        for layout in ["S2019", "F2016"] {
            let bytes = generate(&link, layout);
            assert!(link.is_symlink() && middle.is_symlink());
            assert!(fs::read(&target).unwrap() == bytes);
        }
    }

    #[test]
    fn a_new_file_gets_the_usual_permissions_and_an_old_one_keeps_its_own() {
        let folder = tempdir().unwrap();
        let [usual, level] = ["usual", "level"].map(|name| folder.path().join(name));
        fs::write(&usual, "").unwrap();
        generate(&level, "S2019");
        assert_eq!(mode(&level), mode(&usual));

        fs::set_permissions(&level, fs::Permissions::from_mode(0o606)).unwrap();
        generate(&level, "S2019");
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
        let bytes = generate(&pipe, "S2019");
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
        assert!(reader.join().unwrap() == bytes);
    }
}
