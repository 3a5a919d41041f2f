//! The link work: what each platform's curses needs, and where the code goes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    match (target("OS").as_str(), target("ENV").as_str()) {
        ("linux", _) => {
            link_ncurses();
            lay_out_code();
        }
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
    let libraries = [Some(ncurses), find_library("libtinfo.so.6")];
    let names: Vec<_> =
        libraries.iter().flatten().map(|it| format!("\"{}\"", it.display())).collect();
    write_out("libncursesw.so", &format!("INPUT({})\n", names.join(" ")));
    println!("cargo:rustc-link-search=native={}", out_dir().display());
}

/// Asks the C compiler, which does the linking. It echoes the bare name if it finds nothing.
fn find_library(name: &str) -> Option<PathBuf> {
    let linker = env::var("RUSTC_LINKER").unwrap_or_else(|_| "cc".into());
    let output = Command::new(linker).arg(format!("-print-file-name={name}")).output().ok()?;
    let path = Path::new(std::str::from_utf8(&output.stdout).ok()?.trim());
    (path.is_absolute() && path.exists()).then(|| path.to_owned())
}

/// Gives the linker `src/layout.ld`, unless it is one that refuses such scripts, as gold and mold do.
fn lay_out_code() {
    // A copy, because cargo mends paths into OUT_DIR, and no others, when a checkout is moved.
    let script = write_out("layout.ld", include_str!("src/layout.ld"));
    let argument = format!("-T{}", script.display());
    if linker_takes(&argument) {
        println!("cargo:rustc-link-arg-bins={argument}");
    }
}

/// Links an empty program the way that cargo will link whomp.
fn linker_takes(argument: &str) -> bool {
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let program = out_dir().join("empty");
    let output = Command::new(env::var_os("RUSTC").expect("cargo sets RUSTC"))
        .args(env::var("TARGET").map(|target| format!("--target={target}")))
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .args(flags.split_terminator('\x1f'))
        .arg(format!("-Clink-arg={argument}"))
        .arg(write_out("empty.rs", "fn main() {}\n"))
        .arg("-o")
        .arg(&program)
        .output();
    let _ = fs::remove_file(program);
    output.is_ok_and(|it| it.status.success())
}

fn write_out(name: &str, text: &str) -> PathBuf {
    let path = out_dir().join(name);
    fs::write(&path, text).expect("OUT_DIR is writable");
    path
}

fn out_dir() -> PathBuf {
    env::var_os("OUT_DIR").expect("cargo sets OUT_DIR").into()
}
