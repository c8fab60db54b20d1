//! Winning levels: results, progress, ghosts and races.

use super::browser::{PHONE, Profile, Window};
use crate::document::level::Level;
use crate::document::link;
use crate::document::progress::Best;
use crate::document::storage::{Section, Storage};
use crate::scenes::SceneId;
use serde_json::{Value, json};

const FIRST_RUNG: &str = "scene=parking&preset=ladder&level=1";

/// A lane in which holding Up wins, and holding Down loses.
fn lane() -> String {
    let disc = |y: f64, radius: f64| json!({"at": [0.25, y], "radius": radius});
    let maze =
        json!({"bead": disc(0.6, 0.07), "goal": disc(2.85, 0.15), "holes": [disc(0.15, 0.14)]});
    json!({"tiltyard": 2, "scene": "bead", "layout": {"box": [0.5, 3.0], "maze": maze}}).to_string()
}

fn in_lane(profile: &Profile) -> Window {
    let mut page = profile.open_sized("scene=bead", PHONE);
    page.load(&lane());
    page
}

/// Holds a key, with a rest of so many frames soon after the start, until the level ends.
fn roll(page: &mut Window, key: &str, rest: u32) -> f64 {
    page.frames(20);
    page.hold(key, 3);
    page.frames(rest);
    page.key_down(key);
    for _ in 0..600 {
        if page.state()["status"] == "playing" {
            page.frames(1);
        }
    }
    page.key(key);
    page.state()["time"].as_f64().unwrap()
}

fn ghost_height(page: &Window) -> Option<f64> {
    json!(page.app.shown_ghost()?.state(true))["beads"][0]["y"].as_f64()
}

fn height(page: &mut Window) -> Option<f64> {
    page.state()["beads"][0]["y"].as_f64()
}

fn stored_ticks(profile: &Profile) -> Vec<u64> {
    let storage = profile.storage.borrow();
    let levels = storage
        .iter()
        .filter(|it| it.0.starts_with("tiltyard.level."));
    let ticks = |text: &String| text.parse::<Value>().unwrap()["ticks"].as_u64().unwrap();
    levels.map(|it| ticks(it.1)).collect()
}

/// Drives straight on, and brakes in the bay.
fn park_straight(page: &mut Window) {
    let way_left = |state: &Value| {
        let centre = |points: &Value| {
            let corners: Vec<glam::DVec2> = serde_json::from_value(points.clone()).unwrap();
            corners.iter().sum::<glam::DVec2>() / 4.0
        };
        centre(&state["bay"]).distance(centre(&state["car"]["body"]))
    };
    page.key_down("ArrowUp");
    while way_left(&page.state()) > 0.5 {
        page.frames(1);
    }
    page.key("ArrowUp");
    page.hold("Space", 120);
}

#[test]
fn only_a_better_win_is_kept_and_a_loss_keeps_nothing() {
    let profile = Profile::default();
    let mut page = in_lane(&profile);
    roll(&mut page, "ArrowDown", 0);
    assert!(page.text("dock").contains("Not this time"));
    assert!(stored_ticks(&profile).is_empty() && !page.has("Beat my run"));

    let mut best = f64::INFINITY;
    for (rest, words) in [(40, "Won in"), (80, "Your best"), (0, "A new best")] {
        page.key("Enter");
        best = best.min(roll(&mut page, "ArrowUp", rest));
        assert!(page.text("dock").contains(words), "{}", page.text("dock"));
        assert_eq!(stored_ticks(&profile), [(best * 60.0).round() as u64]);
    }
}

#[test]
fn a_rewound_run_and_a_watched_one_are_not_kept() {
    let profile = Profile::default();
    let mut page = in_lane(&profile);
    page.hold("ArrowUp", 30);
    page.seek(10);
    page.press("Play");
    roll(&mut page, "ArrowUp", 0);
    assert_eq!(page.state()["status"], "won");
    let mut watcher = profile.open_sized(&page.link(true), PHONE);
    watcher.frames(400);
    assert_eq!(watcher.state()["status"], "won");
    assert!(stored_ticks(&profile).is_empty());
}

#[test]
fn the_ghost_sets_off_with_the_player_follows_a_rewind_and_changes_nothing() {
    let profile = Profile::default();
    let mut page = in_lane(&profile);
    page.frames(90);
    assert_eq!(ghost_height(&page), None);
    roll(&mut page, "ArrowUp", 0);
    page.reload();
    let mut alone = in_lane(&Profile::default());
    for page in [&mut page, &mut alone] {
        page.frames(200);
        page.hold("ArrowUp", 40);
    }
    assert!(height(&mut page) > Some(0.7));
    assert_eq!(ghost_height(&page), height(&mut page));
    assert_eq!(page.state()["hash"], alone.state()["hash"]);
    page.seek(220);
    assert_eq!(ghost_height(&page), height(&mut page));

    page.panel("Settings");
    page.fill("Show my best run as a ghost", "0");
    assert_eq!(ghost_height(&page), None);
}

#[test]
fn beat_my_run_sends_the_best_run_as_the_ghost_to_race() {
    let mut page = in_lane(&Profile::default());
    let time = roll(&mut page, "ArrowUp", 30);
    page.key("Enter");
    roll(&mut page, "ArrowUp", 90);
    page.press("Beat my run");
    assert_eq!(page.value("Send this link"), page.handed_over());

    let mut friend = Profile::default().open_sized(&page.handed_over(), PHONE);
    for (rest, words) in [(60, "The run to beat"), (0, "You beat their")] {
        friend.frames(60);
        assert_eq!(height(&mut friend), Some(0.6), "it is no replay");
        assert_eq!(ghost_height(&friend), Some(0.6));
        assert!(friend.text("overlay").contains("The run to beat"));
        roll(&mut friend, "ArrowUp", rest);
        let card = friend.text("dock");
        assert!(
            card.contains(words) && card.contains(&format!("★ in {time:.2} s")),
            "{card}"
        );
        friend.reload();
    }
}

#[test]
fn a_link_whose_run_does_not_win_has_no_ghost_and_says_so() {
    let mut page = in_lane(&Profile::default());
    page.hold("ArrowUp", 20);
    let address = format!("file={}&race=1", link::pack(&page.save(true)));
    let mut friend = Profile::default().open_sized(&address, PHONE);
    friend.frames(2);
    assert_eq!(ghost_height(&friend), None);
    assert!(friend.text("notices").contains("does not win"));
}

#[test]
fn a_win_offers_the_next_level_and_is_there_on_another_day_and_in_a_backup() {
    let profile = Profile::default();
    let mut page = profile.open(FIRST_RUNG);
    page.set("trail", 1.0);
    park_straight(&mut page);
    page.press("Next level");
    let params = &page.state()["params"];
    assert_eq!(
        (&params["level"], &params["trail"]),
        (&json!(2), &json!(true))
    );
    page.panel("Files");
    page.press("Back up everything");

    let restored = Profile::default();
    restored.open("").load(&page.handed_over());
    for profile in [profile, restored] {
        let mut page = profile.arrive("");
        page.press_tile("Parking ladder");
        assert_eq!(page.state()["params"]["level"], 2);
        page.visit(FIRST_RUNG);
        page.frames(2);
        assert!(page.app.shown_ghost().is_some());
    }
}

#[test]
fn challenges_are_kept_until_they_are_cleared_and_a_hand_in_adds_none() {
    let pupil = Profile::default();
    let mut page = pupil.open("scene=parking&preset=ladder&level=1");
    park_straight(&mut page);
    let met = page.app.session.tab.ticks();
    assert!(met.contains(&true));
    let ticks_later = |profile: &Profile| profile.open("scene=parking").app.session.tab.ticks();
    assert_eq!(ticks_later(&pupil), met);

    let teacher = Profile::default();
    let mut marking = teacher.open(&(page.link(true) + "&hand-in=1"));
    marking.frames(900);
    assert_eq!(marking.app.session.tab.ticks(), met);
    assert_eq!(ticks_later(&teacher), [false; 3]);

    page.panel("Learn");
    page.press("Clear my ticks");
    assert_eq!(ticks_later(&pupil), [false; 3]);
}

fn best(date: u32, run: Option<String>) -> Best {
    let (stars, ticks, date) = (2, 100, date.into());
    Best {
        stars,
        ticks,
        date,
        run,
    }
}

#[test]
fn the_daily_level_follows_the_date_and_counts_days_in_a_row() {
    let profile = Profile::default();
    let mut storage = Storage::new(Some(Box::new(profile.clone())));
    for date in [20_270_117, 20_270_119, 20_270_120] {
        storage.offer_win(&Level::Daily(SceneId::Bead, date).key(), best(0, None));
    }
    for (days, words) in [
        (0, "2 days in a row."),
        (1, "to make 3 days"),
        (2, "New each day"),
    ] {
        profile.days.set(days);
        let mut page = profile.arrive("");
        assert!(page.tile("Daily maze").words().contains(words));
        page.press_tile("Daily maze");
        assert_eq!(page.state()["seed"], 20_270_120 + days);
        page.visit("scene=parking&preset=daily");
        assert_eq!(page.state()["seed"], 20_270_120 + days);
    }
}

#[test]
fn the_oldest_ghosts_make_room_and_their_stars_stay() {
    let mut storage = Storage::new(Some(Box::new(Profile::default())));
    let level = |day| Level::Daily(SceneId::Bead, day);
    for day in 0..30 {
        storage.offer_win(&level(day).key(), best(day, Some("x".repeat(100_000))));
    }
    assert_eq!(storage.names(Section::Ghost).len(), 12);
    assert!(storage.best_run(level(17)).is_none() && storage.best_run(level(18)).is_some());
    assert!((0..30).all(|day| storage.stars(level(day)) == 2));
}

#[test]
fn a_maze_waits_while_the_menu_is_open() {
    let mut page = in_lane(&Profile::default());
    page.hold("ArrowDown", 20);
    page.press("Menu");
    let before = page.state();
    page.frames(120);
    assert_eq!(page.state(), before);
    page.press("Close");
    page.frames(5);
    assert!(height(&mut page) < before["beads"][0]["y"].as_f64());
}
