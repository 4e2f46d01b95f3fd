//! A theme folder to write in, and a headless renderer to look at it with.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use reelhouse::audio;
use reelhouse::screens::scene::{Point, Scene};
use reelhouse::sdl::{Frontend, Output};
use reelhouse::theme::{self, Cache, Needs, Origin, Theme};
use resvg::tiny_skia::{Color, Pixmap};
use tempfile::TempDir;

pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const BLACK: [u8; 3] = [0, 0, 0];

/// Art that tests leave alone is rasterised once, and not again in later runs.
pub fn shared_cache() -> Cache {
    Cache::at(Path::new(env!("CARGO_TARGET_TMPDIR")).join("art"), 256 << 20)
}

pub fn headless(games: &[Needs]) -> Frontend {
    Frontend::open(Output::Headless, games, shared_cache()).unwrap()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn origin(&self) -> Origin {
        Origin::Folder(self.0.path().into())
    }

    pub fn needs(&self) -> Needs {
        let symbols = vec!["Plum".into(), "Seven".into()];
        Needs { theme: self.origin(), title: "Test".into(), symbols, reels: 5, rows: 3, features: Vec::new() }
    }

    /// Runs the program here, and returns its exit status and all that it printed.
    pub fn run(&self, args: &[&str]) -> (Option<i32>, String) {
        let mut program = Command::new(env!("CARGO_BIN_EXE_reelhouse"));
        program.args(args).current_dir(self.path("")).env("XDG_CACHE_HOME", self.path("cache"));
        let output = program.output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    /// What `check` says, with paths from the folder.
    pub fn faults(&self) -> Vec<String> {
        let root = self.path("").display().to_string();
        let faults = [theme::check(&self.origin()), audio::check(&self.origin())];
        faults.iter().flatten().map(|fault| fault.to_string().replace(&root, "")).collect()
    }
}

pub fn svg(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{content}</svg>")
}

pub fn square(color: &str) -> String {
    svg(&format!("<rect width='100' height='100' fill='{color}'/>"))
}

pub fn png(w: u32, h: u32, [r, g, b]: [u8; 3]) -> Vec<u8> {
    let mut pixmap = Pixmap::new(w, h).unwrap();
    pixmap.fill(Color::from_rgba8(r, g, b, 255));
    pixmap.encode_png().unwrap()
}

pub fn shot(frontend: &mut Frontend, draw: impl FnOnce(&mut Scene<()>, &Theme)) -> Pixmap {
    let mut scene = Scene::new(frontend.theme());
    draw(&mut scene, frontend.theme());
    frontend.capture(&scene).unwrap()
}

pub fn pixel(picture: &Pixmap, (x, y): Point) -> [u8; 3] {
    let color = picture.pixel(x as u32, y as u32).unwrap();
    [color.red(), color.green(), color.blue()]
}

/// The centre of each pixel that is not black.
pub fn inked(picture: &Pixmap) -> impl Iterator<Item = Point> {
    let lit = picture
        .pixels()
        .iter()
        .enumerate()
        .filter(|(_, color)| color.red() | color.green() | color.blue() != 0);
    lit.map(|(at, _)| ((at % 1920) as f32 + 0.5, (at / 1920) as f32 + 0.5))
}
