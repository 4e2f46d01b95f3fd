//! The audio device.

use std::time::{Duration, Instant};

use sdl2::AudioSubsystem;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};

use crate::audio::{Audio, Mix, SAMPLE_RATE};

/// 23 ms: late enough never to starve on a Pi, and soon enough to belong to a button press.
const BUFFER_FRAMES: u16 = 1024;
const LOOK_EVERY: Duration = Duration::from_secs(3);

impl AudioCallback for Mix {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.render(samples);
    }
}

/// Sound plays for as long as this lives.
pub(super) struct Speaker {
    system: AudioSubsystem,
    /// `None` while there is none to be had.
    device: Option<AudioDevice<Mix>>,
    looked: Instant,
    /// Looks since the device went, or since the count of devices changed. `None` if neither has.
    looks: Option<u32>,
    devices: Option<u32>,
}

impl Speaker {
    pub fn open(sdl: &sdl2::Sdl) -> (Audio, Option<Self>) {
        let mut speaker = sdl.audio().map(|system| {
            let devices = system.num_audio_playback_devices();
            Self { system, device: None, looked: Instant::now(), looks: None, devices }
        });
        let audio = speaker.as_mut().map_err(|error| error.clone()).and_then(Self::connect);
        let audio = audio.inspect_err(|error| tracing::warn!("playing without sound: {error}"));
        (audio.unwrap_or_else(|_| Audio::silent()), speaker.ok())
    }

    /// Opens the default device; a Pi's HDMI audio can fail when opened by name. SDL converts to its format.
    fn connect(&mut self) -> Result<Audio, String> {
        let (audio, mix) = Audio::new();
        let wanted = AudioSpecDesired {
            freq: Some(SAMPLE_RATE as i32),
            channels: Some(2),
            samples: Some(BUFFER_FRAMES),
        };
        self.device.insert(self.system.open_playback(None, &wanted, |_| mix)?).resume();
        Ok(audio)
    }

    /// SDL stops a device for good when it is unplugged. Returns what now plays in its place.
    pub fn mend(&mut self) -> Option<Audio> {
        if self.looked.elapsed() < LOOK_EVERY {
            return None;
        }
        self.looked = Instant::now();
        if self.device.take_if(|device| device.status() == AudioStatus::Stopped).is_some() {
            tracing::warn!("the sound device has gone; playing without sound until it is back");
            self.looks = Some(0);
            return Some(Audio::silent());
        }
        let devices = self.system.num_audio_playback_devices();
        if std::mem::replace(&mut self.devices, devices) != devices {
            self.looks = Some(0);
        }
        let looks = self.looks.as_mut().filter(|_| self.device.is_none())?;
        *looks = looks.saturating_add(1);
        // A failed try holds up a frame, and ALSA fills the log with it, so they come ever more seldom.
        looks.is_power_of_two().then(|| self.connect().ok()).flatten()
    }
}
