//! Checks a text DXF line by line, since the parser would take a number that it cannot read for 0.

use tiltyard_cad::ReadError;

/// The file up to its end mark, without a byte order mark, stray spaces or blank lines before a code.
pub fn tidied(file: Vec<u8>) -> Result<Vec<u8>, ReadError> {
    let text = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&file);
    let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines = text.trim_ascii_end().split(|&byte| byte == line_end);
    let mut lines = (1..).zip(lines.map(<[u8]>::trim_ascii));
    let mut tidy = Vec::with_capacity(text.len());
    while let Some((line, code)) = lines.find(|(_, code)| !code.is_empty()) {
        let number = parsed::<i16>(code).ok_or(ReadError::BadLine { line })?;
        let (line, value) = lines.next().ok_or(ReadError::Cut)?;
        if places_things(number) && parsed::<f64>(value).is_none() {
            return Err(lines
                .next()
                .map_or(ReadError::Cut, |_| ReadError::BadLine { line }));
        }
        for part in [code, b"\n", value, b"\n"] {
            tidy.extend_from_slice(part);
        }
        if number == 0 && value == b"EOF" {
            return Ok(tidy);
        }
    }
    Err(ReadError::Cut)
}

fn parsed<T: std::str::FromStr>(bytes: &[u8]) -> Option<T> {
    str::from_utf8(bytes).ok()?.parse().ok()
}

/// The group codes of coordinates, sizes, angles, flags and normals.
fn places_things(code: i16) -> bool {
    matches!(code, 10..=59 | 70 | 210..=239)
}
