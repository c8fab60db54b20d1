//! A scene file inside an address: zlib, whose checksum shows a cut or altered link, then base64url.

use super::file::{MAX_FILE_BYTES, too_large};
use crate::ui::Error;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// Firefox opens no address over 1 MiB.
pub(crate) const MAX_LINK_CHARS: usize = 1_000_000;

pub(crate) fn pack(text: &str) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 6))
}

/// Refuses what a browser would not open.
pub(crate) fn pack_to_send(text: &str) -> Result<String, Error> {
    Some(pack(text))
        .filter(|it| it.len() <= MAX_LINK_CHARS)
        .ok_or_else(|| error!("error.long-link"))
}

pub(crate) fn unpack(packed: &str) -> Result<String, Error> {
    // Mail wraps long lines, and a sentence leaves its full stop or bracket on a link.
    let packed: String = packed.split_whitespace().collect();
    let packed = packed.trim_end_matches(['.', ',', ')', '>', '=']);
    let bytes = URL_SAFE_NO_PAD
        .decode(packed)
        .map_err(|_| error!("error.cut-link"))?;
    let text = decompress_to_vec_zlib_with_limit(&bytes, MAX_FILE_BYTES).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => too_large(MAX_FILE_BYTES),
            _ => error!("error.cut-link"),
        }
    })?;
    String::from_utf8(text).map_err(|_| error!("error.cut-link"))
}
