//! Taking up new settings and games.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Machine, Pace, State, Table, Tilt, service};
use crate::game::Game;
use crate::input_file::{FileError, Source};
use crate::ledger::{Mode, Money, Preferences, Record, Terms};

/// What the config asks for. The books say what is in force.
#[derive(Clone)]
pub struct Setup {
    pub terms: Terms,
    /// The games of `terms`, already parsed.
    pub games: Vec<Installed>,
    pub preferences: Preferences,
    /// By game id, from each game's theme.
    pub paces: BTreeMap<String, Pace>,
    /// The keys that the config file sets.
    pub in_file: BTreeSet<String>,
    /// SHA-256 of the program, the config and each game file, by name.
    pub fingerprints: BTreeMap<String, String>,
    /// Menu settings that no longer fit the file, and why.
    pub dropped: Vec<(String, String)>,
}

impl Setup {
    pub(super) fn games_under(&self, terms: &Terms) -> Result<Vec<Installed>, FileError> {
        if *terms == self.terms { Ok(self.games.clone()) } else { Installed::all(terms) }
    }
}

pub(super) struct Offer {
    pub(super) setup: Setup,
    /// Comparing whole game files is too slow for every frame, so it is done once for each offer.
    change: Option<Change>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Nothing,
    Games,
    Money,
}

impl Offer {
    pub(super) fn new(setup: Setup) -> Self {
        Self { setup, change: None }
    }
}

/// A game that can be played here.
#[derive(Clone)]
pub struct Installed {
    pub id: String,
    pub rules: Arc<Game>,
    /// The game's stakes that are within the operator's limit, in credits, ascending. Never empty.
    pub bets: Vec<u64>,
    /// The exact return at each of `bets`, in millionths.
    pub returns: Vec<u64>,
}

impl Installed {
    pub fn all(terms: &Terms) -> Result<Vec<Self>, FileError> {
        let limit = terms.limits.max_bet.unwrap_or(Money(u64::MAX));
        let allowed = |bet: &u64| terms.denomination.times(*bet).is_ok_and(|stake| stake <= limit);
        let install = |game: &crate::ledger::GameTerms| {
            let rules = Game::parse(&Source::new(&game.id, &game.definition))?;
            let bets: Vec<u64> = rules.bets().iter().copied().take_while(allowed).collect();
            if bets.is_empty() {
                return Err(FileError::whole(&game.id, "every bet is above `limits.max_bet`"));
            }
            let returns = game.odds.iter().map(|odds| odds.rtp).take(bets.len()).collect();
            Ok(Self { id: game.id.clone(), rules: Arc::new(rules), bets, returns })
        };
        if terms.games.iter().all(|game| !game.enabled) {
            return Err(FileError::whole("games", "at least one must be on"));
        }
        terms.games.iter().filter(|game| game.enabled).map(install).collect()
    }
}

impl Machine {
    pub(super) fn advance_setup(&mut self) {
        if !self.can_commit() {
            return;
        }
        let Setup { terms, preferences, .. } = &self.offer.setup;
        if *preferences != self.books.preferences {
            let log = self.log_changes(&self.books.terms, preferences);
            return self.commit([Record::Preferences(preferences.clone())].into_iter().chain(log));
        }
        let change = *self.offer.change.get_or_insert_with(|| match &self.books.terms {
            now if now == terms => Change::Nothing,
            now if *now == Terms { games: now.games.clone(), ..terms.clone() } => Change::Games,
            _ => Change::Money,
        });
        let allowed = match change {
            Change::Nothing => false,
            Change::Games if self.books.identity.mode == Mode::Demo => self.books.between_rounds(),
            Change::Games | Change::Money => self.books.at_rest(),
        };
        if allowed && !matches!(self.state, State::Spin | State::Win(_)) {
            let log = self.log_changes(terms, preferences);
            self.commit([Record::Terms(terms.clone())].into_iter().chain(log));
        }
    }

    fn log_changes(&self, terms: &Terms, preferences: &Preferences) -> Vec<Record> {
        let changes = service::changes((&self.books.terms, &self.books.preferences), (terms, preferences));
        changes.into_iter().map(Record::Noted).collect()
    }

    pub(super) fn offer(&mut self, setup: Setup) {
        self.offer = Offer::new(setup);
        self.check_files();
    }

    /// Logs what has changed in the files since the books last saw them.
    pub(super) fn check_files(&mut self) {
        for (key, cause) in &self.offer.setup.dropped {
            self.deferred.push(Record::Override { key: key.clone(), value: None });
            self.deferred.push(Record::Noted(format!("{key} was handed back to the file: {cause}")));
        }
        for (name, hash) in &self.offer.setup.fingerprints {
            match self.books.fingerprints.get(name) {
                Some(old) if old == hash => continue,
                Some(old) => self
                    .deferred
                    .push(Record::Noted(format!("The hash of {name} changed from {old} to {hash}"))),
                None => {}
            }
            self.deferred.push(Record::Fingerprint { name: name.clone(), hash: hash.clone() });
        }
    }

    /// Whether a change of terms is waiting for zero credit.
    pub fn terms_waiting(&self) -> bool {
        self.offer.change.is_some_and(|change| change != Change::Nothing)
    }

    pub(super) fn install_games(&mut self) {
        self.offer.change = None;
        let (id, bet) = (self.game().id.clone(), self.bet());
        match self.offer.setup.games_under(&self.books.terms) {
            Ok(games) => self.games = games,
            Err(error) => return self.set_tilt(Tilt::BooksDamaged, Some(error.to_string())),
        }
        self.table = Table { session: self.table.session, ..Table::at(&self.games, &id, bet) };
        self.games_changed();
        // A press may have come while the change was being written.
        match self.state {
            State::Spin => self.enter(State::Idle),
            State::Hall { .. } | State::Fortune => self.enter_hall(),
            _ => {}
        }
    }

    pub(super) fn pace(&self) -> Pace {
        self.offer.setup.paces.get(&self.game().id).cloned().unwrap_or_default()
    }
}
