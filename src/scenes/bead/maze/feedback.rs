//! Turns what happens in a maze into sounds, vibration, words and sparks.

use crate::scenes::bead::simulation::controls::say_shot;
use crate::scenes::driving::sounds::{HAPPY_TUNE, SAD_TUNE, play_tune};
use crate::scenes::{Event, Sound, Wave};
use glam::DVec2;
use tiltyard_sim::beads::Impact;
use tiltyard_sim::beads::maze::{Fate, Game, Happened, Maze};

/// A slower impact, as a share of the ball's natural speed, is neither heard nor felt.
const AUDIBLE: f64 = 0.2;
/// The fewest ticks between two knocks, so that a bead in a corner does not buzz.
const SPACING: u32 = 4;
/// In hertz. Each gem rings a step higher than the last.
const GEM_NOTES: [f64; 5] = [1046.5, 1174.7, 1318.5, 1568.0, 1760.0];

#[derive(Clone, Copy)]
pub(super) enum Spark {
    /// With its strength, from 0 to 1.
    Knock(DVec2, f64),
    /// By the index of the bumper or the gem.
    Kick(usize),
    Gem(usize),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Feedback {
    /// The latest, with their ticks.
    pub sparks: [Option<(Spark, u32)>; 6],
    last_knock: u32,
}

fn note(wave: Wave, pitch: [f64; 2], gain: f64, [delay, seconds]: [f64; 2]) -> Event {
    Event::Sound(Sound {
        wave,
        pitch,
        gain,
        seconds,
        delay,
    })
}

pub(super) fn shot(velocity: DVec2, game: &Game, events: &mut Vec<Event>) {
    let gain = 0.25 + 0.4 * velocity.length() / game.hardest_shot();
    events.extend([
        note(Wave::Triangle, [900.0, 420.0], gain, [0.0, 0.05]),
        Event::Vibrate(10),
        say_shot(msg!("bead.say.shot"), velocity),
    ]);
}

impl Feedback {
    pub fn report(
        &mut self,
        happened: &Happened,
        game: &Game,
        maze: &Maze,
        events: &mut Vec<Event>,
    ) {
        let unit = game.ball.natural_speed();
        if let Some((index, impact)) = happened.kick
            && self.knock(Spark::Kick(index), impact, game, events)
        {
            let boing = note(Wave::Sine, [260.0, 780.0], 0.5, [0.0, 0.14]);
            events.extend([boing, Event::Vibrate(25)]);
        }
        if let Some(impact) = happened.impact.filter(|it| it.speed > AUDIBLE * unit) {
            let strength = impact.speed / (impact.speed + 1.5 * unit);
            if self.knock(
                Spark::Knock(impact.position, strength),
                impact,
                game,
                events,
            ) {
                let pitch = 300.0 + 220.0 * strength;
                events.extend([
                    note(Wave::Triangle, [pitch, 0.55 * pitch], strength, [0.0, 0.06]),
                    Event::Vibrate(6 + (24.0 * strength) as u32),
                ]);
            }
        }
        if let Some(index) = happened.gem {
            self.add(Spark::Gem(index), game);
            let (count, total) = (game.gem_count(), maze.gems.len());
            let pitch = GEM_NOTES[(count - 1) % GEM_NOTES.len()];
            events.extend([
                note(Wave::Sine, [pitch; 2], 0.3, [0.0, 0.12]),
                note(Wave::Sine, [1.5 * pitch; 2], 0.25, [0.07, 0.25]),
                Event::Say(tr!("maze.gems", count = count, total = total)),
            ]);
        }
        if let Some(fate) = happened.fate {
            end(fate, events);
        }
    }

    /// Says whether it is far enough from the last to be reported.
    fn knock(
        &mut self,
        spark: Spark,
        impact: Impact,
        game: &Game,
        events: &mut Vec<Event>,
    ) -> bool {
        let is_due = game.tick >= self.last_knock + SPACING;
        if is_due {
            let Impact {
                position, speed, ..
            } = impact;
            events.push(Event::Impact { position, speed });
            self.last_knock = game.tick;
            self.add(spark, game);
        }
        is_due
    }

    fn add(&mut self, spark: Spark, game: &Game) {
        self.sparks.rotate_right(1);
        self.sparks[0] = Some((spark, game.tick));
    }
}

fn end(fate: Fate, events: &mut Vec<Event>) {
    match fate {
        Fate::Won => play_tune(events, &HAPPY_TUNE),
        Fate::OutOfShots => play_tune(events, &SAD_TUNE),
        Fate::Fell(_) => events.extend([
            note(Wave::Sine, [520.0, 130.0], 0.4, [0.0, 0.3]),
            note(Wave::Triangle, [140.0, 60.0], 0.7, [0.3, 0.18]),
        ]),
    }
    events.push(Event::Vibrate(if fate == Fate::Won { 40 } else { 90 }));
    events.push(Event::Say(words(fate)));
    match fate {
        Fate::Won => {}
        Fate::Fell(_) => events.push(Event::Failed { reason: "hole" }),
        Fate::OutOfShots => events.push(Event::Failed { reason: "shots" }),
    }
}

pub(super) fn words(fate: Fate) -> String {
    match fate {
        Fate::Won => tr!("maze.won"),
        Fate::Fell(_) => tr!("maze.fell"),
        Fate::OutOfShots => tr!("maze.outOfShots"),
    }
}
