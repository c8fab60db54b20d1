//! What can go wrong, and the reading of a file within its limit.

use crate::path_file::PathError;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use tiltyard::{Lab, MAX_FILE_BYTES};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("it is larger than {} MB", MAX_FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error(transparent)]
    Scene(#[from] tiltyard::Error),
    #[error(transparent)]
    Path(#[from] PathError),
    #[error("it holds no recorded run; give --ticks")]
    NoRun,
    #[error("the folder holds no .json or .csv file")]
    EmptyFolder,
    #[error("cannot be written: {0}")]
    Output(#[from] io::Error),
    #[error("the threads could not start: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("{}: {cause}", file.display())]
    InFile { file: PathBuf, cause: Box<Self> },
}

impl Error {
    pub fn in_file(self, file: &Path) -> Self {
        let (file, cause) = (file.to_owned(), Box::new(self));
        Self::InFile { file, cause }
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(Error::Unreadable)?;
    (bytes.len() <= MAX_FILE_BYTES)
        .then_some(bytes)
        .ok_or(Error::TooLarge)
}

pub fn open_scene(path: &Path) -> Result<Lab, Error> {
    Ok(Lab::load(tiltyard::file_text(&read_file(path)?)?)?)
}
