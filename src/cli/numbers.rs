//! Reads the numbers that flags take.

pub fn whole_number<T: std::str::FromStr<Err = std::num::ParseIntError>>(
    text: &str,
) -> Result<T, &'static str> {
    text.trim().parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        std::num::IntErrorKind::PosOverflow => "that number is too large",
        _ => "expected a whole number, 0 or more",
    })
}
