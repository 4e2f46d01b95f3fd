//! The hardware tests. None of them moves a money meter.

use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::panel::{Button, Lamp, Switch};
use strum::IntoEnumIterator;

use super::recall::wins_in_words;
use super::{Place, link};
use crate::cue::Cue;
use crate::game::Cell;
use crate::machine::menu::{Figure, Page, Pattern, Row, Tone};
use crate::machine::service::{Act, Service};
use crate::machine::{Machine, Tilt};

pub(in crate::machine::service) const RNG_SAMPLE: u32 = 32_000;
/// Chi-square with 31 degrees of freedom passes this once in a thousand sound samples.
const CHI_SQUARE_LIMIT: f64 = 61.1;

fn wired(service: &Service, name: &str) -> String {
    service.readings.wiring.get(name).cloned().unwrap_or_else(|| "not wired".into())
}

fn with_columns(page: Page, columns: [&str; 3]) -> Page {
    Page { columns: columns.map(String::from).into(), ..page }
}

impl Machine {
    pub(super) fn tests_page(&self) -> Page {
        Page::new("Tests", "None of these moves a money meter.").with([
            link("Buttons and switches", Place::Inputs).hint("Live, with their pins."),
            link("Lamps and hard meters", Place::Lamps),
            link("Acceptor", Place::AcceptorTest)
                .hint("Reads a note and returns it.")
                .barred(self.fitted.inlets.is_empty().then_some("No acceptor is fitted.")),
            Row::new("Print a void ticket")
                .does(Act::TestTicket)
                .barred((!self.fitted.printer).then_some("No printer is fitted.")),
            link("Touch and rotation", Place::Touch)
                .hint("Each mark should appear under your finger, and the arrow should point up."),
            link("Screen patterns", Place::Patterns).hint("Any press or touch shows the next."),
            link("Sound", Place::Sounds),
            link("Random numbers", Place::Rng),
            link("Storage", Place::Storage),
            link("Pay check", Place::PayChecks).hint("What any board would pay."),
        ])
    }

    pub(super) fn inputs_page(&self, service: &Service) -> Page {
        let row = |name: String, state: String, on: bool| {
            Row::new(&name).value(wired(service, &name)).value(state).tone(if on {
                Tone::Good
            } else {
                Tone::Plain
            })
        };
        let button = |button: Button| {
            let (down, presses) =
                (self.held_buttons.contains_key(&button), service.bench.presses.get(&button).unwrap_or(&0));
            row(button.to_string(), format!("{}, pressed {presses}", if down { "DOWN" } else { "up" }), down)
        };
        let switch = |switch: Switch| {
            let on = self.switches.contains(&switch);
            row(switch.to_string(), if on { "ON" } else { "off" }.into(), on)
        };
        let last =
            service.bench.last_press.map_or(String::new(), |button| format!(" Last pressed: {button}."));
        let page =
            Page::new("Buttons and switches", format!("Press each button and work each switch.{last}"));
        with_columns(
            page.with(Button::iter().map(button)).with(Switch::iter().map(switch)),
            ["input", "wired to", "state"],
        )
    }

    pub(super) fn lamps_page(&self, service: &Service) -> Page {
        let lamp = |lamp: Lamp| {
            let lit = service.bench.lamp == Some(lamp);
            let row = Row::new(format!("{lamp} lamp"))
                .value(wired(service, &format!("{lamp} lamp")))
                .value(if lit { "LIT" } else { "dark" });
            row.does(Act::Light(lamp)).tone(if lit { Tone::Good } else { Tone::Plain })
        };
        let meter = |meter: HardMeter| {
            let ahead = self.books.pulses_owed.get(&meter).map_or(0, |owed| owed.ahead);
            Row::new(format!("{meter} meter"))
                .value(wired(service, &format!("{meter} meter")))
                .value(format!("{ahead} ahead"))
                .does(Act::Pulse(meter))
                .hint("Counts one. Its next real pulse is left out, so that it comes right again.")
                .barred(self.books.preferences.meter_unit.is_none().then_some("No hard meters are fitted."))
        };
        let page =
            Page::new("Lamps and hard meters", "Choose a lamp to light it alone, or a meter to count one.");
        with_columns(
            page.with(Lamp::iter().map(lamp)).with(HardMeter::iter().map(meter)),
            ["output", "wired to", "state"],
        )
    }

    pub(super) fn rng_page(&self, service: &Service) -> Page {
        let counts = service.bench.counts.clone();
        let expected = RNG_SAMPLE / counts.len().max(1) as u32;
        let chi_square: f64 = counts
            .iter()
            .map(|&count| f64::from(count.abs_diff(expected)).powi(2) / f64::from(expected))
            .sum();
        let verdict = |passes: bool| if passes { ("passes", Tone::Good) } else { ("FAILS", Tone::Bad) };
        let (even, source) = (verdict(chi_square < CHI_SQUARE_LIMIT), verdict(!self.tilts.stands(Tilt::Rng)));
        let page = Page::new(
            "Random numbers",
            format!("{RNG_SAMPLE} draws from the game's generator, in {} bins.", counts.len()),
        )
        .with([
            Row::new("Draw again").does(Act::SampleRng),
            Row::new("Chi-square")
                .value(format!("{chi_square:.1}, {}", even.0))
                .tone(even.1)
                .hint(format!("A sound generator goes over {CHI_SQUARE_LIMIT} once in a thousand tries.")),
            Row::new("Seed source").value(source.0).tone(source.1).hint(wired(service, "rng")),
        ]);
        Page { figure: Figure::Histogram { counts, expected }, ..page }
    }

    pub(super) fn storage_page(&self, service: &Service) -> Page {
        Page::new("Storage", "Every record is synced to both copies before it is acted on.")
            .with([Row::new("Commits").value(self.books.commits)])
            .with(service.readings.storage.iter().map(super::system::reading_row))
    }

    pub(super) fn pay_checks_page(&self) -> Page {
        let games = self.games.iter().enumerate();
        Page::new("Pay check", "Choose a game.")
            .with(games.map(|(index, game)| link(game.rules.name(), Place::PayCheck(index))))
    }

    pub(super) fn pay_check_page(&self, service: &Service, game: usize) -> Page {
        let Some(game) = self.games.get(game) else {
            return Page::new("Pay check", "This game is no longer offered.");
        };
        let (board, bet) = (&service.bench.board, game.bets[service.bench.bet.min(game.bets.len() - 1)]);
        let spin = game.rules.check(board, bet);
        let money = |credits| self.currency().show(self.money(credits));
        let hint = wins_in_words(&spin, &game.rules, &money);
        let cells = board.iter().enumerate().flat_map(|(reel, symbols)| {
            symbols.iter().enumerate().map(move |(row, symbol)| (reel, row, symbol))
        });
        let cell = |(reel, row, symbol): (usize, usize, &crate::game::Symbol)| {
            let name = &game.rules.symbols()[usize::from(symbol.0)];
            Row::new(format!("Reel {}, row {}", reel + 1, row + 1))
                .value(name)
                .does(Act::NextSymbol(Cell(reel as u8, row as u8)))
                .hint(&hint)
        };
        let intro = format!(
            "This board pays {}, features apart. Choose a place to change its symbol.",
            money(spin.credits())
        );
        let page = Page::new(format!("Pay check: {}", game.rules.name()), intro)
            .with([Row::new("Bet").value(money(bet)).does(Act::NextBet).hint(&hint)])
            .with(cells.map(cell));
        Page {
            figure: Figure::Board { id: game.id.clone(), rules: game.rules.clone(), spin, locks: Vec::new() },
            ..page
        }
    }
}

pub(super) fn acceptor_page(service: &Service) -> Page {
    let intro = "Insert a note or a ticket: it is read and returned. Coins and pulse acceptors cannot give money back, so it is logged and not credited.";
    Page::new("Acceptor test", intro)
        .with(service.bench.reads.iter().map(|read| Row::new(read).tone(Tone::Good)))
}

pub(super) fn touch_page(service: &Service) -> Page {
    Page { figure: Figure::Touches(service.bench.touches.clone()), ..Page::new("Touch and rotation", "") }
}

pub(super) fn pattern_page(service: &Service) -> Page {
    let figure = Pattern::iter().nth(service.bench.pattern).map_or(Figure::None, Figure::Pattern);
    Page { figure, ..Page::new("Screen patterns", "") }
}

pub(super) fn sounds_page() -> Page {
    Page::new("Sound", "Each plays at the volume set under Settings.")
        .with(Cue::iter().map(|cue| Row::new(cue.to_string()).does(Act::Sound(cue))))
}
