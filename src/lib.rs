//! Tiltyard: a motion lab. Units are metres, seconds and radians, with y up.
#![allow(dead_code)]

mod motion;
