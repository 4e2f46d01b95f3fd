//! Carries the machine's commits to the ledger, and keeps trying while the disk refuses them.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use crate::ledger::journal::JournalError;
use crate::ledger::{Commit, Ledger, LedgerError};
use crate::machine::{Event, Tilt};

const RETRY_AFTER: Duration = Duration::from_secs(2);
/// A disk that takes this long over one commit is as good as gone.
const STALLED_AFTER: Duration = Duration::from_secs(5);

type Answer = Result<(), LedgerError>;

enum Route {
    /// On virtual time, of which a commit `takes` none unless a slow disk is simulated.
    Inline {
        ledger: Box<Ledger>,
        answer: Option<Answer>,
        takes: Duration,
    },
    Thread {
        commits: Sender<Commit>,
        answers: Receiver<Answer>,
        thread: thread::JoinHandle<()>,
    },
}

enum Stage {
    Writing { since: Duration, stalled: bool },
    Refused { at: Duration },
}

pub struct Writer {
    route: Route,
    unanswered: Option<(Commit, Stage)>,
}

impl Writer {
    pub fn inline(ledger: Ledger) -> Self {
        let route = Route::Inline { ledger: Box::new(ledger), answer: None, takes: Duration::ZERO };
        Self { route, unanswered: None }
    }

    pub fn set_commit_time(&mut self, time: Duration) {
        if let Route::Inline { takes, .. } = &mut self.route {
            *takes = time;
        }
    }

    /// A writer on a thread of its own, so that no frame waits for a sync.
    pub fn spawn(mut ledger: Ledger) -> Self {
        let (commits, inbox) = mpsc::channel::<Commit>();
        let (outbox, answers) = mpsc::channel();
        let thread = thread::spawn(move || {
            for commit in inbox {
                if outbox.send(ledger.commit(&commit)).is_ok() {
                    tidy(&mut ledger);
                }
            }
        });
        Self { route: Route::Thread { commits, answers, thread }, unanswered: None }
    }

    /// Waits for any compaction, so that the folder is free. A disk that has stalled is left behind.
    pub fn close(self) {
        if let (Route::Thread { commits, thread, .. }, None | Some((_, Stage::Refused { .. }))) =
            (self.route, self.unanswered)
        {
            drop(commits);
            _ = thread.join();
        }
    }

    pub fn send(&mut self, commit: Commit, now: Duration) {
        match &mut self.route {
            Route::Inline { ledger, answer, .. } => {
                *answer = Some(ledger.commit(&commit));
                tidy(ledger);
            }
            // A dead thread shows as a closed channel in `poll`.
            Route::Thread { commits, .. } => _ = commits.send(commit.clone()),
        }
        self.unanswered = Some((commit, Stage::Writing { since: now, stalled: false }));
    }

    pub fn died(&self) -> bool {
        matches!(&self.route, Route::Thread { thread, .. } if thread.is_finished())
    }

    /// Whether a commit is being written, and the disk has neither refused it nor stalled.
    pub fn busy(&self) -> bool {
        matches!(self.unanswered, Some((_, Stage::Writing { stalled: false, .. })))
    }

    pub fn poll(&mut self, now: Duration) -> Option<Event> {
        let due = |(_, stage): &mut (Commit, Stage)| matches!(stage, Stage::Refused { at } if now >= *at + RETRY_AFTER);
        if let Some((commit, _)) = self.unanswered.take_if(due) {
            self.send(commit, now);
        }
        let (_, stage) = self.unanswered.as_mut()?;
        let answer = match &mut self.route {
            Route::Inline { answer, takes, .. } => {
                let due = matches!(stage, Stage::Writing { since, .. } if now >= *since + *takes);
                answer.take_if(|_| due).ok_or(TryRecvError::Empty)
            }
            Route::Thread { answers, .. } => answers.try_recv(),
        };
        match (answer, &mut *stage) {
            (Ok(Ok(())), _) => {
                self.unanswered = None;
                Some(Event::Committed)
            }
            (Ok(Err(error)), _) => {
                let tilt = tilt_for(&error);
                *stage = Stage::Refused { at: now };
                self.unanswered.take_if(|_| tilt != Tilt::Storage);
                Some(Event::Locked(tilt, error.to_string()))
            }
            (Err(TryRecvError::Disconnected), _) => {
                self.unanswered = None;
                Some(Event::Locked(Tilt::OutOfBalance, "the ledger's writer has stopped".into()))
            }
            (Err(_), Stage::Writing { since, stalled }) if !*stalled && now >= *since + STALLED_AFTER => {
                *stalled = true;
                Some(Event::Locked(Tilt::Storage, "the disk is not answering".into()))
            }
            (Err(_), _) => None,
        }
    }
}

/// A failure here comes up again at the next commit, which is where it stops play.
fn tidy(ledger: &mut Ledger) {
    if let Err(error) = ledger.tidy() {
        tracing::warn!("the journal could not be compacted: {error}");
    }
}

pub fn tilt_for(error: &LedgerError) -> Tilt {
    match error {
        LedgerError::Journal(JournalError::Io(_) | JournalError::Halted(_)) => Tilt::Storage,
        LedgerError::Journal(JournalError::NoBooks) => Tilt::NoBooks,
        LedgerError::Journal(_) | LedgerError::Unreadable(_) => Tilt::BooksDamaged,
        LedgerError::Inconsistent { .. } => Tilt::OutOfBalance,
    }
}
