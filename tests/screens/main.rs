//! What the player sees, read from the scenes that a whole cabinet draws.

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod budgets;
mod features;
mod flashes;
mod help;
mod layout;
mod menus;
mod reels;
mod table;
mod wins;

use std::rc::Rc;
use std::time::Duration;

use common::TestCabinet;
use reelhouse::game::Round;
use reelhouse::machine::{Event, Machine};
use reelhouse::rng::Generator;
use reelhouse::screens::scene::{Point, Scene};
use reelhouse::screens::{self, Action};
use reelhouse::theme::{Needs, Theme};

const GAMES: [&str; 3] = ["midnight-gold", "777", "clover"];
const FEATURES: [&str; 5] = ["locked-wilds", "free-games", "vault", "wheel", "jackpot"];

/// A cabinet with its screen.
struct Player {
    rig: TestCabinet,
    theme: Rc<Theme>,
    scene: Scene<Action>,
}

impl Player {
    /// In front of the config's first game, with no credit.
    fn arrives(config: &str) -> Self {
        Self::before(TestCabinet::new(config))
    }

    /// At a stock game, with plenty of credit.
    fn at(game: &str) -> Self {
        let mut rig = TestCabinet::new("[play]\nskill_stop = true");
        rig.script(&format!("bill 10000; settle; game {game}"));
        Self::before(rig)
    }

    fn before(rig: TestCabinet) -> Self {
        let theme = Theme::load(&Needs::of(&rig.machine().game().rules, None));
        Self { scene: Scene::new(&theme), rig, theme }
    }

    fn machine(&self) -> &Machine {
        self.rig.machine()
    }

    #[track_caller]
    fn script(&mut self, lines: &str) -> &mut Self {
        self.rig.script(lines);
        self
    }

    fn look(&mut self) -> &Scene<Action> {
        self.scene.begin(&self.theme);
        screens::draw(&mut self.scene, self.rig.machine(), &self.theme);
        &self.scene
    }

    fn reads(&mut self, words: &str) -> bool {
        self.look().strings().any(|text| text.contains(words))
    }

    #[track_caller]
    fn must_read(&mut self, words: &str) -> &mut Self {
        assert!(self.reads(words), "no `{words}` in {:?}", self.scene.strings().collect::<Vec<_>>());
        self
    }

    #[track_caller]
    fn touch(&mut self, point: Point) {
        let Some(&Action::Control(control)) = self.look().target_at(point) else {
            panic!("nothing at {point:?}")
        };
        self.rig.cabinet.handle(Event::Control(control));
    }

    fn pass(&mut self, ms: u64) {
        self.rig.cabinet.pump(self.machine().now() + Duration::from_millis(ms));
    }

    /// Draws a frame every `ms` until the round is over, and hands each to `check`.
    fn watch(&mut self, ms: u64, mut check: impl FnMut(&Machine, &Scene<Action>)) {
        while self.machine().in_progress() {
            self.look();
            check(self.rig.machine(), &self.scene);
            self.pass(ms);
        }
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Machine) -> bool) -> &mut Self {
        while !done(self.machine()) {
            assert!(self.machine().in_progress(), "the round ended first");
            self.pass(20);
        }
        self
    }

    /// Restarts on a seed whose first round has no feature and is as `wanted`, and presses spin.
    fn spin_for(&mut self, wanted: impl Fn(&Round) -> bool) -> &mut Self {
        let game = self.machine().game().clone();
        let draw = |seed| game.rules.draw(game.bets[0], &mut Generator::repeatable(seed));
        let suits = |round: Round| round.features.is_empty() && wanted(&round);
        let seed = (1..5_000_000).find(|&seed| suits(draw(seed))).expect("no such round");
        self.rig.seed = seed - 1;
        self.rig.restart().script(&format!("settle; game {}; press spin", game.id));
        assert_eq!(*self.rig.books().round.as_ref().unwrap().round, draw(seed));
        self
    }
}

/// A core-format game with free games, on the default theme. Its folder must outlive the player.
fn custom(reels: usize, rows: usize) -> (Player, tempfile::TempDir) {
    let strip =
        format!("{:?}", ["A", "B", "C", "A", "D", "B", "E", "A", "C", "F", "B", "A", "D", "C", "E", "S"]);
    let lines: Vec<Vec<usize>> = (0..rows).map(|row| vec![row; reels]).collect();
    let game = format!(
        "name = 'Custom'\nrows = {rows}\nreels = [{}]\nlines = {lines:?}\n\
         [pays]\nA = {{ {least} = 2 }}\nB = {{ {least} = 1 }}\n[scatter]\nsymbol = 'S'\npays = {{ {reels} = 1 }}\n\
         [free_games]\ntrigger = {{ {reels} = 3 }}\nmultiplier = 2\nretrigger = {again}\n",
        vec![strip; reels].join(", "),
        least = reels.min(3),
        again = reels > 2,
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("custom.toml");
    std::fs::write(&path, game).unwrap();
    let mut player = Player::arrives(&format!("games = [{path:?}]"));
    player.script("bill 10000; settle");
    (player, folder)
}
