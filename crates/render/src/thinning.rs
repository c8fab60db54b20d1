//! Leaves out marks that would only pile up on the screen.

use glam::DVec2;

/// More marks than this take too long to draw, and cannot be told apart.
const MOST_MARKS: usize = 200;

/// While there are too many, keeps the first in each cell of an ever coarser grid.
pub fn thin_out<T>(marks: &mut Vec<(T, DVec2)>, mut cell: f64) {
    while marks.len() > MOST_MARKS {
        let mut taken: Vec<DVec2> = Vec::new();
        marks.retain(|(_, place)| {
            let cell = (*place / cell).floor();
            let is_free = !taken.contains(&cell);
            taken.extend(is_free.then_some(cell));
            is_free
        });
        cell *= 1.5;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::dvec2;

    #[test]
    fn a_few_all_stay_and_of_many_some_stay_everywhere() {
        let place = |it: i32| (it, dvec2(f64::from(it % 50), f64::from(it / 50)));
        let mut few: Vec<_> = (0..150).map(place).collect();
        thin_out(&mut few, 3.0);
        assert_eq!(few.len(), 150);
        let mut many: Vec<_> = (0..2500).map(place).collect();
        thin_out(&mut many, 3.0);
        assert!(many.len() <= MOST_MARKS);
        let is_near_one = |(_, at): (_, DVec2)| many.iter().any(|it| it.1.distance(at) < 7.0);
        assert!((0..2500).map(place).all(is_near_one));
    }
}
