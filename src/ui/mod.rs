//! Words and markup: how the app shows things to a person, and reads what they type.

#[macro_use]
pub(crate) mod messages;

pub(crate) mod errors;
pub(crate) mod export;
pub(crate) mod given;
pub(crate) mod length_field;
pub(crate) mod markup;
pub(crate) mod text;
pub(crate) mod units;

pub use errors::Error;
