//! Which level a document is, so that its results are kept together.

use super::Document;
use crate::scenes::{DAILY_PRESET, Layout, Levels, SceneId};
use tiltyard_geometry::digest::Digest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    /// Counted from 1.
    Numbered(SceneId, u32),
    /// The seed is the date, as yyyymmdd.
    Daily(SceneId, u32),
    /// One that a person drew, by a hash of its layout.
    Drawn(SceneId, u64),
}

impl Level {
    pub fn all_of(scene: SceneId) -> impl Iterator<Item = Self> {
        let count = scene.kind().levels.as_ref().map_or(0, |it| it.titles.len());
        (1..=count as u32).map(move |number| Self::Numbered(scene, number))
    }

    /// `None` for any other preset, and for a level that has been edited.
    pub fn built_in(document: &Document) -> Option<Self> {
        let scene = document.scene;
        let levels = scene.kind().levels.as_ref()?;
        match document.preset.name {
            _ if !document.is_preset() => None,
            DAILY_PRESET => Some(Self::Daily(scene, document.seed)),
            name if name == levels.preset => {
                let number = document.settings().get(levels.param);
                Some(Self::Numbered(scene, number as u32))
            }
            _ => None,
        }
    }

    pub fn drawn(layout: &Layout) -> Self {
        let mut digest = Digest::default();
        let json = serde_json::json!(layout).to_string();
        json.bytes().for_each(|byte| digest.word(byte.into()));
        Self::Drawn(layout.scene(), digest.value())
    }

    pub fn scene(self) -> SceneId {
        let (Self::Numbered(scene, _) | Self::Daily(scene, _) | Self::Drawn(scene, _)) = self;
        scene
    }

    fn series(self) -> Option<&'static Levels> {
        self.scene().kind().levels.as_ref()
    }

    /// Its name in storage.
    pub fn key(self) -> String {
        let scene = self.scene().kind().name;
        match self {
            Self::Numbered(_, number) => format!("{scene}.{number}"),
            Self::Daily(_, date) => format!("{scene}.daily.{date}"),
            Self::Drawn(_, hash) => format!("{scene}.drawn.{hash:016x}"),
        }
    }

    pub fn title(self) -> Option<String> {
        let Self::Numbered(_, number) = self else {
            return None;
        };
        Some(tr!(self.series()?.titles.get(number as usize - 1)?))
    }

    pub fn next(self) -> Option<Self> {
        Self::all_of(self.scene())
            .skip_while(|level| *level != self)
            .nth(1)
    }

    /// `None` for a drawn one.
    pub fn document(self) -> Option<Document> {
        let (scene, series) = (self.scene(), self.series()?);
        match self {
            Self::Numbered(_, number) => {
                let mut document = Document::new(scene, scene.preset(series.preset)?, 0);
                document.set(series.param, number.into());
                Some(document)
            }
            Self::Daily(_, date) => Some(Document::new(scene, scene.preset(DAILY_PRESET)?, date)),
            Self::Drawn(..) => None,
        }
    }
}
