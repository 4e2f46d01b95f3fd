//! Pixels, sound and touch. This is the only code that names SDL.
//!
//! ```no_run
//! # use reelhouse::{screens::scene::Scene, sdl::*, theme::{Cache, Needs}};
//! let mut frontend = Frontend::open(Output::Fullscreen, &[Needs::default()], Cache::standard())?;
//! let mut scene = Scene::<()>::new(frontend.theme());
//! while !frontend.poll().contains(&Input::Quit) {
//!     scene.begin(frontend.theme());
//!     frontend.submit(&scene)?;
//!     frontend.present();
//!     frontend.pace();
//! }
//! # Ok::<(), Error>(())
//! ```

mod display;
mod input;
mod joystick;
mod letterbox;
mod software;
mod speaker;
mod textures;
mod window;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub use input::{Input, key_named};
pub use joystick::JoystickButton;
pub use letterbox::Mounting;
use resvg::tiny_skia::Pixmap;
pub use textures::MAX_TEXTURE_BYTES;

use crate::audio::Audio;
use crate::screens::scene::Scene;
use crate::theme::{self, Cache, Needs, Theme};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot open the display: {0}")]
    Open(String),
    #[error("cannot draw: {0}")]
    Draw(String),
    #[error("cannot write {}: {cause}", path.display())]
    Screenshot { path: PathBuf, cause: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// No display, input or sound. Pixels are made only for a screenshot.
    Headless,
    /// Resizable. With no size, as large as suits the desktop.
    Window {
        size: Option<(u32, u32)>,
    },
    Fullscreen,
    /// The whole screen of `/dev/dri/cardN`, with no desktop.
    Kiosk {
        card: u32,
    },
}

impl Output {
    pub fn is_whole_screen(self) -> bool {
        matches!(self, Self::Fullscreen | Self::Kiosk { .. })
    }
}

/// What the last frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counters {
    pub screens_painted: f32,
    pub texture_switches: usize,
    pub draw_calls: usize,
    /// Pictures and glyphs sent to textures.
    pub uploads: usize,
    /// Of all textures, whether the frame used them or not.
    pub texture_bytes: usize,
}

/// SDL's errors come as strings and as several types.
fn text(error: impl ToString) -> String {
    error.to_string()
}

enum Surface {
    Window(Box<window::Window>),
    Memory(software::Software),
}

/// All that the runtime needs to show a game and hear from the player.
pub struct Frontend {
    surface: Surface,
    audio: Audio,
    themes: Vec<Rc<Theme>>,
    current: usize,
    cache: Cache,
    /// The thread that fills the cache works for as long as this lives.
    warming: Option<Arc<()>>,
    counters: Counters,
}

impl Frontend {
    /// `games` are in the cabinet's order, and the first is chosen.
    pub fn open(output: Output, games: &[Needs], cache: Cache) -> Result<Self, Error> {
        let (surface, audio) = match output {
            Output::Headless => (Surface::Memory(software::Software::new()), Audio::silent()),
            _ => {
                let (window, audio) = window::Window::open(output).map_err(Error::Open)?;
                (Surface::Window(Box::new(window)), audio)
            }
        };
        let counters = Counters::default();
        let mut frontend =
            Self { surface, audio, themes: Vec::new(), current: 0, cache, warming: None, counters };
        frontend.set_games(games);
        Ok(frontend)
    }

    /// Loads the themes afresh, as when one has been saved or the list of games has changed.
    pub fn set_games(&mut self, games: &[Needs]) {
        self.themes =
            if games.is_empty() { vec![Theme::load(&Needs::default())] } else { Theme::load_all(games) };
        self.current = self.current.min(self.themes.len() - 1);
        self.warming = None;
        self.audio.set_theme(&self.theme().needs().theme);
    }

    /// Takes up a game's look and sound. It costs nothing if the game is already chosen.
    pub fn choose(&mut self, game: usize) {
        if game != self.current && game < self.themes.len() {
            self.current = game;
            self.audio.set_theme(&self.theme().needs().theme);
        }
    }

    pub fn theme(&self) -> &Rc<Theme> {
        &self.themes[self.current]
    }

    pub fn audio(&self) -> &Audio {
        &self.audio
    }

    pub fn set_mounting(&mut self, mounting: Mounting) {
        if let Surface::Window(window) = &mut self.surface {
            window.mounting = mounting;
        }
    }

    /// The display's pixels to each of the 1920x1080 screen's, for [`Scene::set_density`].
    pub fn density(&self) -> f32 {
        match &self.surface {
            Surface::Window(window) => window.density(),
            Surface::Memory(software) => software.density,
        }
    }

    /// Headless, stands in for a display that is this many pixels wide.
    pub fn set_headless_width(&mut self, width: u16) {
        if let Surface::Memory(software) = &mut self.surface {
            software.density = f32::from(width) / theme::SCREEN.w;
        }
    }

    /// [`Input::Text`] comes only while it is expected, since an input method would take the game's keys.
    pub fn expect_text(&self, wanted: bool) {
        if let Surface::Window(window) = &self.surface {
            window.expect_text(wanted);
        }
    }

    /// What the player has done since the last call.
    pub fn poll(&mut self) -> Vec<Input> {
        let Surface::Window(window) = &mut self.surface else { return Vec::new() };
        if let Some(audio) = window.speaker.as_mut().and_then(speaker::Speaker::mend) {
            audio.set_theme(&self.themes[self.current].needs().theme);
            self.audio = audio;
        }
        window.poll()
    }

    /// Shows what has been submitted, and waits for the screen's next refresh.
    pub fn present(&mut self) {
        if let Surface::Window(window) = &mut self.surface {
            window.present();
            self.warm();
        }
    }

    /// Waits until another frame is due, where the driver has not.
    pub fn pace(&mut self) {
        if let Surface::Window(window) = &mut self.surface {
            window.pace();
        }
    }

    /// The scene's pixels, at the display's size.
    pub fn capture<A>(&mut self, scene: &Scene<A>) -> Result<Pixmap, Error> {
        self.submit(scene)?;
        match &self.surface {
            Surface::Window(window) => window.read().map_err(Error::Draw),
            Surface::Memory(software) => Ok(software.render(scene.batches())),
        }
    }

    /// Writes [`capture`](Self::capture) as a PNG.
    pub fn screenshot<A>(&mut self, scene: &Scene<A>, path: &Path) -> Result<(), Error> {
        let saved = self.capture(scene)?.save_png(path);
        saved.map_err(|error| Error::Screenshot { path: path.into(), cause: error.to_string() })
    }

    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Loads the scene's textures, hands SDL its triangles and counts. Headless, a run that wants
    /// no counts need not call it.
    pub fn submit<A>(&mut self, scene: &Scene<A>) -> Result<(), Error> {
        let frame = textures::Frame {
            batches: scene.batches(),
            theme: scene.theme(),
            cache: &self.cache,
            halves_art: scene.halves_art(),
        };
        let load = match &mut self.surface {
            Surface::Window(window) => window.submit(&frame),
            Surface::Memory(software) => software.load(&frame),
        }
        .map_err(Error::Draw)?;
        self.counters = Counters {
            screens_painted: scene.screens_painted(),
            texture_switches: scene.texture_switches(),
            draw_calls: frame.batches.len(),
            uploads: load.uploads,
            texture_bytes: load.bytes,
        };
        Ok(())
    }

    /// Once the first frame is up, rasterises the features, the other games and the hall into the cache, so
    /// that showing them later is only a read.
    fn warm(&mut self) {
        if self.warming.is_some() {
            return;
        }
        let themes = self.themes.iter().cycle().skip(self.current).take(self.themes.len());
        let hall = self
            .themes
            .get(1)
            .into_iter()
            .flat_map(|theme| theme.hall().pages.iter().chain(&theme.fortune().pages));
        let jobs: Vec<_> =
            themes.flat_map(|theme| theme.pages()).chain(hall).flat_map(|page| page.jobs(0)).collect();
        let (wanted, cache) = (Arc::downgrade(self.warming.insert(Arc::new(()))), self.cache.clone());
        std::thread::spawn(move || theme::warm(&jobs, &cache, || wanted.strong_count() > 0));
    }
}
