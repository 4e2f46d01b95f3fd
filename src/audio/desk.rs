//! The mixing desk: a track for effects and one for music, under a limiter.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::StaticSoundData;
use kira::sound::streaming::{Decoder, StreamingSoundData, StreamingSoundHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Tween};

use super::Volumes;
use super::dynamics::{Duck, Limiter};
use crate::cue::{Cue, Music};

pub const SAMPLE_RATE: u32 = 44_100;
const CROSS_FADE: Duration = Duration::from_millis(600);
const VOLUME_FADE: Duration = Duration::from_millis(40);
/// The music steps back for these.
const FANFARES: [Cue; 4] = [Cue::WinBig, Cue::WinMega, Cue::Jackpot, Cue::Congratulations];

pub struct Mix(Renderer);

impl Mix {
    /// Fills the buffer with the next samples, left and right in turn, at [`SAMPLE_RATE`].
    pub fn render(&mut self, samples: &mut [f32]) {
        self.0.on_start_processing();
        self.0.process(samples, 2);
    }
}

/// A kira back end that only hands over its renderer.
struct Tap(Option<Renderer>);

impl Backend for Tap {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub(super) struct Desk {
    _manager: AudioManager<Tap>,
    effects: TrackHandle,
    music: TrackHandle,
    duck: Duck,
    volumes: Volumes,
    playing: Option<StreamingSoundHandle<Infallible>>,
    pub sounds: BTreeMap<Cue, StaticSoundData>,
    pub wanted: Option<Music>,
}

impl Desk {
    pub fn new() -> (Self, Mix) {
        let Ok(mut manager) = AudioManager::<Tap>::new(AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().with_built_effect(Box::new(Limiter::default())),
            ..AudioManagerSettings::default()
        });
        let mix = Mix(manager.backend_mut().0.take().expect("kira starts its back end at once"));
        let duck = Duck::default();
        let [effects, music] =
            [TrackBuilder::new(), TrackBuilder::new().with_built_effect(Box::new(duck.clone()))]
                .map(|track| manager.add_sub_track(track).expect("a new mixer has room for two tracks"));
        let (volumes, sounds) = (Volumes { master: 100, music: 100, effects: 100 }, BTreeMap::new());
        (Self { _manager: manager, effects, music, duck, volumes, playing: None, sounds, wanted: None }, mix)
    }

    pub fn play(&mut self, cue: Cue) {
        let Some(sound) = self.sounds.get(&cue) else { return };
        // With every voice taken, one more would not be heard anyway.
        let heard = self.effects.play(sound.clone()).is_ok() && self.volumes.effects > 0;
        if heard && FANFARES.contains(&cue) {
            self.duck.hold(sound.duration().mul_f32(0.8));
        }
    }

    /// Fades are even in decibels, so each is bent to keep the sum from dipping.
    pub fn cross_fade(&mut self, next: Option<impl Decoder<Error = Infallible> + 'static>) {
        let fade = |easing| Tween { duration: CROSS_FADE, easing, ..Tween::default() };
        if let Some(mut playing) = self.playing.take() {
            playing.stop(fade(Easing::InPowi(4)));
        }
        self.playing = next.and_then(|decoder| {
            let music = StreamingSoundData::from_decoder(decoder).loop_region(..);
            self.music.play(music.fade_in_tween(fade(Easing::OutPowi(4)))).ok()
        });
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) == volumes {
            return;
        }
        // The master volume is applied here, ahead of the limiter, which then works only when it must.
        for (track, volume) in [(&mut self.effects, volumes.effects), (&mut self.music, volumes.music)] {
            let share = f32::from(volume.min(100)) * f32::from(volumes.master.min(100)) / 1e4;
            let floor = if share > 0.0 { Decibels::SILENCE.0 + 1.0 } else { Decibels::SILENCE.0 };
            track.set_volume(
                (40.0 * share.log10()).max(floor),
                Tween { duration: VOLUME_FADE, ..Tween::default() },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use kira::Frame;

    use super::super::stream::Stream;
    use super::*;
    use crate::theme::{Listing, Origin, Shelf};

    /// Lets the test wait for kira's decoding thread, which a real device never outruns.
    struct Counted(Stream, Arc<AtomicUsize>);

    impl Decoder for Counted {
        type Error = Infallible;

        fn sample_rate(&self) -> u32 {
            self.0.sample_rate()
        }

        fn num_frames(&self) -> usize {
            self.0.num_frames()
        }

        fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
            self.0.decode().inspect(|frames| _ = self.1.fetch_add(frames.len(), Ordering::SeqCst))
        }

        fn seek(&mut self, index: usize) -> Result<usize, Infallible> {
            self.0.seek(index)
        }
    }

    #[test]
    fn a_streamed_ogg_loops_sample_for_sample() {
        let file = Listing::new(&Origin::default(), Shelf::Music).find("suspense").unwrap();
        let open = || Stream::open(&file).unwrap();
        let mut once = Vec::new();
        open().read_all(|frames| once.extend(frames.iter().map(|frame| frame.left))).unwrap();
        let ((mut desk, mut mix), decoded) = (Desk::new(), Arc::new(AtomicUsize::new(0)));
        desk.cross_fade(Some(Counted(open(), decoded.clone())));
        let (mut heard, mut buffer) = (Vec::new(), [0.0; 4096]);
        while heard.len() < once.len() * 5 / 2 {
            while decoded.load(Ordering::SeqCst) < heard.len() + 12_000 {
                std::thread::yield_now();
            }
            mix.render(&mut buffer);
            heard.extend(buffer.iter().step_by(2));
        }
        // From the end of the fade, and over two seams, the output is the file again and again.
        let follows = |delay: usize| {
            let mut after_fade = heard.iter().enumerate().skip(SAMPLE_RATE as usize);
            after_fade
                .all(|(at, sample): (usize, &f32)| (sample - once[(at - delay) % once.len()]).abs() < 1e-4)
        };
        assert!(once.iter().any(|sample| sample.abs() > 0.05));
        assert!((0..256).any(follows));
    }
}
