//! The driver's half of the conversation with the host, which is the same in every protocol.

use super::{AcceptorCommand, Bookmark, Document, Held, Protocol, Report, Settings, Step};

/// What stands where a device has read a note but cannot put a value on it.
pub const UNRECOGNISED: Document = Document::Note { value: 0, currency: None };

pub struct Desk {
    protocol: Protocol,
    tickets: bool,
    resumed: bool,
    enabled: bool,
    /// The held document dates from before a restart.
    recovering: bool,
    held: Option<Held>,
    unanswered: Option<Step>,
    unsent: Option<Report>,
    stored_memo: Vec<u8>,
    /// The document in escrow is to go back. The protocol clears this once it has.
    pub refusing: bool,
    /// The device may have been told to stack the held document.
    pub stack_sent: bool,
    /// With a document held: its outcome may not show in the usual way. With none: the device
    /// may yet mention one that is already in dispute. Stored with each report.
    pub doubt: bool,
    /// The protocol's own part of the bookmark. Stored with each report.
    pub memo: Vec<u8>,
}

impl Desk {
    pub fn new(settings: &Settings) -> Self {
        Self {
            protocol: settings.protocol,
            tickets: settings.tickets,
            resumed: false,
            enabled: false,
            recovering: false,
            held: None,
            unanswered: None,
            unsent: None,
            stored_memo: Vec::new(),
            refusing: false,
            stack_sent: false,
            doubt: false,
            memo: Vec::new(),
        }
    }

    pub fn command(&mut self, command: AcceptorCommand) {
        match command {
            AcceptorCommand::Resume { held, bookmark } => self.resume(held, &bookmark),
            AcceptorCommand::Enable(enabled) => self.enabled = enabled,
            answer => match (self.unanswered.take(), answer) {
                (Some(Step::Escrow(document)), AcceptorCommand::Stack) => {
                    self.held = Some(Held { document, credited: false });
                    self.stack_sent = false;
                }
                (Some(Step::Escrow(_)), _) => self.refusing = true,
                (Some(Step::Stacked), _) => self.held.iter_mut().for_each(|held| held.credited = true),
                (Some(Step::Returned | Step::Closed | Step::Unknown { .. }), _) => {
                    (self.held, self.recovering) = (None, false);
                }
                _ => {}
            },
        }
    }

    fn resume(&mut self, held: Option<Held>, bookmark: &Bookmark) {
        (self.resumed, self.recovering, self.stack_sent) = (true, held.is_some(), true);
        self.held = held;
        match &bookmark.0[..] {
            [protocol, doubt, memo @ ..] if *protocol == self.protocol as u8 => {
                (self.doubt, self.memo, self.stored_memo) = (*doubt != 0, memo.to_vec(), memo.to_vec());
            }
            _ if self.stacking().is_some() => self.unknown("the acceptor was changed while it was stacking"),
            _ => {}
        }
    }

    pub fn resumed(&self) -> bool {
        self.resumed
    }

    /// Whether the host has answered everything, so that the device may move on.
    pub fn free(&self) -> bool {
        self.resumed && self.unanswered.is_none()
    }

    pub fn accepting(&self) -> bool {
        self.enabled && !self.recovering
    }

    /// The held document, while its outcome is still open.
    pub fn stacking(&self) -> Option<&Document> {
        self.held.as_ref().filter(|held| !held.credited).map(|held| &held.document)
    }

    pub fn credited(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.credited)
    }

    pub fn empty(&self) -> bool {
        self.held.is_none()
    }

    /// Asks the host about a document in escrow.
    pub fn offer(&mut self, document: Document) {
        if matches!(document, Document::Ticket { .. }) && !self.tickets {
            self.refusing = true;
        } else {
            self.settle(Step::Escrow(document));
        }
    }

    /// Reports a step that leaves nothing in doubt.
    pub fn settle(&mut self, step: Step) {
        self.doubt = false;
        self.report(step);
    }

    pub fn unknown(&mut self, detail: impl Into<String>) {
        self.doubt = true;
        self.report(Step::Unknown { detail: detail.into() });
    }

    /// The held document has gone and the device has not said where.
    pub fn vanished(&mut self, detail: &str) {
        // In escrow mode nothing is stacked unasked.
        if self.stack_sent { self.unknown(detail) } else { self.settle(Step::Returned) }
    }

    /// The memo that went with the last report.
    pub fn stored_memo(&self) -> &[u8] {
        &self.stored_memo
    }

    /// Makes a change of doubt durable.
    pub fn set_doubt(&mut self, doubt: bool) {
        if std::mem::replace(&mut self.doubt, doubt) != doubt {
            self.report(Step::Mark);
        }
    }

    pub fn report(&mut self, step: Step) {
        debug_assert!(self.free(), "{step:?} would hide {:?}", self.unanswered);
        let bookmark = Bookmark([&[self.protocol as u8, u8::from(self.doubt)], &self.memo[..]].concat());
        self.stored_memo.clone_from(&self.memo);
        self.unanswered = Some(step.clone());
        self.unsent = Some(Report { step, bookmark });
    }

    pub fn take_report(&mut self) -> Option<Report> {
        self.unsent.take()
    }
}

/// Devices pad a barcode in different ways, so the number ends at the first non-digit.
pub fn ticket(barcode: &[u8]) -> Document {
    let digits = barcode.iter().take_while(|byte| byte.is_ascii_digit());
    Document::Ticket { number: digits.map(|&digit| char::from(digit)).collect() }
}

/// A currency code from a device. One that is not letters becomes ISO 4217's "no currency".
pub fn currency(code: &[u8]) -> Option<String> {
    let letters = code.iter().all(u8::is_ascii_uppercase);
    Some(if letters { code.iter().map(|&letter| char::from(letter)).collect() } else { "XXX".into() })
}

/// For the text of a dispute, which must not show a ticket's number.
pub fn describe(document: &Document) -> String {
    match document {
        Document::Note { value, .. } | Document::Coin { value, .. } => format!("{value} minor units"),
        Document::Ticket { .. } => "a ticket".into(),
    }
}
