//! The words that scenes and their host share.

#[macro_use]
pub(crate) mod text;
#[macro_use]
pub(crate) mod json;

pub(crate) mod errors;
pub(crate) mod event;
pub(crate) mod export;
pub(crate) mod input;
pub(crate) mod markup;
pub(crate) mod param;
pub(crate) mod units;
