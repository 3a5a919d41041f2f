//! What the fuzz targets share. From the project's folder, run one with
//!
//! ```sh
//! RUSTC_BOOTSTRAP=1 cargo fuzz run -s none save_state -- -max_total_time=600
//! ```
//!
//! Each target puts sound files into its own corpus as it starts.

use std::fs;
use std::path::Path;
use whomp::dungeon::file::DungeonFile;
use whomp::game::{DungeonGame, DungeonSetup, Title};
use whomp::history::{AnySession, Session, Store};
use whomp::io::key::{Input, Key};
use whomp::io::settings::Settings;
use whomp::screens::app::{App, Start};

/// A record's kind, length and two checksums.
const HEAD: usize = 13;
const SMALL_LEVEL: &[u8] = include_bytes!("../../tests/samples/dungeons/S2019.rlg327");

pub fn add_to_corpus(target: &str, inputs: impl IntoIterator<Item = Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (nth, input) in inputs.into_iter().enumerate() {
        fs::write(folder.join(format!("sound-{nth}")), input).unwrap();
    }
}

/// Plays and draws, since a state that loads must also be safe to use.
pub fn play_on(session: AnySession) {
    let keys = match session.progress().title {
        Title::Cave => "h\r m 2\rs 1 2 3\rUu\rc\rR\tS",
        Title::Dungeon => "l ;\t;MjMV X>",
        Title::Hunt => "l HMMV XSlSU\tR\t",
    };
    press(session, keys);
}

fn press(session: AnySession, keys: &str) -> App {
    let settings = Settings { animation: false, ..Settings::default() };
    let mut app = App::new(Start::Game(session), settings, None, &[]);
    for key in keys.chars().filter_map(Key::from_char) {
        app.draw();
        app.handle(&Input::Key(key));
        app.handle(&Input::Tick);
    }
    app
}

/// Saves of every game, each with a snapshot, a journal and a closing snapshot.
pub fn sound_saves() -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path().into());
    let every_room: String = (1..=20).map(|room| format!("m {room}\rU\u{15}")).collect();
    for seed in 0..3 {
        // On a small level, fewer of the fuzzer's changes are spent on rock.
        let level = Some(DungeonFile::parse(SMALL_LEVEL).unwrap().level());
        let setup =
            DungeonSetup { level, monsters: Some(3), fog: seed == 0, ..DungeonSetup::default() };
        let dungeon = Session::new(DungeonGame::new(seed, setup).unwrap(), Some(&store));
        press(AnySession::Dungeon(dungeon.into()), " lh").close();
        press(AnySession::usual(Title::Cave, seed, Some(&store)), &every_room).close();
        press(AnySession::usual(Title::Hunt, seed, Some(&store)), " XSlSS\t").close();
    }
    store.saves().iter().map(|path| fs::read(path).unwrap()).collect()
}

/// A save's last snapshot, unpacked, after a byte that names the game.
pub fn unwrap_state(save: &[u8]) -> Vec<u8> {
    let title = AnySession::parse(save).unwrap().progress().title;
    let mut rest = save.splitn(2, |&byte| byte == b'\n').last().unwrap();
    let mut body = rest;
    while !rest.is_empty() {
        let length = u32::from_le_bytes(rest[1..5].try_into().unwrap());
        (body, rest) = rest[HEAD..].split_at(length as usize);
    }
    [vec![title as u8], lz4_flex::decompress_size_prepended(body).unwrap()].concat()
}

/// The reverse of [`unwrap_state`], with the right checksums whatever the state holds.
pub fn wrap_state(input: &[u8]) -> Option<Vec<u8>> {
    let (&title, state) = input.split_first()?;
    let title = Title::ALL.get(usize::from(title))?;
    let body = lz4_flex::compress_prepend_size(state);
    let mut head = vec![b'S'];
    head.extend((body.len() as u32).to_le_bytes());
    head.extend(crc32fast::hash(&body).to_le_bytes());
    head.extend(crc32fast::hash(&head).to_le_bytes());
    Some([format!("whomp-save 1 {}\n", title.name()).into_bytes(), head, body].concat())
}
