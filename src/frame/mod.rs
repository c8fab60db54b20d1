//! The words that scenes and their host share.

#[macro_use]
pub(crate) mod text;
