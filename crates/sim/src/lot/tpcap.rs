//! Makes a lot of a TPCAP case.

use super::{Area, Facing, Lot, LotError, Obstacle, ObstacleKind, Rect, Surface, Target};
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::wrap_angle;
use tiltyard_planner::tpcap::{Case, VEHICLE};

/// The target is painted this much longer and wider than the car.
const BAY_SPARE: DVec2 = DVec2::new(0.4, 0.6);
/// Asphalt is laid this far round the start and the goal.
const APRON: f64 = 12.0;

impl Lot {
    /// A lot to drive in, in the file's own frame.
    pub fn from_tpcap(case: Case) -> Result<Self, LotError> {
        let [start, goal] =
            [case.start, case.goal].map(|pose| Pose::at(pose.position(), wrap_angle(pose.yaw)));
        let mut bay = Rect::of_body(&VEHICLE, goal);
        bay.length += BAY_SPARE.x;
        bay.width += BAY_SPARE.y;
        let ends = Bounds::around(&[start.position(), goal.position()]).padded(APRON);
        let ground =
            (case.obstacles.iter()).fold(ends, |all, points| all.union(Bounds::around(points)));
        let block = |points| Obstacle {
            kind: ObstacleKind::Block,
            points,
            thickness: None,
            height: None,
        };
        let lot = Lot {
            start: start.into(),
            target: Target {
                bay,
                facing: Facing::Along,
                goal: Some(goal.into()),
            },
            vehicle: Some(VEHICLE),
            areas: vec![Area {
                surface: Surface::Asphalt,
                points: ground.corners().to_vec(),
            }],
            obstacles: case.obstacles.into_iter().map(block).collect(),
            ..Lot::default()
        };
        lot.check().map(|()| lot)
    }

    /// The competition's car with an exact goal, whose figures are for the shortest way.
    pub(super) fn is_tpcap_case(&self) -> bool {
        self.vehicle == Some(VEHICLE) && self.target.goal.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tiltyard_geometry::random::Random;
    use tiltyard_planner::tpcap::read;

    const CLEAN: &str = "-1.5,2,0.25,10.5,-3,-4,2,3,2,20,0,21.5,0,21,1,5,8,6.25,8";

    #[test]
    fn the_lot_keeps_the_frame_of_the_file() {
        let lot = Lot::from_tpcap(
            read("4484378811.25,-354286007.5,0,4484378813.5,-354286000.25,-4,0").unwrap(),
        )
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
            read(&letters.concat()).is_ok_and(|case| Lot::from_tpcap(case).is_ok())
        });
        assert!((50..4000).contains(&loaded.count()));
    }
}
