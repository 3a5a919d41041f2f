//! Tells the linker what each platform's curses needs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    match (target("OS").as_str(), target("ENV").as_str()) {
        ("linux", _) => link_ncurses(),
        // PDCurses reads the registry, and `rustc-link-lib` comes too early in the link order.
        ("windows", "gnu") => println!("cargo:rustc-link-arg=-ladvapi32"),
        ("windows", _) => println!("cargo:rustc-link-lib=advapi32"),
        _ => {}
    }
}

/// Without the development package there is no `libncursesw.so` for `-lncursesw` to find, so a
/// linker script of that name points at the runtime libraries.
fn link_ncurses() {
    if find_library("libncursesw.so").is_some() {
        return;
    }
    let Some(ncurses) = find_library("libncursesw.so.6") else {
        println!("cargo:warning=libncursesw.so.6 was not found: whomp needs the ncurses 6 library");
        return;
    };
    let mut names = format!("\"{}\"", ncurses.display());
    if let Some(tinfo) = find_library("libtinfo.so.6") {
        names += &format!(" \"{}\"", tinfo.display());
    }
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out_dir.join("libncursesw.so"), format!("INPUT({names})\n"))
        .expect("OUT_DIR is writable");
    println!("cargo:rustc-link-search=native={}", out_dir.display());
}

/// Asks the C compiler, which does the linking. It echoes the bare name if it finds nothing.
fn find_library(name: &str) -> Option<PathBuf> {
    let linker = env::var("RUSTC_LINKER").unwrap_or_else(|_| "cc".into());
    let output = Command::new(linker).arg(format!("-print-file-name={name}")).output().ok()?;
    let path = Path::new(std::str::from_utf8(&output.stdout).ok()?.trim());
    if path.is_absolute() && path.exists() { Some(path.to_owned()) } else { None }
}
