//! A scene file inside an address: zlib, whose checksum shows a cut or altered link, then base64url.

use super::file::{self, MAX_FILE_BYTES};
use super::setup::Setup;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// Chromium opens no address over 2 MiB.
const MAX_LINK_CHARS: usize = 2_000_000;

pub(crate) fn pack(setup: &Setup) -> Result<String, String> {
    pack_text(&file::write_compact(setup))
}

pub(super) fn pack_text(text: &str) -> Result<String, String> {
    if text.len() > MAX_FILE_BYTES {
        return Err(file::too_large());
    }
    let packed = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(
        text.as_bytes(),
        6,
    ));
    if packed.len() > MAX_LINK_CHARS {
        Err(tr!("error.long-link"))
    } else {
        Ok(packed)
    }
}

pub(crate) fn unpack(packed: &str) -> Result<Setup, String> {
    if packed.len() > MAX_LINK_CHARS {
        return Err(tr!("error.long-link"));
    }
    // Mail wraps long lines, and a sentence leaves its full stop or bracket on a link.
    let packed: String = packed.split_whitespace().collect();
    let packed = packed.trim_end_matches(['.', ',', ')', '>', '=']);
    let bytes = URL_SAFE_NO_PAD
        .decode(packed)
        .map_err(|_| tr!("error.cut-link"))?;
    let text = decompress_to_vec_zlib_with_limit(&bytes, MAX_FILE_BYTES).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => file::too_large(),
            _ => tr!("error.cut-link"),
        }
    })?;
    file::read(&String::from_utf8_lossy(&text))
}
