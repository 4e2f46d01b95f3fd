//! Finding and loading a theme's sounds. Effects are kept decoded; music is decoded as it plays.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use kira::sound::static_sound::StaticSoundData;
use strum::IntoEnumIterator;

use super::Shared;
use super::stream::Stream;
use crate::cue::{Cue, Music};
use crate::heap;
use crate::input_file::FileError;
use crate::theme::{Asset, Listing, Origin, Shelf};

const MAX_EFFECT_SECONDS: f32 = 15.0;
const MAX_MUSIC_SECONDS: f32 = 600.0;
/// All of a theme's own effects: 68 s at 44.1 kHz, which takes 24 MB.
const MAX_EFFECT_FRAMES: usize = 3_000_000;

pub(super) enum Request {
    Theme(Origin),
    /// The desk wants other music.
    Music,
    Settle(Sender<()>),
}

/// Each sound of the theme that is damaged or too long.
pub fn check(origin: &Origin) -> Vec<FileError> {
    let (effects, loops) = (Listing::new(origin, Shelf::Sounds), Listing::new(origin, Shelf::Music));
    let mut room = MAX_EFFECT_FRAMES;
    let effects = Cue::iter().filter_map(|cue| effect(&effects.find(&cue.to_string())?, &mut room).err());
    effects.chain(Music::iter().filter_map(|name| verify(&loops.find(&name.to_string())?).err())).collect()
}

fn open(file: &Asset, max_seconds: f32) -> Result<Stream, FileError> {
    let stream = Stream::open(file)?;
    match stream.seconds() {
        seconds if seconds > max_seconds => {
            Err(file
                .error(format!("{:.1} s long; the limit is {max_seconds} s", (seconds * 10.0).ceil() / 10.0)))
        }
        _ => Ok(stream),
    }
}

fn effect(file: &Asset, room: &mut usize) -> Result<StaticSoundData, FileError> {
    let mut stream = open(file, MAX_EFFECT_SECONDS)?;
    let full = || file.error("the theme's effects pass their limit of 3,000,000 samples (68 s at 44.1 kHz)");
    let (left, mut frames) =
        (room.checked_sub(stream.frames).ok_or_else(full)?, Vec::with_capacity(stream.frames));
    stream.read_all(|piece| frames.extend_from_slice(piece)).map_err(|cause| file.error(cause))?;
    *room = left;
    Ok(StaticSoundData {
        sample_rate: stream.rate,
        frames: frames.into(),
        settings: Default::default(),
        slice: None,
    })
}

fn verify(file: &Asset) -> Result<(), FileError> {
    open(file, MAX_MUSIC_SECONDS)?.read_all(|_| ()).map_err(|cause| file.error(cause))
}

fn warn(error: &FileError) {
    tracing::warn!("{error}; using the default");
}

pub(super) struct Library {
    desk: Arc<Shared>,
    origin: Origin,
    /// The file behind each loaded effect.
    loaded: BTreeMap<Cue, Asset>,
    /// The owner's loops that have been read through since the theme was set.
    verified: Vec<Asset>,
    playing: Option<Asset>,
}

impl Library {
    pub fn new(desk: Arc<Shared>) -> Self {
        Self { desk, origin: Origin::default(), loaded: BTreeMap::new(), verified: Vec::new(), playing: None }
    }

    pub fn serve(mut self, requests: &Receiver<Request>) {
        for request in requests {
            match request {
                Request::Theme(origin) => {
                    // A file in a folder may have been saved since; an embedded one cannot change.
                    self.loaded.retain(|_, file| matches!(file, Asset::Stock(_)));
                    self.verified.clear();
                    self.origin = origin;
                    self.follow_music(true);
                    self.load_effects();
                    heap::give_back();
                }
                Request::Music => self.follow_music(false),
                Request::Settle(done) => _ = done.send(()),
            }
        }
    }

    /// The theme's own files, and then the default's.
    fn listings(&self, shelf: Shelf) -> [Listing; 2] {
        [&self.origin, &Origin::default()].map(|origin| Listing::new(origin, shelf))
    }

    fn load_effects(&mut self) {
        let (listings, mut rooms) = (self.listings(Shelf::Sounds), [MAX_EFFECT_FRAMES; 2]);
        for cue in Cue::iter() {
            for (listing, room) in listings.iter().zip(&mut rooms) {
                let Some(file) = listing.find(&cue.to_string()) else { continue };
                if self.loaded.get(&cue) != Some(&file) {
                    let Ok(sound) = effect(&file, room).inspect_err(warn) else { continue };
                    self.desk.lock().sounds.insert(cue, sound);
                    self.loaded.insert(cue, file);
                }
                break;
            }
        }
    }

    fn follow_music(&mut self, reload: bool) {
        let (wanted, listings) = (self.desk.lock().wanted, self.listings(Shelf::Music));
        let mut files = listings.iter().filter_map(|listing| listing.find(&wanted?.to_string()));
        let (file, stream) = files.find_map(|file| self.music(file).inspect_err(warn).ok()).unzip();
        if file != self.playing || (reload && matches!(file, Some(Asset::File(_)))) {
            self.desk.lock().cross_fade(stream);
            self.playing = file;
        }
    }

    fn music(&mut self, file: Asset) -> Result<(Asset, Stream), FileError> {
        if matches!(file, Asset::File(_)) && !self.verified.contains(&file) {
            verify(&file)?;
            self.verified.push(file.clone());
        }
        open(&file, MAX_MUSIC_SECONDS).map(|stream| (file, stream))
    }
}
