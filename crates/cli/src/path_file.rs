//! Reads a path from a plan's JSON, or from CSV as planners and spreadsheets write it.

use serde_json::Value;
use std::f64::consts::PI;
use tiltyard::planning::Stance;

const SEPARATORS: [u8; 4] = *b"\t;, ";
/// The names that the columns x, y, yaw and trailerYaw may have, as small letters alone.
const NAMES: [&[&str]; 4] = [
    &["x"],
    &["y"],
    &["yaw", "heading", "theta", "psi", "방향"],
    &["traileryaw", "trailerheading", "트레일러방향"],
];
const LENGTHS: &[(&str, f64)] = &[
    ("", 1.0),
    ("m", 1.0),
    ("cm", 0.01),
    ("mm", 0.001),
    ("ft", 0.3048),
];
const ANGLES: &[(&str, f64)] = &[
    ("", 1.0),
    ("rad", 1.0),
    ("radians", 1.0),
    ("deg", PI / 180.0),
    ("degrees", PI / 180.0),
    ("°", PI / 180.0),
];

#[derive(Debug, thiserror::Error)]
pub enum PathError {
    #[error("it is not JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error("it holds no poses")]
    Empty,
    #[error("it needs a row that names the columns x, y and yaw, or else just those three columns")]
    Columns,
    #[error("pose {0} must be the numbers [x, y, yaw], or have numbers of those names")]
    Pose(usize),
    #[error("line {line}: {column} must be a number, not “{cell}”")]
    Number {
        line: u64,
        column: &'static str,
        cell: String,
    },
    #[error(
        "line {0} has more cells than there are columns; are decimal commas mixed with separating ones?"
    )]
    ExtraCells(u64),
}

pub fn read(text: &str) -> Result<Vec<Stance>, PathError> {
    let text = text.trim_start_matches('\u{feff}');
    let poses = match text.trim_start().starts_with(['{', '[']) {
        true => read_json(&text.parse()?)?,
        false => read_csv(text)?,
    };
    Some(poses)
        .filter(|it| !it.is_empty())
        .ok_or(PathError::Empty)
}

fn stance([x, y, yaw, trailer_yaw]: [Option<f64>; 4]) -> Option<Stance> {
    let (x, y, yaw) = (x?, y?, yaw?);
    Some(Stance {
        x,
        y,
        yaw,
        trailer_yaw,
    })
}

fn read_json(plan: &Value) -> Result<Vec<Stance>, PathError> {
    let poses = plan.get("poses").unwrap_or(plan).as_array();
    let read = |(index, pose): (usize, &Value)| {
        let fields = [(0, "x"), (1, "y"), (2, "yaw"), (5, "trailerYaw")];
        let numbers = fields.map(|(place, name)| pose.get(place).or(pose.get(name))?.as_f64());
        stance(numbers).ok_or(PathError::Pose(index + 1))
    };
    poses.into_iter().flatten().enumerate().map(read).collect()
}

struct Table {
    separator: u8,
    /// Each quantity's column, and the size of its unit.
    columns: [Option<(usize, f64)>; 4],
    width: usize,
    /// The byte at which the poses begin, and the number of lines before it.
    start: (usize, u64),
}

fn rows(text: &str, separator: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    builder.from_reader(text.as_bytes()).into_records()
}

/// Spaces may be repeated to line columns up.
fn cells(row: &csv::StringRecord, separator: u8) -> Vec<&str> {
    let cells = row.iter().map(str::trim);
    let mut cells: Vec<_> = cells
        .filter(|it| separator != b' ' || !it.is_empty())
        .collect();
    while cells.pop_if(|it| it.is_empty()).is_some() {}
    cells
}

fn number(cell: &str) -> Option<f64> {
    let plain = cell.replace(',', ".").replace('−', "-");
    plain.parse().ok().filter(|it: &f64| it.is_finite())
}

/// The size of the unit, if this is a title of that quantity, such as `Yaw (deg)`.
fn unit_in(title: &str, quantity: usize) -> Option<f64> {
    let title = title
        .to_lowercase()
        .replace(|it: char| !it.is_alphanumeric() && it != '°', "");
    let units = if quantity < 2 { LENGTHS } else { ANGLES };
    let rests = NAMES[quantity]
        .iter()
        .filter_map(|name| title.strip_prefix(name));
    rests
        .flat_map(|rest| units.iter().find(|it| it.0 == rest))
        .map(|it| it.1)
        .next()
}

/// The first line that names the columns, or that is three numbers. What comes before it is a title.
fn find_table(text: &str) -> Option<Table> {
    let mut offset = 0;
    (0..)
        .zip(text.split_inclusive('\n'))
        .find_map(|(lines, line)| {
            let before = offset;
            offset += line.len();
            SEPARATORS.into_iter().find_map(|separator| {
                let row = rows(line, separator).next()?.ok()?;
                let cells = cells(&row, separator);
                let named = std::array::from_fn(|quantity| {
                    (cells.iter().enumerate())
                        .find_map(|(at, it)| Some((at, unit_in(it, quantity)?)))
                });
                let (columns, start) = match named {
                    [Some(_), Some(_), Some(_), _] => (named, (offset, lines + 1)),
                    _ if cells.len() == 3 && cells.iter().all(|it| number(it).is_some()) => (
                        [Some(0), Some(1), Some(2), None].map(|it| it.zip(Some(1.0))),
                        (before, lines),
                    ),
                    _ => return None,
                };
                Some(Table {
                    separator,
                    columns,
                    width: cells.len(),
                    start,
                })
            })
        })
}

fn read_csv(text: &str) -> Result<Vec<Stance>, PathError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let missing = if text.trim().is_empty() {
        PathError::Empty
    } else {
        PathError::Columns
    };
    let table = find_table(&text).ok_or(missing)?;
    let mut poses = Vec::new();
    for row in rows(&text[table.start.0..], table.separator) {
        let row = row?;
        let line = table.start.1 + row.position().map_or(0, |it| it.line());
        let cells = cells(&row, table.separator);
        // A spreadsheet's #N/A is no comment.
        if cells.is_empty() || cells[0].split(' ').next() == Some("#") {
            continue;
        } else if cells.len() > table.width {
            return Err(PathError::ExtraCells(line));
        }
        let mut numbers = [None; 4];
        for (quantity, column) in ["x", "y", "yaw", "trailerYaw"].into_iter().enumerate() {
            if let Some((at, unit)) = table.columns[quantity] {
                let cell = cells.get(at).copied().unwrap_or_default();
                let bad = || PathError::Number {
                    line,
                    column,
                    cell: cell.chars().take(40).collect(),
                };
                numbers[quantity] = Some(number(cell).ok_or_else(bad)? * unit);
            }
        }
        poses.extend(stance(numbers));
    }
    Ok(poses)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_writing_a_path_gives_the_same_poses() {
        let expected = [[1.5, -2.0, PI / 2.0], [1.5, 0.25, 0.0]];
        for text in [
            "1.5,-2,1.5707963268\n1.5,0.25,0",
            "  1.5   -2  1.5707963268\n  1.5   0.25   0\n",
            "\u{feff}My path, run 2\r\n\r\nT;Theta;X;Y\r\n0;1,5707963268;1,5;−2\r\n;;;\r\n1;0;1,5;0,25\r\n",
            "# x_mm\ty_mm\tHeading (°)\r1500\t-2000\t90\r1500\t250\t0\r",
            "\"x (m)\",\"y (m)\",\"yaw (deg)\",\n\"1,5\",-2,90,\n1.5,0.25,0,",
            r#"{"found": true, "poses": [[1.5, -2, 1.5707963268, 1, 0], [1.5, 0.25, 0, 1, 0]]}"#,
            r#"[{"x": 1.5, "y": -2, "yaw": 1.5707963268}, {"x": 1.5, "y": 0.25, "yaw": 0}]"#,
        ] {
            let poses = read(text).unwrap();
            assert_eq!(poses.len(), 2, "{text}");
            for (it, [x, y, yaw]) in poses.iter().zip(expected) {
                let error = (it.x - x).abs() + (it.y - y).abs() + (it.yaw - yaw).abs();
                assert!(error < 1e-9 && it.trailer_yaw.is_none(), "{text}");
            }
        }
    }

    #[test]
    fn a_bad_file_is_told_the_cause() {
        for (text, cause) in [
            (" \n", "no poses"),
            (r#"{"found": false}"#, "no poses"),
            ("0,1,2,3\n1,1,2,3", "names the columns"),
            ("x,y,yaw\n1,2,3\n1,nan,3", "line 3: y must be a number"),
            ("x,y,yaw\n1,5,2,5,0", "line 2 has more cells"),
            ("x,y,yaw\n# a remark\n#N/A,2,3", "line 3: x must"),
            ("[[1, 2]]", "pose 1 must"),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
