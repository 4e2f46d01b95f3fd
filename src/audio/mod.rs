//! Effects and music, mixed by kira into whatever buffer the caller brings. `docs/sound.md` lists them.
//!
//! No call here waits for a file: a thread of its own reads and decodes.

mod desk;
mod dynamics;
mod library;
mod stream;

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use desk::Desk;
pub use desk::{Mix, SAMPLE_RATE};
pub use library::check;
use library::{Library, Request};

use crate::cue::{Cue, Music};
use crate::theme::Origin;

/// Percentages. Half is 12 dB down, which sounds about half as loud.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volumes {
    pub master: u8,
    pub music: u8,
    pub effects: u8,
}

struct Shared(Mutex<Desk>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Audio(Option<(Arc<Shared>, Sender<Request>)>);

impl Audio {
    /// The controls, and the mix that a device or a test draws samples from.
    pub fn new() -> (Self, Mix) {
        let (desk, mix) = Desk::new();
        let (shared, (requests, queue)) = (Arc::new(Shared(Mutex::new(desk))), mpsc::channel());
        let library = Library::new(shared.clone());
        std::thread::spawn(move || library.serve(&queue));
        (Self(Some((shared, requests))), mix)
    }

    /// Takes every call and loads nothing.
    pub fn silent() -> Self {
        Self(None)
    }

    /// Loads a theme's sounds. Each of the last theme's plays until its successor is ready.
    pub fn set_theme(&self, origin: &Origin) {
        self.ask(Request::Theme(origin.clone()));
    }

    pub fn play(&self, cue: Cue) {
        if let Some(mut desk) = self.desk() {
            desk.play(cue);
        }
    }

    /// Cross-fades to a loop, or to silence. Asking for what is already playing costs nothing.
    pub fn set_music(&self, music: Option<Music>) {
        if self.desk().is_some_and(|mut desk| std::mem::replace(&mut desk.wanted, music) != music) {
            self.ask(Request::Music);
        }
    }

    /// Asking for the volumes that are already set costs nothing.
    pub fn set_volumes(&self, volumes: Volumes) {
        if let Some(mut desk) = self.desk() {
            desk.set_volumes(volumes);
        }
    }

    /// Waits until all that has been asked for is loaded, as a recording with no device must.
    pub fn settle(&self) {
        let (done, wait) = mpsc::channel();
        self.ask(Request::Settle(done));
        let _ = wait.recv();
    }

    fn desk(&self) -> Option<MutexGuard<'_, Desk>> {
        self.0.as_ref().map(|(shared, _)| shared.lock())
    }

    fn ask(&self, request: Request) {
        if let Some((_, requests)) = &self.0 {
            let _ = requests.send(request);
        }
    }
}
