//! Reads the curves of a DXF or DWG file's model space. acadrust parses the file.
#![cfg(feature = "reader")]

mod blocks;
mod entities;
mod path;
mod spline;
mod text;
mod worker;

use acadrust::{
    CadDocument, DwgReadOptions, DwgReader, DxfReader, DxfReaderConfiguration, ReadOutcome,
};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use tiltyard_cad::{Drawing, ReadError};

const MOST_INFLATED_BYTES: usize = 512 << 20;
const INCH: f64 = 0.0254;
const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// `report` hears, now and then, what share of the file has been read.
pub fn read(file: Vec<u8>, report: impl FnMut(f64) + 'static) -> Result<Drawing, ReadError> {
    let outcome = if file.starts_with(b"AC") {
        read_dwg(Watched::new(file, report))?
    } else if file.starts_with(b"AutoCAD Binary DXF") {
        read_dxf(Watched::new(file, report))?
    } else {
        read_dxf(Watched::new(text::tidied(file)?, report))?
    };
    let drawing = blocks::expand(&outcome.document, outcome.stats.skipped_source_records)?;
    Ok(Drawing {
        unit: unit(&outcome.document),
        ..drawing
    })
}

fn read_dwg(file: Watched) -> Result<ReadOutcome, ReadError> {
    let options = DwgReadOptions::default().with_max_decompressed_bytes(MOST_INFLATED_BYTES);
    let mut reader = DwgReader::from_stream_with_options(file, options.without_roundtrip_data());
    // The library goes on past damage, and would give part of the drawing for the whole.
    let is_whole = |ReadOutcome { stats, .. }: &ReadOutcome| {
        stats.record_stream_read
            && stats
                .diagnostics
                .iter()
                .all(|it| it.code != "checksum-mismatch")
    };
    reader
        .read_with_stats()
        .ok()
        .filter(is_whole)
        .ok_or(ReadError::Dwg)
}

/// A bad record is skipped and counted. A section of the drawing that is lost, whole or in part, is a refusal.
fn read_dxf(file: Watched) -> Result<ReadOutcome, ReadError> {
    let lenient = DxfReaderConfiguration {
        failsafe: true,
        ..Default::default()
    };
    let outcome = DxfReader::from_reader(file)
        .and_then(|reader| reader.with_configuration(lenient).read_with_stats())
        .map_err(|_| ReadError::Damaged)?;
    let has_lost_section = outcome.stats.diagnostics.iter().any(|it| {
        it.code == "section-read-failed"
            && matches!(
                it.section.as_deref(),
                Some("HEADER" | "BLOCKS" | "ENTITIES")
            )
    });
    match outcome.stats.stream_completed && !has_lost_section {
        true => Ok(outcome),
        false => Err(ReadError::Damaged),
    }
}

/// `$INSUNITS` in metres. Its atomic and astronomical units are no site's, and count as none.
fn unit(document: &CadDocument) -> Option<f64> {
    Some(match document.header.insertion_units {
        1 => INCH,
        2 => 0.3048,
        3 => 1609.344,
        4 => 0.001,
        5 => 0.01,
        6 => 1.0,
        7 => 1000.0,
        10 => 0.9144,
        14 => 0.1,
        15 => 10.0,
        16 => 100.0,
        21 => SURVEY_FOOT,
        22 => SURVEY_FOOT / 12.0,
        23 => SURVEY_FOOT * 3.0,
        _ => return None,
    })
}

/// A file that reports each further hundredth of it that is read.
struct Watched {
    file: Cursor<Vec<u8>>,
    bytes_read: usize,
    report: Box<dyn FnMut(f64)>,
}

impl Watched {
    fn new(file: Vec<u8>, report: impl FnMut(f64) + 'static) -> Self {
        Self {
            file: Cursor::new(file),
            bytes_read: 0,
            report: Box::new(report),
        }
    }

    fn hundredths(&self) -> usize {
        (self.bytes_read / self.file.get_ref().len().div_ceil(100).max(1)).min(100)
    }
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (before, count) = (self.hundredths(), self.file.read(buffer)?);
        self.bytes_read = self.bytes_read.saturating_add(count);
        let now = self.hundredths();
        if now > before {
            (self.report)(now as f64 / 100.0);
        }
        Ok(count)
    }
}

impl Seek for Watched {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
