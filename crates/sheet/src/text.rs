//! Measures and breaks text with no font at hand, and writes lengths.

/// An upper bound for the usual sans-serif fonts, as a share of the text's size.
fn advance(character: char) -> f64 {
    match character {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | '\'' | '·' => 0.32,
        'f' | 'r' | 't' | ':' | ';' | '(' | ')' | '-' | '/' | '!' | '’' => 0.41,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 1.0,
        'a'..='z' => 0.62,
        '0'..='9' | '"' | '°' | '“' | '”' => 0.64,
        '\u{1100}'.. => 1.0,
        _ => 0.79,
    }
}

/// How much wider bold text is.
pub(crate) const BOLD: f64 = 1.14;

pub(crate) fn width(text: &str, size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * size
}

/// On one line. Neither XML nor DXF can hold most control characters.
pub(crate) fn plain(text: &str) -> String {
    let is_gap =
        |it: char| it.is_control() || it.is_whitespace() || matches!(it, '\u{fffe}' | '\u{ffff}');
    let words: Vec<_> = text.split(is_gap).filter(|it| !it.is_empty()).collect();
    words.join(" ")
}

/// Lines no wider than `room`, broken at spaces where there are any, but not after a number.
pub(crate) fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
    for character in plain(text).chars() {
        if used + advance(character) * size > room && character != ' ' && !line.is_empty() {
            let mut spaces = line.rmatch_indices(' ').map(|it| it.0);
            let space = spaces.find(|&at| !line[..at].ends_with(|it: char| it.is_ascii_digit()));
            let rest = space
                .map(|at| line.split_off(at)[1..].to_owned())
                .unwrap_or_default();
            used = width(&rest, size);
            lines.push(std::mem::replace(&mut line, rest));
        }
        line.push(character);
        used += advance(character) * size;
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

/// In at most so many lines, with their size. It shrinks by up to a third, and is then cut short.
pub(crate) fn fitted(text: &str, size: f64, room: f64, most: usize) -> (Vec<String>, f64) {
    let sizes = [1.0, 0.9, 0.8, 0.73, 0.67].map(|share| share * size);
    let fits = |&size: &f64| wrapped(text, size, room).len() <= most;
    let size = sizes.into_iter().find(fits).unwrap_or(sizes[4]);
    let mut lines = wrapped(text, size, room);
    if lines.len() > most {
        lines.truncate(most);
        let last = &mut lines[most - 1];
        while width(last, size) + size > room && last.pop().is_some() {}
        last.push('…');
    }
    (lines, size)
}

/// With at most so many decimals, and never as "-0".
pub(crate) fn number(value: f64, decimals: usize) -> String {
    let text = format!("{value:.*}", decimals.max(1));
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        digits => digits.to_owned(),
    }
}

/// To the centimetre, or to the inch.
pub(crate) fn length(metres: f64, in_feet: bool) -> String {
    let inches = (metres / 0.0254).round() as u64;
    match in_feet {
        true if inches < 12 => format!("{}\"", number(metres / 0.0254, 1)),
        true => format!("{}'-{}\"", inches / 12, inches % 12),
        false => format!("{metres:.2} m"),
    }
}

/// To the millimetre, or to a tenth of an inch: a vehicle's size or a gap.
pub(crate) fn fine_length(metres: f64, in_feet: bool) -> String {
    let tenths = (metres / 0.00254).round() as u64;
    let inches = number((tenths % 120) as f64 / 10.0, 1);
    match in_feet {
        true if tenths < 120 => format!("{inches}\""),
        true => format!("{}'-{inches}\"", tenths / 120),
        false => format!("{metres:.3} m"),
    }
}
