//! Reads a case of the TPCAP parking competition.
//!
//! A case is a run of numbers: the start's x, y and yaw, the goal's, the number of obstacles, each
//! one's number of vertices, then each one's x, y pairs.

use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::limits::{FARTHEST, MOST_ITEMS, MOST_POINTS};
use tiltyard_geometry::number::parse_number;
use tiltyard_vehicle::car::Vehicle;

const MOST_BYTES: usize = 4_000_000;

/// The competition's car.
pub const VEHICLE: Vehicle = Vehicle {
    length: 4.689,
    width: 1.942,
    wheelbase: 2.8,
    rear_overhang: 0.929,
    lock: 0.75,
    mirrors: None,
    trailer: None,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub start: Pose,
    pub goal: Pose,
    pub obstacles: Vec<Vec<DVec2>>,
}

/// Why a text is not a case.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TpcapError {
    #[error("the text is over {most_bytes} bytes")]
    TooBig { most_bytes: usize },
    #[error("{at}: {text} is not a number")]
    NotNumber { at: Cell, text: String },
    #[error("{at}: {text} is beyond ±{most}")]
    TooFar { at: Cell, text: String, most: f64 },
    /// A spreadsheet has cut digits off a coordinate.
    #[error("{at}: {text} has lost digits")]
    Rounded { at: Cell, text: String },
    /// The text ends before the number of obstacles.
    #[error("the text ends after only {found} numbers")]
    NoHead { found: usize },
    #[error("the text ends among the counts, after {found} numbers")]
    CutInCounts { found: usize },
    /// The number of vertices of an obstacle, counted from 1, or else the number of obstacles.
    #[error("{at}: the count {value} must be whole, from {least} to {most}")]
    BadCount {
        at: Cell,
        obstacle: Option<usize>,
        value: f64,
        least: usize,
        most: usize,
    },
    #[error("{at}: there are {found} numbers, where the counts call for {wanted}")]
    Extra {
        at: Cell,
        wanted: usize,
        found: usize,
    },
    #[error("obstacle {obstacle} is cut off, at {found} of {wanted} numbers")]
    CutOff {
        obstacle: usize,
        wanted: usize,
        found: usize,
    },
    /// The counts are wrong, and this empty cell is the likely reason.
    #[error("{at} is empty, and {cause}")]
    EmptyCell { at: Cell, cause: Box<TpcapError> },
}

/// A line and a place in it, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, field {field}")]
pub struct Cell {
    pub line: usize,
    pub field: usize,
}

/// Takes the file as published or as a spreadsheet saves it again.
pub fn read(text: &str) -> Result<Case, TpcapError> {
    if text.len() > MOST_BYTES {
        return Err(TpcapError::TooBig {
            most_bytes: MOST_BYTES,
        });
    }
    let text = text.trim_start_matches('\u{feff}');
    // A comma is either a separator or a decimal mark. The counts in the file tell which, since
    // only one reading gives as many numbers as they call for.
    let likely_decimal =
        text.contains([';', '\t']) || !text.contains('.') && text.trim().contains('\n');
    let reading = |decimal_comma| {
        case(&numbers(text, decimal_comma)?).map_err(|cause| match empty_cell(text) {
            Some(at) => TpcapError::EmptyCell {
                at,
                cause: Box::new(cause),
            },
            None => cause,
        })
    };
    reading(likely_decimal).or_else(|cause| reading(!likely_decimal).or(Err(cause)))
}

/// The line and place of the first empty cell with a value after it: the likely cause of a wrong count.
fn empty_cell(text: &str) -> Option<Cell> {
    (1..).zip(text.lines()).find_map(|(line, row)| {
        let mut cells = row.split([',', ';', '\t']).map(str::trim);
        let index = cells.position(str::is_empty)?;
        cells.any(|cell| !cell.is_empty()).then_some(Cell {
            line,
            field: index + 1,
        })
    })
}

struct Number {
    value: f64,
    at: Cell,
}

fn numbers(text: &str, decimal_comma: bool) -> Result<Vec<Number>, TpcapError> {
    let mut numbers = Vec::new();
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (line, row) in (1..).zip(lines) {
        let mut quoted = false;
        let fields = row.split(|letter: char| {
            quoted ^= letter == '"';
            matches!(letter, '"' | ';' | '|')
                || letter.is_whitespace()
                || letter == ',' && !decimal_comma && !quoted
        });
        let fields: Vec<&str> = fields.filter(|field| !matches!(*field, "" | ",")).collect();
        let numeric = |field: &&&str| {
            field
                .trim_start_matches(['-', '−', '+', '.'])
                .starts_with(|c: char| c.is_ascii_digit())
        };
        // A title or a remark. A row of numbers that begins with #N/A is neither.
        let is_words = 2 * fields.iter().filter(numeric).count() <= fields.len();
        let is_remark = row.starts_with("# ") || row.starts_with("```");
        if is_remark || is_words && numbers.is_empty() {
            continue;
        }
        for (field, word) in (1..).zip(fields) {
            let at = Cell { line, field };
            let quote = || word.chars().take(24).collect();
            let value =
                parse_number(word).ok_or_else(|| TpcapError::NotNumber { at, text: quote() })?;
            if value.abs() > FARTHEST {
                let (text, most) = (quote(), FARTHEST);
                return Err(TpcapError::TooFar { at, text, most });
            }
            if lost_digits(word) {
                return Err(TpcapError::Rounded { at, text: quote() });
            }
            numbers.push(Number { value, at });
        }
    }
    Ok(numbers)
}

/// Whether a spreadsheet has cut a coordinate down to something like 4.48438E+09.
fn lost_digits(word: &str) -> bool {
    word.split_once(['e', 'E']).is_some_and(|(digits, power)| {
        let decimals = digits
            .split_once(['.', ','])
            .map_or(0, |(_, after)| after.len());
        (power.parse::<usize>()).is_ok_and(|power| decimals >= 2 && power > decimals.max(5))
    })
}

fn case(numbers: &[Number]) -> Result<Case, TpcapError> {
    let found = numbers.len();
    let count = |obstacle: Option<usize>, least: usize, most: usize| {
        let &Number { value, at } = match obstacle {
            None => numbers.get(6).ok_or(TpcapError::NoHead { found }),
            Some(number) => numbers
                .get(6 + number)
                .ok_or(TpcapError::CutInCounts { found }),
        }?;
        if value.fract() == 0.0 && (least as f64..=most as f64).contains(&value) {
            return Ok(value as usize);
        }
        Err(TpcapError::BadCount {
            at,
            obstacle,
            value,
            least,
            most,
        })
    };
    let mut sizes = Vec::new();
    for number in 1..=count(None, 0, MOST_ITEMS)? {
        sizes.push(count(Some(number), 1, MOST_POINTS)?);
    }
    let mut next = 7 + sizes.len();
    let wanted = next + 2 * sizes.iter().sum::<usize>();
    if let Some(&Number { at, .. }) = numbers.get(wanted) {
        return Err(TpcapError::Extra { at, wanted, found });
    }
    let point = |index: usize| DVec2::new(numbers[index].value, numbers[index + 1].value);
    let mut obstacles = Vec::new();
    for size in sizes {
        if next + 2 * size > found {
            let obstacle = obstacles.len() + 1;
            return Err(TpcapError::CutOff {
                obstacle,
                wanted,
                found,
            });
        }
        obstacles.push((0..size).map(|vertex| point(next + 2 * vertex)).collect());
        next += 2 * size;
    }
    let [start, goal] = [0, 3].map(|index| Pose::at(point(index), numbers[index + 2].value));
    Ok(Case {
        start,
        goal,
        obstacles,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "-1.5,2,0.25,10.5,-3,-4,2,3,2,20,0,21.5,0,21,1,5,8,6.25,8";

    #[test]
    fn reads_poses_and_polygons() {
        let case = read(CLEAN).unwrap();
        assert_eq!(case.start, Pose::new(-1.5, 2.0, 0.25));
        assert_eq!(case.goal, Pose::new(10.5, -3.0, -4.0));
        assert_eq!(case.obstacles[0].len(), 3);
        assert_eq!(
            case.obstacles[1],
            [DVec2::new(5.0, 8.0), DVec2::new(6.25, 8.0)]
        );
    }

    #[test]
    fn saved_again_by_a_spreadsheet_it_reads_the_same() {
        let decimal_commas = |separator: &str| {
            CLEAN
                .replace(',', "_")
                .replace('.', ",")
                .replace('_', separator)
        };
        for text in [
            format!("\u{feff}{CLEAN}\r\n\r\n"),
            format!("{CLEAN},,,\n,,,\n"),
            format!("```\n{CLEAN}\n```\n# from the 2022 set"),
            format!("Case 7\n\nx0,y0,yaw0\n{CLEAN}"),
            format!("sep=;\r\n{};", CLEAN.replace(',', ";")),
            format!("\"{}\"", CLEAN.replace(',', "\",\"")),
            format!("\"{}\"", decimal_commas("\",\"")),
            CLEAN.replace(',', "\r\n"),
            CLEAN.replace(',', ",\r"),
            CLEAN.replace(',', ", "),
            CLEAN.replace(',', "\t"),
            CLEAN.replace('-', "−"),
            decimal_commas(";"),
            decimal_commas("\n"),
            decimal_commas(" "),
        ] {
            assert_eq!(read(&text), read(CLEAN), "{text}");
        }
    }
}
