//! What the harness must ask of Unix itself.

#![allow(unsafe_code, reason = "std has no poll, fcntl or kill")]

use portable_pty::MasterPty;
use std::fs::File;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;

/// The terminal's end of a pty, on which no call blocks, and the program's end.
///
/// portable-pty's own writer would type a line break as it closed, and a closed window does not.
pub fn ends_of(pty: &dyn MasterPty) -> (File, File) {
    // SAFETY: `pty` keeps the descriptor open.
    let outer = unsafe {
        let fd = pty.as_raw_fd().unwrap();
        libc::fcntl(fd, libc::F_SETFL, libc::O_NONBLOCK);
        BorrowedFd::borrow_raw(fd).try_clone_to_owned()
    };
    let mut options = File::options();
    let inner = options.read(true).custom_flags(libc::O_NOCTTY).open(pty.tty_name().unwrap());
    (outer.unwrap().into(), inner.unwrap())
}

pub fn is_readable(file: &File) -> bool {
    let mut watch = libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one pollfd.
    unsafe { libc::poll(&mut watch, 1, 0) != 0 }
}

pub fn signal(pid: i32, signal: i32) {
    // SAFETY: kill touches no memory.
    assert_eq!(unsafe { libc::kill(pid, signal) }, 0);
}

/// Whether the process and its children are waiting or suspended, and not running or wanting to.
#[cfg(target_os = "linux")]
pub fn is_asleep(pid: i32) -> bool {
    let read = |name: &str| std::fs::read_to_string(format!("/proc/{pid}/{name}"));
    let children = read(&format!("task/{pid}/children")).unwrap_or_default();
    // In the middle of a move, the game may sleep until its saving thread has exited.
    let is_alone =
        || std::fs::read_dir(format!("/proc/{pid}/task")).is_ok_and(|threads| threads.count() == 1);
    let is_in_state = |states: &[char]| {
        read("stat").is_ok_and(|stat| stat.rsplit(") ").next().unwrap().starts_with(states))
    };
    children.split_whitespace().flat_map(str::parse).all(is_asleep)
        && (is_alone() && is_in_state(&['S']) || is_in_state(&['T']))
}

#[cfg(not(target_os = "linux"))]
pub fn is_asleep(pid: i32) -> bool {
    let args = ["-o", "stat=", "-g", &pid.to_string()];
    let states = std::process::Command::new("ps").args(args).output().unwrap().stdout;
    String::from_utf8_lossy(&states).lines().all(|state| state.starts_with(['S', 'I', 'T']))
}
