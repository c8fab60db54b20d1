//! Messages over the canvas, and for a screen reader.

use crate::action::Action;
use crate::ui::messages::Message;

const SHOWN_SECONDS: f64 = 4.5;
const UNDO_SECONDS: f64 = 12.0;
const MOST_SHOWN: usize = 5;

/// A state of affairs that has one notice at most, for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Topic {
    Storage,
    Deleted,
    /// The open scene's picture is missing, or could not be stored.
    Picture,
    /// What was last typed or opened is wrong. An address can have several such notices.
    Refusal,
}

#[derive(Debug)]
pub(super) struct Notice {
    pub text: String,
    /// `None` for a warning, which stays until it is dismissed.
    pub seconds_left: Option<f64>,
    /// Its button.
    pub offer: Option<(Message, Action)>,
    topic: Option<Topic>,
}

#[derive(Debug, Default)]
pub(super) struct Notices {
    pub shown: Vec<Notice>,
    pub spoken: String,
}

impl Notices {
    pub fn tell(&mut self, text: String) {
        self.add(Notice {
            text,
            seconds_left: Some(SHOWN_SECONDS),
            offer: None,
            topic: None,
        });
    }

    pub fn warn(&mut self, text: String) {
        self.add(Notice {
            text,
            seconds_left: None,
            offer: None,
            topic: None,
        });
    }

    pub fn refuse(&mut self, text: String) {
        self.add(Notice {
            text,
            seconds_left: None,
            offer: None,
            topic: Some(Topic::Refusal),
        });
    }

    /// The person tries again, so the answers to earlier tries are out of date.
    pub fn forget_answers(&mut self) {
        self.withdraw(Topic::Refusal);
        self.drop_passing();
    }

    fn drop_passing(&mut self) {
        self.shown
            .retain(|other| other.seconds_left.is_none() || other.topic.is_some());
    }

    pub fn offer(&mut self, topic: Topic, text: String, offer: (Message, Action)) {
        self.withdraw(topic);
        let seconds_left = (topic == Topic::Deleted).then_some(UNDO_SECONDS);
        self.add(Notice {
            text,
            seconds_left,
            offer: Some(offer),
            topic: Some(topic),
        });
    }

    pub fn withdraw(&mut self, topic: Topic) {
        self.shown.retain(|notice| notice.topic != Some(topic));
    }

    pub fn dismiss(&mut self, text: &str) {
        self.shown.retain(|notice| notice.text != text);
    }

    /// A passing message gives way to any new one.
    fn add(&mut self, notice: Notice) {
        self.dismiss(&notice.text);
        self.drop_passing();
        if self.shown.len() == MOST_SHOWN {
            self.shown.remove(0);
        }
        self.shown.push(notice);
    }

    /// Says whether one has run out.
    pub fn age(&mut self, seconds: f64) -> bool {
        let before = self.shown.len();
        self.shown.retain_mut(|notice| {
            notice.seconds_left = notice.seconds_left.map(|left| left - seconds);
            notice.seconds_left.is_none_or(|left| left > 0.0)
        });
        self.shown.len() != before
    }
}
