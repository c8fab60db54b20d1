//! The editor's interface to the shell.
use super::Kind;
use crate::frame::{
    camera::{Camera, View},
    event::Event,
    input::Input,
    markup::Node,
    param::Params,
    picture::Picture,
};
use glam::DVec2;
use serde_json::Value;

pub(crate) struct Editor;

impl Editor {
    pub const KEYS: &[(&str, &str)] = &[];
    pub fn edits(_: &Kind) -> bool {
        false
    }
    pub fn open(_: &'static Kind, _: &Value, _: &Params, _: View) -> Result<Self, String> {
        Ok(Self)
    }
    pub fn update(
        &mut self,
        _: &Input,
        _: Option<(DVec2, f64)>,
        _: View,
        _: &mut Vec<Event>,
    ) -> bool {
        false
    }
    pub fn act(&mut self, _: &str, _: &str, _: &mut Vec<Event>) {}
    pub fn camera(&self) -> Camera {
        Camera::default()
    }
    pub fn draw(&self, _: &mut Picture) {}
    pub fn draw_ground(&self, _: &mut Picture) {}
    pub fn ground_key(&self) -> Option<u64> {
        None
    }
    pub fn overlay(&self) -> Vec<Node> {
        Vec::new()
    }
    pub fn card(&self) -> Node {
        Node::default()
    }
    pub fn hint(&self, _: bool) -> Option<String> {
        None
    }
    pub fn layout(&self) -> Value {
        Value::Null
    }
    pub fn revision(&self) -> u32 {
        0
    }
}
