//! Parses numbers as people type them.

/// A finite number. A decimal comma and a true minus sign are fine.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = text.trim().replace(',', ".").replace('−', "-");
    plain.parse().ok().filter(|value: &f64| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        assert_eq!(
            [" 1,5 ", "−2", "+.5e1", "inf", "NaN", "1e999", ""].map(parse_number),
            [Some(1.5), Some(-2.0), Some(5.0), None, None, None, None]
        );
    }
}
