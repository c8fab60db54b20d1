//! The list of vehicles, and the sizes of the chosen one.

use super::{Action, Chosen, Garage, LONGEST_NAME, Place, Size};
use crate::ui::errors::Worded;
use crate::ui::markup::{Node, button, div, el, field, switch, text_input};
use crate::ui::text::listed;
use crate::ui::units::Units;
use tiltyard_vehicle::library::{Model, Source};

impl Worded for Model {
    fn worded(&self) -> String {
        match self {
            Self::Car(class) => class.worded(),
            Self::Pickup => tr!("vehicle.pickup"),
            Self::Van => tr!("vehicle.van"),
            Self::RefuseTruck => tr!("vehicle.refuseTruck"),
            Self::EuropeanSemi => tr!("vehicle.europeanSemi"),
            Self::BoxTrailer => tr!("vehicle.boxTrailer"),
            Self::Caravan => tr!("vehicle.caravan"),
            Self::B85 => tr!("vehicle.b85"),
            Self::B99 => tr!("vehicle.b99"),
            Self::PassengerCar => tr!("vehicle.passengerCar"),
            Self::CarAndCamper => tr!("vehicle.carAndCamper"),
            Self::SingleUnitTruck => tr!("vehicle.singleUnitTruck"),
            Self::CityBus => tr!("vehicle.cityBus"),
            Self::Wb40 => tr!("vehicle.wb40"),
            Self::Wb62 => tr!("vehicle.wb62"),
        }
    }
}

/// Where a vehicle's figures come from, and which of them are estimates.
pub(crate) fn source_words(chosen: &Chosen, units: Units) -> String {
    let Some(model) = chosen.model() else {
        let estimated = chosen.sizes.fields(units).filter(|it| it.1.is_estimated());
        let sizes: Vec<_> = estimated
            .map(|(_, field)| (tr!(field.label), units.length(field.metres)))
            .collect();
        return match sizes.is_empty() {
            true => String::new(),
            false => tr!("garage.estimated", sizes = listed(&sizes)),
        };
    };
    match model.source() {
        Source::RealCar => tr!("garage.source.realCar"),
        Source::Typical => tr!("garage.source.typical"),
        Source::Council => tr!("garage.source.council"),
        Source::EuLimits => tr!("garage.source.euLimits"),
        Source::AsNzs => tr!("garage.source.asNzs"),
        Source::Aashto if chosen.sizes.tows() => tr!("garage.source.aashtoTowing"),
        Source::Aashto => tr!("garage.source.aashto"),
    }
}

impl Garage {
    /// Every vehicle, as a list to choose from.
    pub fn list(&self, chosen: &Chosen) -> Node {
        let option = |key: &str, name: String| el("option").attr("value", key).text(name);
        let mut own: Vec<_> = self.own.iter().collect();
        own.sort_by_key(|(_, it)| &it.name);
        let own = own
            .iter()
            .map(|(id, it)| option(id, it.name.chars().take(LONGEST_NAME).collect()));
        let models = |design: bool| {
            let belongs =
                |it: &&Model| matches!(it.source(), Source::AsNzs | Source::Aashto) == design;
            let models = Model::ALL.iter().filter(belongs);
            models.map(|it| option(it.name(), it.worded())).collect()
        };
        let groups: [(String, Vec<Node>); 3] = [
            (tr!("garage.own"), own.collect()),
            (tr!("garage.common"), models(false)),
            (tr!("garage.design"), models(true)),
        ];
        let groups = (groups.into_iter().filter(|it| !it.1.is_empty()))
            .map(|(label, options)| el("optgroup").attr("label", label).children(options));
        el("select")
            .attr("value", chosen.key())
            .children((chosen.place == Place::Outside).then(|| option("", chosen.name.clone())))
            .children(groups)
            .on_change(|key| Some(Action::Choose(key.to_owned()).into()))
    }

    /// The list, with all that can be changed of the chosen vehicle. Each part keeps its place, so
    /// a field keeps the focus when typing in it makes a copy.
    pub fn chooser(&self, chosen: &Chosen, units: Units) -> Node {
        let fields = |sizes: &'static [Size]| {
            let fields = chosen
                .sizes
                .fields(units)
                .filter(|it| sizes.contains(&it.0));
            fields.map(|(size, field)| field.markup(move |text| Action::Type(size, text)))
        };
        let is_own = matches!(chosen.place, Place::Own(_));
        let name = text_input(&chosen.name, Action::Rename).attr("maxlength", LONGEST_NAME);
        let add = match chosen.place {
            Place::Outside => tr!("garage.keep"),
            _ => tr!("garage.copy"),
        };
        div("garage").children([
            div("sizes")
                .child(field(tr!("garage.vehicle"), self.list(chosen)).class("wide"))
                .children(fields(&Size::VEHICLE)),
            el("p").class("muted").text(source_words(chosen, units)),
            switch(tr!("garage.tow"), chosen.sizes.tows(), Action::Tow),
            div("sizes").children(fields(&Size::TRAILER)),
            div("sizes").children(is_own.then(|| field(tr!("garage.name"), name).class("wide"))),
            div("row")
                .child(button(add, Action::Add))
                .children(is_own.then(|| button(tr!("garage.delete"), Action::Delete))),
        ])
    }
}

impl Chosen {
    /// For the first size that is refused: the same figure in other units, where that is in range.
    pub fn readings(&self, units: Units) -> Vec<(String, Action)> {
        let refused = self.sizes.fields(units).find(|it| it.1.fault().is_some());
        let Some((size, field)) = refused else {
            return Vec::new();
        };
        let offer = |text: String| (text.clone(), Action::Type(size, text));
        field.readings().into_iter().map(offer).collect()
    }
}
