//! Small random game files that mix every rule. Each has few enough boards to list them all.

use rand_chacha::ChaCha20Rng;
use rand_core::Rng;

const SYMBOLS: [&str; 4] = ["A", "B", "W", "S"];

pub struct Dice(pub ChaCha20Rng);

impl Dice {
    pub fn roll(&mut self, least: usize, most: usize) -> usize {
        least + self.0.next_u32() as usize % (most + 1 - least)
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.roll(1, times) == 1
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.roll(0, items.len() - 1)]
    }

    fn symbol(&mut self) -> &'static str {
        SYMBOLS[self.roll(0, 3)]
    }

    /// A grid whose `Debug` form is a TOML array.
    fn grid<T>(&mut self, outer: usize, inner: usize, mut cell: impl FnMut(&mut Self) -> T) -> Vec<Vec<T>> {
        (0..outer).map(|_| (0..inner).map(|_| cell(self)).collect()).collect()
    }

    fn counts(&mut self, least: usize, most: usize, largest: usize) -> String {
        let mut entries = vec![format!("{most} = {}", self.roll(1, largest))];
        for count in least..most {
            let entry = format!("{count} = {}", self.roll(1, largest));
            entries.extend((!self.one_in(3)).then_some(entry));
        }
        format!("{{ {} }}", entries.join(", "))
    }
}

pub fn random_game(seed: u64) -> String {
    let dice = &mut Dice(crate::rng(seed));
    let faces = dice.one_in(4);
    let (reels, rows) = if faces { (3, dice.roll(1, 2)) } else { (dice.roll(2, 4), dice.roll(1, 3)) };
    let count = dice.roll(1, 4);
    let lines = dice.grid(count, reels, |dice| dice.roll(0, rows - 1));
    let mut text = format!(
        "name = 'Random'\nrows = {rows}\nbets = [12, 36]\nsymbols = {SYMBOLS:?}\nlines = {lines:?}\n"
    );
    if faces {
        let weights = SYMBOLS.map(|symbol| format!("{symbol} = {}", dice.roll(1, 9))).join(", ");
        text += &format!("[faces]\nreels = {reels}\nweights = {{ {weights} }}\n");
    } else {
        let stops = dice.roll(2, 6);
        text += &format!("reels = {:?}\n", dice.grid(reels, stops, Dice::symbol));
        if dice.one_in(2) {
            let mut weights = dice.grid(reels, stops, |dice| dice.roll(0, 5));
            weights.iter_mut().for_each(|reel| reel[0] += 1);
            text += &format!("weights = {weights:?}\n");
        }
    }
    if dice.one_in(3) {
        let board = dice.grid(reels, rows, Dice::symbol);
        text += &format!(
            "[stages]\nstandard_outcome = 9\noutcomes = [{{ name = 'x', weight = 2, board = {board:?} }}]\n"
        );
        text +=
            &format!("standard_reel = 5\nreels = [{{ name = 'y', weight = 1, window = {:?} }}]\n", board[1]);
    }
    text + &pays(dice, reels, rows) + &features(dice, reels, rows)
}

fn pays(dice: &mut Dice, reels: usize, rows: usize) -> String {
    let mut text = format!("[pays]\nA = {}\nB = {}\n", dice.counts(2, reels, 30), dice.counts(1, reels, 9));
    if dice.one_in(2) {
        text += &format!("W = {}\n", dice.counts(2, reels, 40));
    }
    text += &format!("[wild]\nsymbol = 'W'\nmultiplier = {}\n", dice.roll(1, 3));
    text += &format!("[scatter]\nsymbol = 'S'\npays = {}\n", dice.counts(2, reels, 4));
    for _ in 0..dice.roll(0, 2) {
        let length = dice.roll(2, reels);
        text += &format!(
            "[[combos]]\nreels = {:?}\npay = {}\n",
            dice.grid(length, 2, Dice::symbol),
            dice.roll(1, 20)
        );
    }
    if reels == 3 && dice.one_in(3) {
        text += "[pairs]\nA = 7\nS = 2\n";
    }
    if rows > 1 && dice.one_in(4) {
        text += "[patterns]\npoint = [2, 3]\nvalues = { A = 2, W = 3 }\nshapes = [\n\
            { name = 'block', factor = 5, rows = ['##', '##'], adds = true },\n\
            { name = 'bend', factor = 3, rows = ['##', '#.'] },\n\
            { name = 'slope', factor = 1, rows = ['.#', '#.'] },\n]\n";
    }
    text
}

fn features(dice: &mut Dice, reels: usize, rows: usize) -> String {
    let mut text = String::new();
    if dice.one_in(2) {
        let (trigger, retrigger) = (dice.counts(2, reels, 3), dice.one_in(2));
        text += &format!("[free_games]\ntrigger = {trigger}\nmultiplier = 2\nretrigger = {retrigger}\n");
    }
    if dice.one_in(4) {
        text += &format!("[free_reels]\nreels = {:?}\n", dice.grid(reels, 5, Dice::symbol));
    }
    if dice.one_in(3) {
        text += &format!(
            "[locking_wilds]\nsymbol = '{}'\ntrigger = {}\n",
            dice.symbol(),
            dice.counts(1, reels, 6)
        );
        text += ["", "stay = 1\n", "stay = 2\nmultiplier = 2\n"][dice.roll(0, 2)];
    }
    if dice.one_in(4) {
        let count = dice.roll(2, reels * rows);
        text += &format!("[scattered_spins]\nsymbol = 'B'\ncount = {count}\noffers = {{ 1 = 3, 4 = 1 }}\n");
    }
    if dice.one_in(4) {
        let (symbol, picks) = (dice.symbol(), dice.counts(2, reels * rows, 3));
        text += &format!("[vault]\nsymbol = '{symbol}'\npicks = {picks}\nprizes = [0, 1, 1, 4, 30]\n");
    }
    // With no contributions a pool stays at its seed, which a test can count without playing the pool.
    if dice.one_in(4) {
        let (symbol, count) = (dice.symbol(), dice.roll(1, reels));
        text += &format!("[[progressives]]\nname = 'TOP'\nsymbol = '{symbol}'\ncount = {count}\n");
        text += "seed = 90\nrate = 0\nceiling = 900\n";
        text += if dice.one_in(2) { "[wheel]\none_in = 7\nsegments = [0, 2, 'TOP']\n" } else { "" };
    }
    text
}
