//! The card at the end of a level.

use super::{icons, share};
use crate::action::{Action, Open, Play, Screen, Share, Show};
use crate::app::App;
use crate::app::levels::{Attempt, RACE_FIELD};
use crate::document::level::Level;
use crate::scenes::{Outcome, Win};
use crate::ui::markup::{Node, button, div, el, icon};
use crate::ui::text::fixed;
use tiltyard_geometry::DT;

pub fn stars(won: u8) -> Node {
    let star = |index| icon(icons::STAR).class(if index < won { "icon won" } else { "icon" });
    let label = tr!("level.stars", stars = won, most = Win::MOST_STARS);
    el("span")
        .class("stars")
        .attr("role", "img")
        .attr("aria-label", label)
        .children((0..Win::MOST_STARS).map(star))
}

fn seconds(ticks: u32) -> String {
    tr!("level.seconds", seconds = fixed(f64::from(ticks) * DT, 2))
}

pub fn time(win: Win) -> String {
    seconds(win.ticks)
}

/// What to do after a level has ended, the likeliest first. Enter does that one.
pub fn choices(app: &App) -> Vec<(String, Action)> {
    let level = Level::built_in(app.session.document());
    let list = |scene| {
        (
            tr!("level.list"),
            Show::Screen(Screen::Levels(scene)).into(),
        )
    };
    let again = (tr!("driving.retry"), Play::Reset.into());
    match (app.outcome(), level) {
        (None | Some(Outcome::Playing), _) => Vec::new(),
        _ if app.is_embedded || app.session.is_watching() => vec![again],
        (Some(Outcome::Lost), Some(Level::Numbered(scene, _))) => vec![again, list(scene)],
        (Some(Outcome::Won(_)), Some(level)) => {
            let next = (level.next()).map(|next| (tr!("level.next"), Open::Level(next).into()));
            vec![next.unwrap_or_else(|| list(level.scene())), again]
        }
        _ => vec![again],
    }
}

pub fn card(app: &App) -> Option<Node> {
    let win = match app.outcome()? {
        Outcome::Playing => return None,
        Outcome::Lost => None,
        Outcome::Won(win) => Some(win),
    };
    let (attempt, verdict) = (
        app.session.attempt.as_ref(),
        app.presentation.verdict(&app.look()),
    );
    let title = win.map_or_else(|| tr!("level.lost"), |it| tr!("level.won", time = time(it)));
    let standing = win
        .zip(attempt)
        .and_then(|(win, attempt)| standing(app, attempt, win));
    let words = div("result-title")
        .child(el("h2").text(title))
        .children(standing.map(|it| el("p").class("best").text(it)));
    let heading = div("result-heading").children(win.map(|it| stars(it.stars)));

    let mut buttons: Vec<_> = (choices(app).into_iter())
        .map(|(label, action)| button(label, action))
        .collect();
    buttons[0] = buttons[0].clone().class("primary");
    let has_run = |it: &Attempt| app.storage.best_run(it.level).is_some();
    if win.is_some() && attempt.is_some_and(has_run) {
        buttons.push(button(tr!("level.race"), Share::BestRun));
    }
    let link = attempt.and_then(|it| it.link.as_ref());
    let goal = |(text, is_met): (String, bool)| {
        let (class, state) = match is_met {
            true => ("icon won", tr!("learn.met")),
            false => ("icon", tr!("learn.open")),
        };
        let star = el("span")
            .class("stars")
            .attr("role", "img")
            .attr("aria-label", state);
        el("li").children([
            star.child(icon(icons::STAR).class(class)),
            el("span").text(text),
        ])
    };
    let goals = win.map(|_| {
        el("ul")
            .class("goals")
            .children(verdict.goals.into_iter().map(goal))
    });
    Some(
        div(if win.is_some() {
            "result level passed"
        } else {
            "result level"
        })
        .children([
            heading.child(words),
            div("result-buttons").children(buttons),
        ])
        .children(link.map(|it| share::link_field(tr!("level.race-link"), it, RACE_FIELD)))
        .children(goals)
        .children(verdict.remark.map(|it| el("p").class("tip").text(it))),
    )
}

/// In a race, until the first move.
pub fn run_to_beat(app: &App) -> Option<String> {
    let attempt = app.session.attempt.as_ref().filter(|it| it.is_race)?;
    let rival = attempt.ghost.as_ref()?.win()?;
    (app.session.run().simulation().level_ticks() == 0)
        .then(|| tr!("level.behind", stars = rival.stars, time = time(rival)))
}

/// How a win compares with the rival's, or with the person's own best.
fn standing(app: &App, attempt: &Attempt, win: Win) -> Option<String> {
    let rival = attempt.ghost.as_ref().filter(|_| attempt.is_race);
    Some(match (rival.and_then(|it| it.win()), attempt.earlier) {
        _ if app.session.run().is_recording() => return None,
        _ if !app.session.run().is_ranked() => tr!("driving.rewound"),
        _ if !app.is_fair() => tr!("level.other-rules"),
        (Some(rival), _) if win.beats(rival) => {
            tr!("level.beat", stars = rival.stars, time = time(rival))
        }
        (Some(rival), _) => tr!("level.behind", stars = rival.stars, time = time(rival)),
        (None, Some(best)) if win.beats(best) => {
            tr!("level.new-best", stars = best.stars, time = time(best))
        }
        (None, Some(best)) => tr!("level.best", stars = best.stars, time = time(best)),
        (None, None) => return None,
    })
}
