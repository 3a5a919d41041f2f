//! The shape of the source: layers, no circles of imports, one meaning for a name, and a sentence
//! on every public type. It reads the source as rustfmt lays it out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// From the top down. A module imports from its own layer and from those below it.
const LAYERS: [&[&str]; 8] = [
    &["cli"],
    &["screens"],
    &["history", "players"],
    &["game"],
    &["beasts", "items", "monsters"],
    &["cave", "descriptions", "dungeon", "events"],
    // The terminal knows no game, so it lies below all of them.
    &["io"],
    &["dice", "files", "grid", "text"],
];

/// Each module's source by its path, such as `cave::map`, less its tests.
type Sources = BTreeMap<String, String>;

fn sources() -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut sources, mut paths) = (Sources::new(), vec![root.clone()]);
    while let Some(path) = paths.pop() {
        let parts = path.strip_prefix(&root).unwrap().with_extension("");
        let name = Vec::from_iter(parts.iter().map(|it| it.to_str().unwrap())).join("::");
        if name.ends_with("tests") || name.ends_with("scene") || ["lib", "main"].contains(&&*name) {
            continue;
        } else if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let source = std::fs::read_to_string(path).unwrap();
            sources.insert(name, source.split("#[cfg(test)]\nmod tests {").next().unwrap().into());
        }
    }
    sources
}

/// The paths in a tree such as `a::{b, c::{d, e}}`.
fn leaves(tree: &str) -> Vec<String> {
    let Some((stem, rest)) = tree.split_once('{') else {
        return vec![tree.split(" as ").next().unwrap().trim().into()];
    };
    let mut depth = 0;
    let branches = rest[..rest.rfind('}').unwrap()].split(|it| {
        depth += i32::from(it == '{') - i32::from(it == '}');
        it == ',' && depth == 0
    });
    let branches = branches.filter(|it| !it.trim().is_empty()).flat_map(leaves);
    branches.map(|leaf| format!("{}{leaf}", stem.trim())).collect()
}

/// The paths from the crate's root that a module's lines starting with `keyword` name.
fn named(module: &str, source: &str, keyword: &str) -> Vec<String> {
    let opening = format!("\n{keyword} ");
    let statements = source.split(&opening).skip(1);
    let paths = statements.flat_map(|it| leaves(it.split(';').next().unwrap()));
    let absolute = |path: String| {
        let mut parts: Vec<&str> = module.split("::").collect();
        for part in path.split("::") {
            match part {
                "crate" => parts.clear(),
                "super" => drop(parts.pop()),
                "self" => {}
                _ => parts.push(part),
            }
        }
        parts.join("::")
    };
    paths.map(absolute).collect()
}

/// The file that defines what `path` names, past any re-export.
fn home(path: &str, sources: &Sources) -> Option<String> {
    if sources.contains_key(path) {
        return Some(path.into());
    }
    let (module, item) = path.rsplit_once("::")?;
    let Some(source) = sources.get(module) else { return home(module, sources) };
    let is_it = |it: &String| it.ends_with(&format!("::{item}"));
    let mut exports = ["pub use", "pub(super) use", "pub(crate) use", "use"].into_iter();
    let original =
        exports.find_map(|keyword| named(module, source, keyword).into_iter().find(is_it));
    original.filter(|it| it != path).and_then(|it| home(&it, sources)).or(Some(module.into()))
}

fn imports(sources: &Sources) -> BTreeMap<&str, BTreeSet<String>> {
    let of = |module: &str, source: &str| {
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        let words = code
            .filter(|line| !line.contains("use "))
            .flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it)));
        let inline = words.filter(|it| it.starts_with("crate::") || it.starts_with("super::"));
        let inline: String = inline.map(|path| format!("\nuse {path};")).collect();
        let paths = named(module, &(inline + source), "use");
        paths.iter().filter_map(|path| home(path, sources)).filter(|it| it != module).collect()
    };
    sources.iter().map(|(module, source)| (module.as_str(), of(module, source))).collect()
}

/// Each type at the top level of a file: its name, whether it is public, and whether it has a doc.
fn types(source: &str) -> Vec<(&str, bool, bool)> {
    let (mut types, mut has_doc) = (Vec::new(), false);
    for line in source.lines() {
        let mut words = line
            .trim_start_matches("pub(super) ")
            .trim_start_matches("pub ")
            .split([' ', '<', '(', ':', ';']);
        if let (Some("struct" | "enum" | "trait" | "type"), Some(name)) =
            (words.next(), words.next())
        {
            types.push((name, line.starts_with("pub "), has_doc));
        }
        let is_attribute = line.starts_with(['#', ' ', ')']);
        has_doc = line.starts_with("///") || has_doc && is_attribute;
    }
    types
}

#[test]
fn imports_point_down_the_layers() {
    let layer = |module: &str| {
        let top = module.split("::").next().unwrap();
        LAYERS
            .iter()
            .position(|it| it.contains(&top))
            .unwrap_or_else(|| panic!("{top} has no layer"))
    };
    let sources = sources();
    for (module, imports) in imports(&sources) {
        for import in imports {
            assert!(layer(module) <= layer(&import), "{module} imports {import}");
            let is_above_io = ["cli", "screens", "io"].iter().any(|it| module.starts_with(it));
            assert!(is_above_io || !import.starts_with("io"), "{module} imports {import}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = sources();
    let imports = imports(&sources);
    assert!(imports["cave::solver"].contains("cave::map"), "imports are not being found");
    let mut circles = BTreeSet::new();
    for &start in imports.keys() {
        let (mut ways, mut seen) = (vec![vec![start]], BTreeSet::new());
        while !ways.is_empty() {
            let way = ways.remove(0);
            let onward = imports[way[way.len() - 1]].iter().map(String::as_str);
            if onward.clone().any(|it| it == start) {
                circles.insert(BTreeSet::from_iter(way));
                break;
            }
            ways.extend(onward.filter(|it| seen.insert(*it)).map(|it| [&way[..], &[it]].concat()));
        }
    }
    assert!(
        circles.is_empty(),
        "{}",
        String::from_iter(circles.iter().map(|it| format!("\n{it:?}")))
    );
}

#[test]
fn every_module_and_public_type_opens_with_a_sentence() {
    let mut bare = Vec::new();
    for (module, source) in &sources() {
        bare.extend((!source.starts_with("//! ")).then(|| module.clone()));
        let undocumented =
            types(source).into_iter().filter(|&(_, is_public, has_doc)| is_public && !has_doc);
        bare.extend(undocumented.map(|(name, ..)| format!("{module}::{name}")));
    }
    assert!(bare.is_empty(), "{}", bare.join("\n"));
}

#[test]
fn no_two_types_have_one_name() {
    let (sources, mut homes) = (sources(), BTreeMap::<&str, Vec<&str>>::new());
    // Only one of the two platforms' files is ever built.
    for (module, source) in sources.iter().filter(|(module, _)| !module.ends_with("windows")) {
        types(source)
            .into_iter()
            .for_each(|(name, ..)| homes.entry(name).or_default().push(module));
    }
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:?}");
}

#[test]
fn every_source_file_that_the_manual_names_exists() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["", "src", "src/game", "src/dungeon", "src/screens", "tests"];
    for page in std::fs::read_dir(root.join("docs")).unwrap() {
        let text = std::fs::read_to_string(page.unwrap().path()).unwrap_or_default();
        let quoted = text.split('`').skip(1).step_by(2);
        for path in quoted.filter(|it| it.ends_with(".rs") && it.contains('/') && !it.contains(' '))
        {
            assert!(folders.iter().any(|it| root.join(it).join(path).exists()), "{path}");
        }
    }
}
