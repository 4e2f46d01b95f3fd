//! The line that a script's `status` step prints.

use serde::Serialize;

use super::cabinet::Cabinet;
use crate::ledger::Money;

#[derive(Debug, Serialize)]
pub struct Status<'a> {
    pub state: String,
    pub game: &'a str,
    pub credit: Money,
    pub bet: Money,
    pub win: Money,
    pub games_played: u64,
    pub board: Vec<Vec<&'a str>>,
    pub tilts: Vec<String>,
    pub tickets: Vec<PrintedTicket<'a>>,
    /// Debited for a ticket or a handpay, and not yet paid.
    pub pending: Money,
    /// Apart from `credit`: it can be staked but not cashed out.
    pub promotional: Money,
    pub disputes: usize,
    /// The line shown to the player, such as why a ticket came back.
    pub notice: Option<&'a str>,
    /// The titles of the open menu and dialog.
    pub page: Option<&'a str>,
    pub dialog: Option<&'a str>,
}

#[derive(Debug, Serialize)]
pub struct PrintedTicket<'a> {
    pub number: &'a str,
    pub amount: Money,
}

impl<'a> Status<'a> {
    pub fn of(cabinet: &'a Cabinet) -> Self {
        let machine = cabinet.machine();
        let (books, game, table) = (machine.books(), machine.game(), machine.table());
        let name = |symbol: &crate::game::Symbol| game.rules.symbols()[usize::from(symbol.0)].as_str();
        Self {
            state: machine.state().to_string(),
            game: &game.id,
            credit: books.credit,
            bet: machine.stake(),
            win: table.outcome.map_or_else(|| machine.shown_win(), |outcome| outcome.paid),
            games_played: books.meters.games_played,
            board: table.spin.board.iter().map(|reel| reel.iter().map(name).collect()).collect(),
            tilts: machine.tilts().list().iter().map(|(tilt, _)| tilt.to_string()).collect(),
            tickets: cabinet
                .tickets()
                .iter()
                .map(|(number, amount)| PrintedTicket { number, amount: *amount })
                .collect(),
            pending: books.pending(),
            promotional: books.promotional,
            disputes: books.open_disputes().count(),
            notice: match machine.service() {
                Some(service) => service.message.as_ref().map(|(text, _)| text.as_str()),
                None => machine.notice().map(|notice| notice.text.as_str()),
            },
            page: machine.service().map(|service| service.page.title.as_str()),
            dialog: machine.dialog().map(|dialog| dialog.title.as_str()),
        }
    }
}
