//! Tells from a file's first bytes what it is, since names mislead.
#![cfg_attr(
    not(target_arch = "wasm32"),
    allow(dead_code, reason = "web sorts the files")
)]

use crate::document::backup::MAX_BACKUP_BYTES;
use crate::document::file::MAX_FILE_BYTES;

/// DWG is compressed, to about a quarter of the same drawing as DXF.
const MAX_DWG_BYTES: usize = 16_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Dxf,
    Dwg,
    Pdf,
    Picture,
    Backup,
    /// A scene file, a TPCAP case, or nothing that is known.
    Other,
}

impl Format {
    pub const HEAD_BYTES: usize = 4096;

    pub fn of(head: &[u8]) -> Self {
        let has = |word: &[u8]| head.windows(word.len()).any(|it| it == word);
        let text = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head);
        match text.trim_ascii_start() {
            [b'{', ..] if has(b"\"tiltyardBackup\"") => Self::Backup,
            [b'{' | b'[', ..] => Self::Other,
            [b'A', b'C', b'1' | b'2', ..] => Self::Dwg,
            [b'0', ..] | [b'9', b'9', b'9', ..] if has(b"SECTION") => Self::Dxf,
            [0x89, b'P', b'N', b'G', ..]
            | [0xff, 0xd8, 0xff, ..]
            | [b'G', b'I', b'F', b'8', ..] => Self::Picture,
            [b'B', b'M', _, _, _, _, 0, 0, ..]
            | [b'I', b'I', b'*', 0, ..]
            | [b'M', b'M', 0, b'*', ..] => Self::Picture,
            _ if head.starts_with(b"AutoCAD Binary DXF") => Self::Dxf,
            // WebP, and the container of HEIC and AVIF.
            _ if head.get(8..12) == Some(b"WEBP") || head.get(4..8) == Some(b"ftyp") => {
                Self::Picture
            }
            _ if has(b"%PDF-") => Self::Pdf,
            _ => Self::Other,
        }
    }

    pub fn most_bytes(self) -> usize {
        match self {
            Self::Dwg => MAX_DWG_BYTES,
            Self::Backup => MAX_BACKUP_BYTES,
            _ => MAX_FILE_BYTES,
        }
    }
}
