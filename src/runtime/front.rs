//! The cabinet's face: frames and sound out, and keys and touches in.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use reelhouse_hal::acceptor::Document;
use reelhouse_hal::panel::{Button, InputEvent};
use rustix::time::{ClockId, clock_gettime};

use super::bench::Bench;
use super::bench_panel::BenchPanel;
use super::cabinet::Cabinet;
use super::config::LoadedGame;
use super::keys;
use super::kiosk;
use crate::audio::Volumes;
use crate::game::Game;
use crate::ledger::Mode;
use crate::machine::menu::Figure;
use crate::machine::service::Answer;
use crate::machine::{Control, Event, Machine, State};
use crate::screens::bench::BenchAction;
use crate::screens::scene::Scene;
use crate::screens::{Action, overlay};
use crate::sdl::{self, Frontend, Input, Output};
use crate::theme::{Cache, Needs, Point};

/// Ten seconds' worth.
const FRAMES_TIMED: usize = 600;
/// The note that the N key inserts, in major units.
const PLAY_NOTE: u64 = 20;

/// Of this thread.
pub fn cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

pub struct Front {
    pub output: Output,
    pub frontend: Frontend,
    scene: Scene<Action>,
    /// Each game file, by id. A theme's folder is found from it.
    paths: BTreeMap<String, PathBuf>,
    /// The terms that the themes were loaded for, or `None` if they must be loaded again.
    revision: Option<u32>,
    /// A game that is being recalled. Its theme comes after those of the cabinet's games.
    recalled: Option<Arc<Game>>,
    /// The buttons that are down, by the key or the touch that holds each.
    held: BTreeMap<String, Button>,
    /// Whether the set-up screen is waiting for a raw press.
    pub listening: bool,
    /// Our own CPU time in each recent frame, newest first: the update, the scene, and handing it to SDL.
    pub frame_times: VecDeque<Duration>,
    bench_panel: BenchPanel,
    /// Whether what frames cost is drawn over them.
    pub overlay: bool,
}

impl Front {
    pub fn open(output: Output, games: &[LoadedGame]) -> Result<Self, sdl::Error> {
        let frontend = Frontend::open(output, &[], Cache::standard())?;
        Ok(Self {
            scene: Scene::new(frontend.theme()),
            output,
            frontend,
            paths: games
                .iter()
                .filter_map(|game| Some((game.terms.id.clone(), game.path.clone()?)))
                .collect(),
            revision: None,
            recalled: None,
            held: BTreeMap::new(),
            listening: false,
            frame_times: VecDeque::new(),
            bench_panel: BenchPanel::default(),
            overlay: false,
        })
    }

    pub fn reload_themes(&mut self) {
        self.revision = None;
    }

    /// Passes on what the player has done, and says whether they have closed the window.
    pub fn take_input(&mut self, cabinet: &mut Cabinet, bench: &mut Bench) -> bool {
        self.frontend.expect_text(cabinet.machine().takes_text());
        let inputs = self.frontend.poll();
        let (quit, now) = (inputs.contains(&Input::Quit), cabinet.machine().now());
        inputs.into_iter().for_each(|input| self.input(input, cabinet, bench));
        for event in cabinet.devices_mut().keymap.unheard(now) {
            cabinet.handle(Event::Input(event));
        }
        if let Some(pin) = cabinet.devices_mut().heard_pin() {
            heard(cabinet, "gpio.inputs", i64::from(pin));
        }
        quit
    }

    /// Shows and sounds the machine as it is, and waits for the screen. Work on the frame `began` at
    /// this [`cpu_time`].
    pub fn frame(&mut self, cabinet: &mut Cabinet, bench: &Bench, began: Duration) -> Result<(), sdl::Error> {
        self.compose(cabinet.machine(), bench);
        let (audio, sound) = (self.frontend.audio(), cabinet.machine().books().preferences.sound);
        audio.set_volumes(Volumes { master: sound.master, music: sound.music, effects: sound.effects });
        audio.set_music(cabinet.machine().music());
        cabinet.take_cues().for_each(|cue| audio.play(cue));
        self.frontend.set_mounting(kiosk::mounting(cabinet.machine(), self.output.is_whole_screen()));
        self.frontend.submit(&self.scene)?;
        self.frame_times.push_front(cpu_time() - began);
        self.frame_times.truncate(FRAMES_TIMED);
        self.frontend.present();
        Ok(())
    }

    /// Among recent frames.
    pub fn frame_time(&self, percentile: usize) -> Option<Duration> {
        let mut times = Vec::from(self.frame_times.clone());
        let rank = times.len() * percentile / 100;
        (rank < times.len()).then(|| *times.select_nth_unstable(rank).1)
    }

    pub fn screenshot(&mut self, machine: &Machine, bench: &Bench, path: &Path) -> Result<(), sdl::Error> {
        self.compose(machine, bench);
        self.frontend.screenshot(&self.scene, path)
    }

    /// A whole touch, down and up, on what the screen would show now.
    pub fn touch(&mut self, point: Point, cabinet: &mut Cabinet, bench: &mut Bench) {
        self.compose(cabinet.machine(), bench);
        self.input(Input::PointerDown(point), cabinet, bench);
        self.input(Input::PointerUp(point), cabinet, bench);
    }

    fn compose(&mut self, machine: &Machine, bench: &Bench) {
        self.choose_theme(machine);
        let theme = self.frontend.theme();
        self.scene.set_density(self.frontend.density());
        self.scene.begin(theme);
        self.bench_panel.draw(&mut self.scene, machine, theme, bench);
        if self.overlay {
            let sdl::Counters { screens_painted, texture_switches, uploads, texture_bytes, .. } =
                self.frontend.counters();
            let cpu_p99 = self.frame_time(99).unwrap_or_default();
            let celebrating = matches!(machine.state(), State::Win(_)) || machine.featured().is_some();
            let load = overlay::Load {
                cpu_p99,
                screens_painted,
                texture_switches,
                uploads,
                texture_bytes,
                celebrating,
            };
            overlay::draw(&mut self.scene, &load, self.bench_panel.open);
        }
    }

    fn choose_theme(&mut self, machine: &Machine) {
        let games = machine.games();
        let shown = match machine.service().map(|service| &service.page.figure) {
            Some(Figure::Board { id, rules, .. }) => Some((id, rules)),
            _ => None,
        };
        let same = |id: &str, rules: &Game| {
            games
                .iter()
                .position(|game| game.id == id && self.needs(id, &game.rules) == self.needs(id, rules))
        };
        let index = shown.map_or(Some(machine.table().game), |(id, rules)| same(id, rules));
        let stranger = shown.filter(|_| index.is_none());
        let loaded = stranger
            .is_none_or(|(_, rules)| self.recalled.as_ref().is_some_and(|old| Arc::ptr_eq(old, rules)));
        if self.revision != Some(machine.books().revision) || !loaded {
            let all = games.iter().map(|game| (&game.id, &game.rules)).chain(stranger);
            self.frontend.set_games(&all.map(|(id, rules)| self.needs(id, rules)).collect::<Vec<_>>());
            (self.revision, self.recalled) =
                (Some(machine.books().revision), stranger.map(|(_, rules)| rules.clone()));
        }
        self.frontend.choose(index.unwrap_or(games.len()));
    }

    fn needs(&self, id: &str, rules: &Game) -> Needs {
        Needs::of(rules, self.paths.get(id).map(PathBuf::as_path))
    }

    fn input(&mut self, input: Input, cabinet: &mut Cabinet, bench: &mut Bench) {
        const TOUCH: &str = "a touch";
        let assigning = self.listening && matches!(input, Input::KeyDown(_) | Input::JoystickDown(_));
        if !assigning && let Some(change) = cabinet.devices_mut().keymap.translate(&input) {
            return change.into_iter().for_each(|event| cabinet.handle(Event::Input(event)));
        }
        let machine = cabinet.machine();
        let typing = machine.takes_text();
        let control = |cabinet: &mut Cabinet, control| cabinet.handle(Event::Control(control));
        match input {
            Input::KeyDown(key) if self.listening && key != "escape" => heard(cabinet, "keys", key),
            Input::JoystickDown(button) if self.listening => match button.device as i64 {
                0 => heard(cabinet, "joystick", button.name),
                device => {
                    let entry = [("button", toml::Value::from(button.name)), ("device", device.into())];
                    heard(cabinet, "joystick", BTreeMap::from(entry));
                }
            },
            Input::Text(text) if typing => {
                text.chars().for_each(|letter| control(cabinet, Control::Type(letter)))
            }
            Input::KeyDown(key) if typing && key == "backspace" => control(cabinet, Control::Type('\u{8}')),
            Input::KeyDown(key) if typing && keys::writes(&key) => {}
            Input::KeyDown(key) if key == "n" && machine.mode() == Mode::Demo => {
                let value = machine.currency().major_unit().0 * PLAY_NOTE;
                bench.acceptor.insert(Document::Note { value, currency: None });
            }
            Input::KeyDown(key) if key == "b" => {
                self.bench_panel.perform(BenchAction::Toggle, cabinet, bench)
            }
            Input::KeyDown(key) if key == "f3" => self.overlay = !self.overlay,
            Input::KeyDown(key) if machine.dialog().is_none() && self.bench_panel.takes(&key) => {
                let action =
                    keys::button(&key).and_then(|button| self.bench_panel.steer(button, &self.scene));
                action.into_iter().for_each(|action| self.bench_panel.perform(action, cabinet, bench));
            }
            Input::KeyDown(key) => match keys::in_hall(&key, true, machine) {
                Some(in_hall) => control(cabinet, in_hall),
                None => _ = keys::button(&key).map(|button| self.press(key, button, cabinet)),
            },
            Input::KeyUp(key) => {
                keys::in_hall(&key, false, machine).into_iter().for_each(|it| control(cabinet, it));
                self.release(&key, cabinet);
            }
            Input::PointerDown(point) => match self.scene.target_at(point).copied() {
                Some(Action::Control(Control::Button(button))) => self.press(TOUCH.into(), button, cabinet),
                Some(Action::Control(other)) => control(cabinet, other),
                Some(Action::Bench(action)) => self.bench_panel.perform(action, cabinet, bench),
                None => control(cabinet, Control::Point(point.0 as u16, point.1 as u16)),
            },
            Input::PointerUp(_) => self.release(TOUCH, cabinet),
            Input::Wheel(rows) if machine.service().is_some() => control(cabinet, Control::Scroll(rows)),
            Input::FocusLost => self.held.clone().keys().for_each(|holder| self.release(holder, cabinet)),
            _ => {}
        }
    }

    fn press(&mut self, holder: String, button: Button, cabinet: &mut Cabinet) {
        self.release(&holder, cabinet);
        self.held.insert(holder, button);
        cabinet.handle(Event::Input(InputEvent::Button { button, down: true }));
    }

    fn release(&mut self, holder: &str, cabinet: &mut Cabinet) {
        if let Some(button) = self.held.remove(holder) {
            cabinet.handle(Event::Input(InputEvent::Button { button, down: false }));
        }
    }
}

fn heard(cabinet: &mut Cabinet, table: &str, entry: impl Into<toml::Value>) {
    cabinet.handle(Event::Answer(Answer::Heard { table: table.into(), value: entry.into().to_string() }));
}
