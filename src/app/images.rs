//! The pictures of plans: held here while the page lives, and kept by the browser between visits.

use super::App;
use super::notices::Topic;
use super::protocol::{Effect, ImageReport, ImageTask};
use crate::action::File;
use crate::document::image::Image;
use crate::ui::Error;
use std::collections::BTreeMap;
use tiltyard_sim::lot::ImageId;

#[derive(Default)]
pub(super) struct Images {
    known: BTreeMap<ImageId, Known>,
    /// The one that the canvas has been given, or is waiting for.
    shown: Option<ImageId>,
    /// A download that waits for pictures.
    waiting: Option<File>,
    /// Whether the browser has refused to keep one.
    pub has_unstored: bool,
}

enum Known {
    Loading,
    Missing,
    Here(Image),
}

impl App {
    pub(super) fn image(&self, id: ImageId) -> Option<&Image> {
        match self.images.known.get(&id)? {
            Known::Here(image) => Some(image),
            _ => None,
        }
    }

    /// The open document's picture, or `None` if it has none that is on this device.
    pub(super) fn own_image(&self) -> Result<Option<&Image>, Error> {
        match self.session.document().image_id() {
            Some(id) if matches!(self.images.known.get(&id), Some(Known::Loading)) => {
                Err(error!("picture.error.loading"))
            }
            id => Ok(id.and_then(|id| self.image(id))),
        }
    }

    pub(super) fn keep_image(&mut self, image: Image) {
        if !self.is_embedded {
            self.effect(Effect::Image(ImageTask::Store(image.clone())));
        }
        self.images.shown.take_if(|id| *id == image.id);
        self.images.known.insert(image.id, Known::Here(image));
    }

    /// Another tab may have stored a missing one since.
    fn fetch_image(&mut self, id: ImageId) {
        if matches!(self.images.known.get(&id), None | Some(Known::Missing)) {
            self.images.known.insert(id, Known::Loading);
            match self.is_embedded {
                true => self.hear_of_images(ImageReport::Loaded(id, None)),
                false => self.effect(Effect::Image(ImageTask::Load(id))),
            }
        }
    }

    /// Has the canvas show the picture that is being imported, or else the document's.
    pub(super) fn follow_image(&mut self) {
        let previewed = self.import.as_ref().and_then(|import| import.image());
        let wanted = (previewed.map(|it| it.id)).or(self.session.document().image_id());
        if std::mem::replace(&mut self.images.shown, wanted) == wanted {
            return;
        }
        let image = previewed.or_else(|| self.image(wanted?)).cloned();
        self.view.notices.withdraw(Topic::Picture);
        match (image, wanted) {
            (Some(image), _) => self.effect(Effect::Image(ImageTask::Show(image))),
            (None, Some(id)) => self.fetch_image(id),
            (None, None) => {}
        }
    }

    /// Says whether a download must wait for its pictures. It then follows by itself.
    pub(super) fn awaits_images(&mut self, download: &File) -> bool {
        if self.images.waiting.take().is_none() && matches!(download, File::BackUp) {
            self.save();
            for id in self.storage.image_ids() {
                self.fetch_image(id);
            }
        }
        let waits = self.is_loading_images();
        self.images.waiting = waits.then(|| download.clone());
        waits
    }

    fn is_loading_images(&self) -> bool {
        self.images
            .known
            .values()
            .any(|it| matches!(it, Known::Loading))
    }

    pub(super) fn hear_of_images(&mut self, report: ImageReport) {
        match report {
            ImageReport::Loaded(id, _) if self.image(id).is_some() => {}
            ImageReport::Loaded(id, url) => {
                let image = url.and_then(|url| Image::read(&url).ok());
                let known = image
                    .filter(|it| it.id == id)
                    .map_or(Known::Missing, Known::Here);
                match known {
                    _ if self.images.shown != Some(id) => {}
                    Known::Missing => {
                        let open = (msg!("files.open"), File::Pick.into());
                        self.view
                            .notices
                            .offer(Topic::Picture, tr!("picture.missing"), open);
                    }
                    _ => self.images.shown = None,
                }
                self.images.known.insert(id, known);
            }
            ImageReport::Unstored => {
                self.images.has_unstored = true;
                let download = File::Download { with_run: false };
                let offer = (msg!("files.download"), download.into());
                self.view
                    .notices
                    .offer(Topic::Picture, tr!("picture.unstored"), offer);
            }
            ImageReport::SomeStored => {
                let mut used = self.storage.image_ids();
                used.extend(self.images.known.keys());
                self.effect(Effect::Image(ImageTask::Sweep(used.into_iter().collect())));
            }
        }
        if let Some(download) = self
            .images
            .waiting
            .clone()
            .filter(|_| !self.is_loading_images())
        {
            self.act(download.into());
        }
        self.refresh();
    }
}
