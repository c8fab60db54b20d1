//! Text for files that other programs open. A person's words stay words in all of them.

use super::markup::Node;
use crate::scenes::Event;

/// A drawing as a download, named after `title`.
pub(crate) fn svg_file(title: &str, drawing: Node) -> Event {
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    write_xml(
        &drawing.attr("xmlns", "http://www.w3.org/2000/svg"),
        &mut text,
    );
    Event::Download {
        name: file_name(title, "svg"),
        media_type: "image/svg+xml",
        text,
    }
}

/// A table as a download, named after `title`.
pub(crate) fn csv_file(title: &str, text: String) -> Event {
    Event::Download {
        name: file_name(title, "csv"),
        media_type: "text/csv",
        text,
    }
}

/// A name that is safe on any file system.
pub(crate) fn file_name(title: &str, extension: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric());
    let words = std::iter::once("tiltyard").chain(words.filter(|word| !word.is_empty()));
    format!("{}.{extension}", words.collect::<Vec<_>>().join("-"))
}

fn write_xml(node: &Node, xml: &mut String) {
    if node.tag.is_empty() {
        return write_escaped(&node.text, xml);
    }
    xml.extend(["<", node.tag]);
    for (name, value) in &node.attributes {
        xml.extend([" ", name, "=\""]);
        write_escaped(value, xml);
        xml.push('"');
    }
    xml.push('>');
    node.children.iter().for_each(|child| write_xml(child, xml));
    xml.extend(["</", node.tag, ">\n"]);
}

fn write_escaped(text: &str, xml: &mut String) {
    for character in text.chars() {
        match character {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '"' => xml.push_str("&quot;"),
            // XML has no way to write most of these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push(' '),
            _ => xml.push(character),
        }
    }
}

/// A CSV cell that a spreadsheet shows as text, and never runs as a formula.
pub(crate) fn csv_text(text: &str) -> String {
    let plain = text.replace(char::is_control, " ");
    let plain = plain.trim();
    let signs = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = if plain.starts_with(signs) { "'" } else { "" };
    if plain.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", plain.replace('"', "\"\""))
    } else {
        format!("{guard}{plain}")
    }
}

/// A column's title, such as `Speed (m/s)`.
pub(crate) fn with_unit(label: &str, unit: &str) -> String {
    match unit {
        "" => label.to_owned(),
        _ => format!("{label} ({unit})"),
    }
}

/// Excel reads UTF-8 only after a byte order mark, which plain ASCII is better off without.
pub(crate) fn marked_as_unicode(mut csv: String) -> String {
    if !csv.is_ascii() {
        csv.insert(0, '\u{feff}');
    }
    csv
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::markup::el;

    #[test]
    fn markup_in_a_name_stays_text() {
        let name = "<img onerror=\"a&b\">\0../";
        let drawing = el("svg").attr("aria-label", name).text(name);
        let Event::Download { name, text, .. } = svg_file(name, drawing) else {
            panic!("not a download");
        };
        assert_eq!(name, "tiltyard-img-onerror-a-b.svg");
        let escaped = "&lt;img onerror=&quot;a&amp;b&quot;&gt; ../";
        assert_eq!(text.matches(escaped).count(), 2);
        assert!(!text.contains("<img"));
    }

    #[test]
    fn a_formula_in_a_name_stays_text() {
        for (name, cell) in [
            ("=1+1", "'=1+1"),
            (" \t@SUM(A1)", "'@SUM(A1)"),
            ("-2,3", "\"'-2,3\""),
            ("a;=1+1", "\"a;=1+1\""),
            ("van\r\n=1", "van  =1"),
            ("the \"van\"", "\"the \"\"van\"\"\""),
            ("우리 차", "우리 차"),
        ] {
            assert_eq!(csv_text(name), cell);
        }
    }
}
