//! Messages over the canvas, and for a screen reader.

const SHOWN_SECONDS: f64 = 4.5;
const MOST_SHOWN: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub text: String,
    /// `None` for a warning, which stays until it is dismissed.
    pub seconds_left: Option<f64>,
    /// A button's message key and action.
    pub offer: Option<(&'static str, &'static str)>,
}

#[derive(Debug, Default)]
pub(crate) struct Notices {
    pub shown: Vec<Notice>,
    pub spoken: String,
}

impl Notices {
    pub fn tell(&mut self, text: String) {
        self.add(Notice {
            text,
            seconds_left: Some(SHOWN_SECONDS),
            offer: None,
        });
    }

    pub fn warn(&mut self, text: String) {
        self.add(Notice {
            text,
            seconds_left: None,
            offer: None,
        });
    }

    pub fn add(&mut self, notice: Notice) {
        self.shown
            .retain(|other| other.text != notice.text && other.seconds_left.is_none());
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
