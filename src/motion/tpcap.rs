//! Reads a case of the TPCAP parking competition.
//!
//! A case is a run of numbers: the start's x, y and yaw, the goal's, the number of obstacles, each
//! one's number of vertices, then each one's x, y pairs.

use super::car::Vehicle;
use super::geometry::Bounds;
use super::lot::{Area, Facing, Lot, Obstacle, ObstacleKind, Rect, Surface, Target};
use super::math::wrap_angle;
use super::pose::Pose;
use crate::frame::text::parse_number;
use glam::DVec2;

const MOST_BYTES: usize = 4_000_000;
/// The target is painted this much longer and wider than the car.
const BAY_SPARE: DVec2 = DVec2::new(0.4, 0.6);
/// Asphalt is laid this far round the start and the goal.
const APRON: f64 = 12.0;

/// The competition's car.
pub(crate) const VEHICLE: Vehicle = Vehicle {
    length: 4.689,
    width: 1.942,
    wheelbase: 2.8,
    rear_overhang: 0.929,
    lock: 0.75,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub start: Pose,
    pub goal: Pose,
    pub obstacles: Vec<Vec<DVec2>>,
}

/// Takes the file as published or as a spreadsheet saves it again.
pub(crate) fn read(text: &str) -> Result<Case, String> {
    if text.len() > MOST_BYTES {
        return Err(tr!("tpcap.tooBig", most = MOST_BYTES / 1_000_000));
    }
    let text = text.trim_start_matches('\u{feff}');
    // A comma is either a separator or a decimal mark. The counts in the file tell which, since
    // only one reading gives as many numbers as they call for.
    let likely_decimal =
        text.contains([';', '\t']) || !text.contains('.') && text.trim().contains('\n');
    let reading = |decimal_comma| {
        case(&numbers(text, decimal_comma)?).map_err(|cause| match empty_cell(text) {
            Some((line, field)) => {
                tr!("tpcap.emptyCell", cause = cause, line = line, field = field)
            }
            None => cause,
        })
    };
    reading(likely_decimal).or_else(|cause| reading(!likely_decimal).or(Err(cause)))
}

/// The line and place of the first empty cell with a value after it: the likely cause of a wrong count.
fn empty_cell(text: &str) -> Option<(usize, usize)> {
    (1..).zip(text.lines()).find_map(|(line, row)| {
        let mut cells = row.split([',', ';', '\t']).map(str::trim);
        let index = cells.position(str::is_empty)?;
        cells
            .any(|cell| !cell.is_empty())
            .then_some((line, index + 1))
    })
}

struct Number {
    value: f64,
    line: usize,
    /// Its place in the line, from 1.
    field: usize,
}

fn numbers(text: &str, decimal_comma: bool) -> Result<Vec<Number>, String> {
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
            let refuse = |key| {
                let text: String = word.chars().take(24).collect();
                Err(tr!(
                    key,
                    line = line,
                    field = field,
                    text = text,
                    most = Lot::FARTHEST
                ))
            };
            match parse_number(word) {
                Some(value) if value.abs() > Lot::FARTHEST => return refuse("tpcap.tooFar"),
                Some(_) if lost_digits(word) => return refuse("tpcap.rounded"),
                Some(value) => numbers.push(Number { value, line, field }),
                None => return refuse("tpcap.notNumber"),
            }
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

fn case(numbers: &[Number]) -> Result<Case, String> {
    let found = numbers.len();
    let count = |index: usize, key: &str, least: usize, most: usize| {
        let &Number { value, line, field } = numbers.get(index).ok_or_else(|| {
            let key = if index == 6 {
                "tpcap.noHead"
            } else {
                "tpcap.cutInCounts"
            };
            tr!(key, found = found)
        })?;
        if value.fract() == 0.0 && (least as f64..=most as f64).contains(&value) {
            return Ok(value as usize);
        }
        let what = tr!(key, number = index - 6);
        Err(tr!(
            "tpcap.badCount",
            line = line,
            field = field,
            what = what,
            value = value,
            least = least,
            most = most
        ))
    };
    let mut sizes = Vec::new();
    for index in 0..count(6, "tpcap.obstacles", 0, Lot::MOST_ITEMS)? {
        sizes.push(count(7 + index, "tpcap.vertices", 1, Lot::MOST_POINTS)?);
    }
    let mut next = 7 + sizes.len();
    let wanted = next + 2 * sizes.iter().sum::<usize>();
    if let Some(&Number { line, field, .. }) = numbers.get(wanted) {
        return Err(tr!(
            "tpcap.extra",
            line = line,
            field = field,
            wanted = wanted,
            found = found
        ));
    }
    let point = |index: usize| DVec2::new(numbers[index].value, numbers[index + 1].value);
    let mut obstacles = Vec::new();
    for size in sizes {
        if next + 2 * size > found {
            let number = obstacles.len() + 1;
            return Err(tr!(
                "tpcap.cutOff",
                number = number,
                wanted = wanted,
                found = found
            ));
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

impl Case {
    /// A lot to drive in, in the file's own frame.
    pub fn lot(self) -> Result<Lot, String> {
        let [start, goal] =
            [self.start, self.goal].map(|pose| Pose::at(pose.position(), wrap_angle(pose.yaw)));
        let mut bay = Rect::of_body(&VEHICLE, goal);
        bay.length += BAY_SPARE.x;
        bay.width += BAY_SPARE.y;
        let ends = Bounds::around(&[start.position(), goal.position()]).padded(APRON);
        let ground =
            (self.obstacles.iter()).fold(ends, |all, points| all.union(Bounds::around(points)));
        let block = |points| Obstacle {
            kind: ObstacleKind::Block,
            points,
            thickness: None,
        };
        let lot = Lot {
            start,
            target: Target {
                bay,
                facing: Facing::Along,
                goal: Some(goal),
            },
            vehicle: Some(VEHICLE),
            areas: vec![Area {
                surface: Surface::Asphalt,
                points: ground.corners().to_vec(),
            }],
            obstacles: self.obstacles.into_iter().map(block).collect(),
            ..Lot::default()
        };
        lot.check().map(|()| lot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::motion::random::Random;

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

    #[test]
    fn a_fault_is_named_with_its_place() {
        for (text, words) in [
            (String::new(), "has 0"),
            (
                CLEAN.replace("21.5", "2l.5"),
                "Line 1, value 12: “2l.5” is not a number",
            ),
            (CLEAN.replace("21.5", "NaN"), "“NaN” is not a number"),
            (CLEAN.replace("21.5", "1e300"), "beyond"),
            (
                CLEAN.replace("-1.5", "#N/A"),
                "value 1: “#N/A” is not a number",
            ),
            (CLEAN.replace("21.5", ""), "Line 1, value 12 is empty"),
            (CLEAN.replace("21.5", "4.48438E+09"), "rounded"),
            (
                CLEAN.replace("-4,2,", "-4,2.5,"),
                "value 7: the number of obstacles",
            ),
            (CLEAN.replace("-4,2,3", "-4,2,-3"), "vertices of obstacle 1"),
            (CLEAN.replace("-4,2,", "-4,4000000000,"), "0 to 5000"),
            (CLEAN.replace(",6.25,8", ""), "inside obstacle 2"),
            (format!("{CLEAN}\n7"), "Line 2, value 1"),
            ("1,".repeat(MOST_BYTES), "4 MB"),
        ] {
            let message = read(&text).unwrap_err();
            assert!(message.contains(words), "{message}");
        }
    }

    #[test]
    fn the_lot_keeps_the_frame_of_the_file() {
        let lot = read("4484378811.25,-354286007.5,0,4484378813.5,-354286000.25,-4,0")
            .unwrap()
            .lot()
            .unwrap();
        assert_eq!(lot.start.x, 4_484_378_811.25);
        assert_eq!(lot.goals(&VEHICLE)[0].y, -354_286_000.25);
    }

    #[test]
    fn damaged_text_gives_a_lot_or_a_message() {
        let mut random = Random::new(1, 0);
        let scraps = [
            ",", ";", "\n", "\"", "-", "e", "9", "0", ".", "é", "1e9", "inf", " ",
        ];
        let loaded = (0..5000).filter(|_| {
            let mut letters: Vec<String> = CLEAN.chars().map(String::from).collect();
            for _ in 0..=random.index(3) {
                let place = random.index(letters.len());
                letters[place] = scraps[random.index(scraps.len())].into();
            }
            read(&letters.concat()).and_then(Case::lot).is_ok()
        });
        assert!((50..4000).contains(&loaded.count()));
    }
}
