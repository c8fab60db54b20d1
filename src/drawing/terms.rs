//! The sheet's fixed words. Placeholders are left for the sheet to fill in.

use tiltyard_sheet::Term;

pub(super) fn worded() -> Vec<String> {
    let word = |term| match term {
        Term::Title => tr!("sheet.title"),
        Term::Project => tr!("sheet.project"),
        Term::Address => tr!("sheet.address"),
        Term::Author => tr!("sheet.author"),
        Term::Date => tr!("sheet.date"),
        Term::Number => tr!("sheet.number"),
        Term::Revision => tr!("sheet.revision"),
        Term::Scale => tr!("sheet.scale"),
        Term::ScaleBar => tr!("sheet.scaleBar", bar = "{bar}", ratio = "{ratio}"),
        Term::Up => tr!("sheet.up"),
        Term::WayIn => tr!("sheet.wayIn"),
        Term::WayOut => tr!("sheet.wayOut"),
        Term::Start => tr!("sheet.start"),
        Term::Parked => tr!("sheet.parked"),
        Term::End => tr!("sheet.end"),
        Term::Width => tr!("sheet.width"),
        Term::MirrorWidth => tr!("sheet.mirrorWidth"),
        Term::TrailerWidth => tr!("sheet.trailerWidth"),
        Term::Wheelbase => tr!("vehicle.wheelbase"),
        Term::TrailerWheelbase => tr!("garage.trailerWheelbase"),
        Term::TurningCircle => tr!("sheet.turningCircle"),
        Term::Lock => tr!("sheet.lock"),
        Term::HitchAngle => tr!("sheet.hitchAngle"),
        Term::Key => tr!("sheet.key"),
        Term::Body => tr!("sheet.body"),
        Term::Reverse => tr!("sheet.reverse"),
        Term::Clearance => tr!("sheet.clearance", length = "{length}"),
        Term::Mirrors => tr!("sheet.mirrors"),
        Term::WheelsForward => tr!("sheet.wheelsForward"),
        Term::WheelsReverse => tr!("sheet.wheelsReverse"),
        Term::Stop => tr!("sheet.stop"),
        Term::Spot => tr!("sheet.spot"),
        Term::Boundary => tr!("sheet.boundary"),
        Term::Results => tr!("sheet.results"),
        Term::Distance => tr!("sheet.distance"),
        Term::GearChanges => tr!("sheet.gearChanges"),
        Term::LeastClearance => tr!("sheet.leastClearance"),
        Term::Speed => tr!("sheet.speed"),
        Term::Notes => tr!("sheet.notes"),
        Term::More => tr!("sheet.more", count = "{count}"),
    };
    Term::ALL.iter().copied().map(word).collect()
}
