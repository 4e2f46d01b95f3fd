//! Decoding an Ogg or WAV file piece by piece.
//!
//! kira's own decoder loops by seeking without a reset, which leaves a click in Vorbis, and never
//! returns from a file that is cut short. This one starts the file afresh for each loop.

use std::borrow::Cow;
use std::convert::Infallible;
use std::io::Cursor;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use kira::Frame;
use kira::sound::streaming::Decoder;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use crate::input_file::FileError;
use crate::theme::Asset;

const SAMPLE_RATES: RangeInclusive<u32> = 8_000..=192_000;

#[derive(Clone)]
struct Bytes(Arc<Cow<'static, [u8]>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

pub(super) struct Stream {
    bytes: Bytes,
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    pub rate: u32,
    /// As the file states it.
    pub frames: usize,
}

/// The file is the owner's, and a fault in a decoder must not silence a cabinet.
fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("the sound cannot be decoded".into()))
}

impl Stream {
    pub fn open(file: &Asset) -> Result<Self, FileError> {
        let bytes = Bytes(Arc::new(file.read()?));
        guarded(|| Self::start(bytes)).map_err(|cause| file.error(cause))
    }

    fn start(bytes: Bytes) -> Result<Self, String> {
        let unreadable =
            |cause: &dyn std::fmt::Display| format!("not readable as Ogg Vorbis or PCM WAV: {cause}");
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Default::default(), source, Default::default(), Default::default())
            .map_err(|error| match error {
                Error::Unsupported(_) => unreadable(&"it is another kind of file, or empty"),
                error => unreadable(&error),
            })?;
        let track = reader.default_track(TrackType::Audio).ok_or_else(|| unreadable(&"it has no sound"))?;
        let Some(CodecParameters::Audio(format)) = &track.codec_params else {
            return Err(unreadable(&"unknown codec"));
        };
        let decoder = symphonia::default::get_codecs().make_audio_decoder(format, &Default::default());
        let decoder = decoder.map_err(|error| unreadable(&error))?;
        let rate = format.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        let rate = rate.ok_or("the sample rate must be from 8 to 192 kHz")?;
        let frames = track.num_frames.filter(|&frames| frames > 0).ok_or("empty, or cut short")? as usize;
        Ok(Self { bytes, track: track.id, reader, decoder, rate, frames })
    }

    pub fn seconds(&self) -> f32 {
        self.frames as f32 / self.rate as f32
    }

    /// `None` at the end.
    fn next(&mut self) -> Result<Option<Vec<Frame>>, String> {
        let damaged = |error| format!("damaged or cut short: {error}");
        guarded(|| {
            while let Some(packet) = self.reader.next_packet().map_err(damaged)? {
                if packet.track_id != self.track {
                    continue;
                }
                let (decoded, mut samples) =
                    (self.decoder.decode(&packet).map_err(damaged)?, Vec::<f32>::new());
                decoded.copy_to_vec_interleaved(&mut samples);
                let channels @ 1..=2 = decoded.spec().channels().count() else {
                    return Err("only mono and stereo are played".into());
                };
                // A float WAV may hold anything, and one NaN would poison the limiter.
                let sane = |sample: f32| if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 };
                let frame = |both: &[f32]| Frame::new(sane(both[0]), sane(both[channels - 1]));
                return Ok(Some(samples.chunks_exact(channels).map(frame).collect()));
            }
            Ok(None)
        })
    }

    /// Decodes the whole file, which finds any damage.
    pub fn read_all(&mut self, mut take: impl FnMut(&[Frame])) -> Result<(), String> {
        let mut left = self.frames;
        while left > 0 {
            let frames = self.next()?.ok_or("damaged or cut short")?;
            take(&frames[..frames.len().min(left)]);
            left = left.saturating_sub(frames.len());
        }
        Ok(())
    }
}

impl Decoder for Stream {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        self.rate
    }

    fn num_frames(&self) -> usize {
        self.frames
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        Ok(self.next().ok().flatten().unwrap_or_else(|| vec![Frame::ZERO; 1024]))
    }

    /// kira decodes onwards from wherever a seek lands.
    fn seek(&mut self, _: usize) -> Result<usize, Infallible> {
        if let Ok(fresh) = Self::start(self.bytes.clone()) {
            *self = fresh;
        }
        Ok(0)
    }
}
