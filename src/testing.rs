//! Lets one test be quick in `make test`, and thorough in `.ci/run`.

/// Whether the environment variable `WHOMP_EXHAUSTIVE` is set.
pub fn is_exhaustive() -> bool {
    std::env::var_os("WHOMP_EXHAUSTIVE").is_some()
}

/// The cases that a test should try: a `sample`, or the `whole` lot in an exhaustive run.
pub fn cases<T>(sample: T, whole: T) -> T {
    if is_exhaustive() { whole } else { sample }
}
