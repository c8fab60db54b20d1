//! Synthesised sound.

use super::dom::when_settled;
use crate::scenes::{Sound, Wave};
use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, AudioContextState, AudioNode, OscillatorType};

const MOST_VOICES: usize = 10;
const ATTACK_SECONDS: f64 = 0.003;
const SILENT: f32 = 1e-4;

#[derive(Default)]
pub struct Audio {
    /// The context, and the compressor that keeps many voices from clipping.
    output: Option<(AudioContext, AudioNode)>,
    /// When each voice ends, on the context's clock.
    voices: Vec<f64>,
}

impl Audio {
    /// Must be called inside a click or a key press.
    pub fn unlock(&mut self) {
        self.output = self.output.take().or_else(|| {
            let context = AudioContext::new().ok()?;
            let compressor = context.create_dynamics_compressor().ok()?;
            compressor
                .connect_with_audio_node(&context.destination())
                .ok()?;
            Some((context, compressor.into()))
        });
        self.retry();
    }

    /// iOS also has the state `interrupted`, so this tests for "not running".
    pub fn retry(&self) {
        if let Some((context, _)) = self
            .output
            .as_ref()
            .filter(|(context, _)| !is_running(context))
            && let Ok(promise) = context.resume()
        {
            when_settled(&promise, drop);
        }
    }

    /// A sound that can't be played now is dropped.
    pub fn play(&mut self, sound: &Sound) {
        let Some((context, output)) = self
            .output
            .as_ref()
            .filter(|(context, _)| is_running(context))
        else {
            return;
        };
        let now = context.current_time();
        self.voices.retain(|end| *end > now);
        let start = now + sound.delay;
        if self.voices.len() < MOST_VOICES && start_voice(context, output, sound, start).is_ok() {
            self.voices.push(start + sound.seconds);
        }
    }
}

fn is_running(context: &AudioContext) -> bool {
    context.state() == AudioContextState::Running
}

fn start_voice(
    context: &AudioContext,
    output: &AudioNode,
    sound: &Sound,
    start: f64,
) -> Result<(), JsValue> {
    let end = start + sound.seconds;
    let (tone, volume) = (context.create_oscillator()?, context.create_gain()?);
    tone.set_type(match sound.wave {
        Wave::Sine => OscillatorType::Sine,
        Wave::Triangle => OscillatorType::Triangle,
    });
    (tone
        .frequency()
        .set_value_at_time(sound.pitch[0] as f32, start)?)
    .exponential_ramp_to_value_at_time(sound.pitch[1] as f32, end)?;
    (volume.gain().set_value_at_time(SILENT, start)?)
        .linear_ramp_to_value_at_time((sound.gain as f32).max(SILENT), start + ATTACK_SECONDS)?
        .exponential_ramp_to_value_at_time((sound.gain as f32 * 0.01).max(SILENT), end)?;
    tone.connect_with_audio_node(&volume)?
        .connect_with_audio_node(output)?;
    tone.start_with_when(start)?;
    tone.stop_with_when(end)
}
