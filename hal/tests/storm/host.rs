//! The least host that keeps the acceptors' contract: it stores each report, and then answers it.

use std::time::Duration;

use reelhouse_hal::acceptor::{AcceptorCommand, Bookmark, Document, Held, Report, Step};
use reelhouse_hal::simulator::acceptor::Item;

/// What outlives a cut.
#[derive(Debug, Default)]
pub struct Books {
    pub held: Option<Held>,
    pub bookmark: Bookmark,
    pub credited: Vec<Item>,
    /// Each with its item, if it names one.
    pub disputes: Vec<Option<Item>>,
}

#[derive(Default)]
pub struct Host {
    pub books: Books,
    /// The report that is being stored, and when it will have been.
    pub writing: Option<(Duration, Report)>,
    pub healthy: bool,
    pub enabled: bool,
    /// It could not open its books, so it knows nothing and answers nothing.
    pub locked: bool,
}

fn item(document: &Document) -> Item {
    match document {
        Document::Note { value, .. } => Item::Note(*value),
        Document::Coin { value, .. } => Item::Coin(*value),
        Document::Ticket { number } => Item::Ticket(number.clone()),
    }
}

impl Books {
    pub fn would_take(&self, document: &Document) -> bool {
        let offered = item(document);
        let spent = self.credited.iter().chain(self.disputes.iter().flatten()).any(|it| *it == offered);
        match offered {
            Item::Ticket(number) => number.len() == 18 && !spent,
            note => note != Item::Note(0),
        }
    }

    pub fn store(&mut self, Report { step, bookmark }: Report) -> AcceptorCommand {
        self.bookmark = bookmark;
        let stacking = self.held.as_ref().filter(|held| !held.credited).map(|held| item(&held.document));
        match step {
            Step::Escrow(document) => {
                assert_eq!(self.held.replace(Held { document, credited: false }), None);
                return AcceptorCommand::Stack;
            }
            Step::Stacked => {
                self.credited.push(stacking.expect("nothing was being stacked"));
                self.held.iter_mut().for_each(|held| held.credited = true);
            }
            Step::Returned => self.held = None,
            Step::Closed => assert!(self.held.take().is_some_and(|held| held.credited)),
            Step::Unknown { .. } => {
                self.disputes.push(stacking);
                self.held = None;
            }
            Step::Counted(document) => self.credited.push(item(&document)),
            Step::Mark => {}
        }
        AcceptorCommand::Acknowledge
    }

    /// Nothing is credited that is not in the box, and whatever else is there has a dispute.
    /// One dispute may stand for any number of coins.
    pub fn agree_with(&self, stacked: &[Item], coins_excused: bool) -> Result<(), String> {
        let (mut left, mut disputes) = (stacked.to_vec(), self.disputes.clone());
        for item in &self.credited {
            let at = left.iter().position(|it| it == item).ok_or("credited and not stacked")?;
            left.remove(at);
        }
        left.retain(|item| !matches!(item, Item::Coin(_)) || disputes.is_empty() && !coins_excused);
        for named in [true, false] {
            left.retain(|item| {
                let wanted = named.then(|| item.clone());
                disputes.iter().position(|it| *it == wanted).map(|at| disputes.remove(at)).is_none()
            });
        }
        if left.is_empty() { Ok(()) } else { Err("stacked with no credit or dispute".into()) }
    }
}
