use reelhouse_hal::acceptor::AcceptorCommand::{Acknowledge, Enable, Resume, Return, Stack};
use reelhouse_hal::acceptor::{Acceptor, AcceptorCommand, AcceptorEvent, Bookmark, Document, Held, Step};
use reelhouse_hal::fault::FaultKind;
use reelhouse_hal::mock::MockAcceptor;

use super::Clock;

const NOTE: Document = Document::Note { value: 500, currency: None };
const COIN: Document = Document::Coin { value: 25, currency: None };

#[derive(Default)]
struct Host {
    device: MockAcceptor,
    clock: Clock,
    bookmark: Bookmark,
}

impl Host {
    fn offered(document: Document) -> Self {
        let mut host = Self::default();
        host.resume(None);
        host.say(Enable(true));
        host.device.insert(document.clone());
        assert!(host.device.busy());
        assert_eq!(
            host.listen(),
            [if document == COIN { Step::Counted(COIN) } else { Step::Escrow(document) }]
        );
        host
    }

    fn listen(&mut self) -> Vec<Step> {
        let mut steps = Vec::new();
        for event in self.clock.run(400, |now| self.device.poll(now)) {
            if let AcceptorEvent::Report(report) = event {
                self.bookmark = report.bookmark;
                steps.push(report.step);
            }
        }
        assert!(!self.device.busy());
        steps
    }

    fn say(&mut self, command: AcceptorCommand) -> Vec<Step> {
        self.device.command(command);
        self.listen()
    }

    fn resume(&mut self, credited: Option<bool>) -> Vec<Step> {
        let held = credited.map(|credited| Held { document: NOTE, credited });
        self.say(Resume { held, bookmark: self.bookmark.clone() })
    }
}

#[test]
fn notes_go_through_one_at_a_time_and_only_while_enabled() {
    let mut host = Host::offered(NOTE);
    host.device.insert(NOTE);
    assert_eq!(host.say(Stack), [Step::Stacked]);
    assert_eq!(host.say(Acknowledge), [Step::Closed]);
    assert_eq!(host.say(Acknowledge), [Step::Escrow(NOTE)]);
    assert_eq!(host.say(Return), []);
    host.say(Enable(false));
    host.device.insert(NOTE);
    assert_eq!(
        (host.device.stacked(), host.device.stacked_value(), host.device.returned()),
        (vec![NOTE], 500, 2)
    );
}

#[test]
fn a_restart_settles_the_held_note_by_what_happened_to_it() {
    assert_eq!(Host::offered(NOTE).resume(Some(false)), [Step::Returned]);
    let mut host = Host::offered(NOTE);
    host.device.command(Stack);
    assert_eq!(host.resume(Some(false)), [Step::Stacked]);
    assert_eq!(host.resume(Some(false)), [Step::Stacked]);
    assert_eq!(host.resume(Some(true)), [Step::Closed]);
    assert_eq!(host.resume(None), []);
    assert_eq!(host.device.stacked_value(), 500);
    assert_eq!(Host::default().resume(Some(false)), [Step::Stacked]);
    assert_eq!(Host::default().resume(Some(true)), [Step::Closed]);
}

#[test]
fn a_coin_is_reported_again_only_if_its_bookmark_was_not_stored() {
    let mut host = Host::offered(COIN);
    host.bookmark = Bookmark::default();
    assert_eq!(host.resume(None), [Step::Counted(COIN)]);
    assert_eq!(host.resume(None), []);
}

#[test]
fn a_fault_in_mid_stack_is_settled_once_it_is_mended() {
    for (fault, step, kept) in [(FaultKind::Jam, Step::Returned, 0), (FaultKind::Offline, Step::Stacked, 500)]
    {
        let mut host = Host::offered(NOTE);
        host.device.set_fault(Some(fault));
        assert_eq!(host.say(Stack), []);
        host.device.set_fault(None);
        assert_eq!((host.listen(), host.device.stacked_value()), (vec![step], kept));
    }
}
