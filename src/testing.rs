//! What the unit tests share.

/// How many cases a test should try: a `sample` in `make test`, and the `whole` number when
/// `WHOMP_EXHAUSTIVE` is set, as it is in `.ci/run`.
pub fn cases<T>(sample: T, whole: T) -> T {
    if std::env::var_os("WHOMP_EXHAUSTIVE").is_some() { whole } else { sample }
}
