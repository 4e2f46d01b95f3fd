//! The audio device.

use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::audio::{Audio, Mix, SAMPLE_RATE};

/// 23 ms: late enough never to starve on a Pi, and soon enough to belong to a button press.
const BUFFER_FRAMES: u16 = 1024;

impl AudioCallback for Mix {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.render(samples);
    }
}

/// Opens the default device; a Pi's HDMI audio can fail when opened by name. SDL converts to its format.
pub(super) fn open(sdl: &Sdl) -> (Audio, Option<AudioDevice<Mix>>) {
    let (audio, mix) = Audio::new();
    let wanted =
        AudioSpecDesired { freq: Some(SAMPLE_RATE as i32), channels: Some(2), samples: Some(BUFFER_FRAMES) };
    match sdl.audio().and_then(|system| system.open_playback(None, &wanted, |_| mix)) {
        Ok(device) => {
            device.resume();
            (audio, Some(device))
        }
        Err(error) => {
            tracing::warn!("playing without sound: {error}");
            (Audio::silent(), None)
        }
    }
}
