//! `whomp quest`: its description files, and `--export`.

use super::args::QuestFlags;
use super::failure::{Failure, name};
use super::files::FileSource;
use crate::descriptions::{Catalogue, Description, SIZE_LIMIT};
use crate::dungeon::file;
use crate::game::quest::{Lore, OWN_MONSTERS, OWN_OBJECTS, QuestRules, QuestSetup};
use crate::text;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The names that the course gives the two files.
const MONSTER_FILE: &str = "monster_desc.txt";
const OBJECT_FILE: &str = "object_desc.txt";

impl QuestFlags {
    /// Reads the files. A faulty record is left out with a warning, as the course has it.
    pub fn setup(&self, nummon: Option<usize>) -> Result<(QuestSetup, Vec<String>), Failure> {
        let (mut lore, mut flags, mut warnings) = (Lore::own(), Vec::new(), Vec::new());
        if let Some(path) = self.monsters.clone().or_else(|| self.course_file(MONSTER_FILE)) {
            lore.monsters = sound_records(&path, &mut warnings)?;
            flags.extend(["--monsters".into(), name(&path)]);
        }
        if let Some(path) = self.objects.clone().or_else(|| self.course_file(OBJECT_FILE)) {
            lore.objects = sound_records(&path, &mut warnings)?;
            flags.extend(["--objects".into(), name(&path)]);
        }
        let rules = if self.course { QuestRules::course() } else { QuestRules::full() };
        if !lore.has_boss() {
            let level = if rules.is_endless { "any level" } else { "the last level" };
            warnings.push(format!("No monster is a BOSS, so clearing {level} wins."));
        }
        Ok((QuestSetup { rules, lore, monsters: nummon, flags }, warnings))
    }

    /// A broken link counts as a file, so that it is reported and not passed over.
    fn course_file(&self, file_name: &str) -> Option<PathBuf> {
        let path = file::default_path()?.with_file_name(file_name);
        (self.course && path.symlink_metadata().is_ok()).then_some(path)
    }
}

fn sound_records<R: Description>(
    path: &Path,
    warnings: &mut Vec<String>,
) -> Result<Vec<R>, Failure> {
    let source = FileSource::Named(path.into());
    let catalogue = Catalogue::read(&source.read(SIZE_LIMIT)?).map_err(|it| source.failure(it))?;
    let (noun, fault) = (R::SUBJECT.noun(), catalogue.faults.first());
    if catalogue.records.is_empty() {
        return Err(source.failure(match fault {
            Some(it) => format!("no {noun} in it is sound: {it} (`whomp check` names every fault)"),
            None => format!("it describes no {noun}"),
        }));
    }
    let left_out = text::count(catalogue.discarded, &format!("faulty {noun}"));
    warnings.extend(fault.map(|it| format!("Left out {left_out}. {}", source.about(it))));
    Ok(catalogue.records)
}

/// Writes our own descriptions into `folder`, unless that would replace anything.
pub fn export(folder: &Path) -> Result<(), Failure> {
    let files =
        [(folder.join(MONSTER_FILE), OWN_MONSTERS), (folder.join(OBJECT_FILE), OWN_OBJECTS)];
    if let Some((path, _)) = files.iter().find(|it| it.0.symlink_metadata().is_ok()) {
        return Err(Failure::of_file(path, "it exists already, so nothing was written"));
    }
    let cannot = |path: &Path, error| Failure::cannot("write", path, error);
    fs::create_dir_all(folder).map_err(|error| cannot(folder, error))?;
    for (path, contents) in &files {
        let mut file = File::create_new(path).map_err(|error| cannot(path, error))?;
        if let Err(error) = file.write_all(contents.as_bytes()) {
            // Half a file would stand in the way of the next try.
            drop((file, fs::remove_file(path)));
            return Err(cannot(path, error));
        }
    }
    let [monsters, objects] = files.map(|it| name(&it.0));
    let play = format!("whomp quest --monsters {monsters} --objects {objects}");
    Ok(writeln!(io::stdout(), "Wrote two files. To play them: {play}")?)
}
