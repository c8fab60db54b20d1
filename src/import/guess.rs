//! First choices for a drawing's layers and unit, which the person then checks.

use super::Use;
use crate::ui::messages::Message;
use crate::ui::units::Units;

/// Words that start with these mark a layer of lettering or shading.
const NOTES: &str =
    "anno defpoints dim grid hatch iden label legend note patt text title txt 치수 문자 해치 도곽";
const OPENINGS: &str = "door gate 대문 출입";
const KERBS: &str = "kerb curb 연석 경계석";
const WALLS: &str = "wall fence hedge build bldg house garage column cols pillar bollard barrier 벽 담장 울타리 펜스 건물 주택 차고 기둥";
/// Metres across.
const USUAL_SITE: f64 = 45.0;

/// The metres in each, with its value in the page and its name.
pub(super) const UNITS: [(f64, &str, Message); 6] = [
    (0.001, "mm", msg!("import.unit.mm")),
    (0.01, "cm", msg!("import.unit.cm")),
    (1.0, "m", msg!("import.unit.m")),
    (0.0254, "in", msg!("import.unit.in")),
    (0.3048, "ft", msg!("import.unit.ft")),
    (1200.0 / 3937.0, "survey", msg!("import.unit.survey")),
];

/// Without the name of the file that it was bound in from, as in `house$0$A-WALL`.
pub(super) fn own_name(layer: &str) -> &str {
    layer
        .rsplit(['$', '|'])
        .find(|it| !it.is_empty())
        .unwrap_or(layer)
}

pub(super) fn layer_use(name: &str) -> Use {
    let name = own_name(name).to_lowercase();
    let starts =
        |stem| (name.split(|it: char| !it.is_alphabetic())).any(|word| word.starts_with(stem));
    let mentions = |stems: &str| stems.split(' ').any(|stem| name.contains(stem));
    if NOTES.split(' ').any(starts) {
        Use::Hidden
    } else if OPENINGS.split(' ').any(starts) {
        Use::Drawn
    } else if mentions(KERBS) {
        Use::Kerb
    } else if mentions(WALLS) {
        Use::Wall
    } else {
        Use::Drawn
    }
}

/// The unit that makes a site `span` units across most usual, leaning to the person's own system.
pub(super) fn unit(span: f64, units: Units) -> f64 {
    let oddness = |&(unit, name, _): &(f64, &str, Message)| {
        let ratio = span * unit / USUAL_SITE;
        let is_own = name.ends_with('m') == (units == Units::Metres);
        ratio.max(1.0 / ratio) * if is_own { 1.0 } else { 2.0 }
    };
    // Survey feet differ from feet by too little to tell.
    let likeliest = (UNITS[..5].iter()).min_by(|a, b| oddness(a).total_cmp(&oddness(b)));
    likeliest.map_or(1.0, |it| it.0)
}

/// Whether a site could be so many metres across.
pub(super) fn is_credible(metres: f64) -> bool {
    (3.0..20_000.0).contains(&metres)
}
