//! Scenes, themes, the headless renderer and the mixer, with no display or audio device.

mod bad_files;
mod budgets;
mod new_game;
mod rig;
mod scene;
mod small_displays;
mod sound;
mod text;
mod themes;
