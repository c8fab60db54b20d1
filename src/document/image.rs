//! The pixels of a plan's picture. A lot only names them, so that links and saved scenes stay small.

use super::storage::Storage;
use crate::ui::Error;
use std::collections::BTreeSet;
use std::rc::Rc;
use tiltyard_geometry::digest::Digest;
use tiltyard_sim::lot::ImageId;

pub(crate) const MAX_IMAGE_CHARS: usize = 8_000_000;

#[derive(Clone, PartialEq)]
pub(crate) struct Image {
    /// A hash of the `url`, so the same picture is kept once.
    pub id: ImageId,
    /// A `data:` address of a PNG, JPEG or WebP file, which needs no escaping in JSON or XML.
    pub url: Rc<str>,
}

impl std::fmt::Debug for Image {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.id.fmt(out)
    }
}

impl Image {
    /// Any other address is refused, since showing it could fetch something or run a script.
    pub fn read(url: &str) -> Result<Self, Error> {
        let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
        let parts = url
            .strip_prefix("data:image/")
            .and_then(|it| it.split_once(";base64,"));
        match parts {
            _ if url.len() > MAX_IMAGE_CHARS => Err(super::file::too_large(MAX_IMAGE_CHARS)),
            Some(("png" | "jpeg" | "webp", data)) if data.bytes().all(is_base64) => {
                let mut digest = Digest::default();
                url.bytes().for_each(|byte| digest.word(byte.into()));
                Ok(Self {
                    id: ImageId(digest.value()),
                    url: url.into(),
                })
            }
            _ => Err(error!("picture.error.data")),
        }
    }
}

impl Storage {
    /// Those that saved scenes name. A search of the text also finds them in files of a later format.
    pub fn image_ids(&self) -> BTreeSet<ImageId> {
        let mut ids = BTreeSet::new();
        for (_, entry) in self.entries() {
            let named = entry.file.split("\"image\":\"").skip(1);
            ids.extend(named.filter_map(|rest| ImageId::try_from(rest.get(..16)?.to_owned()).ok()));
        }
        ids
    }
}
