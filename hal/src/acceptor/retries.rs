//! Requests that drew only silence.
//!
//! A device is silent on what it lacks, and so is a noisy line. Silence is therefore never final:
//! the driver goes on without the answer, and asks again after pauses that double.

const FIRST_PAUSE_POLLS: u64 = 10;
/// How often a request may jump its pause because money is waiting on the answer.
const URGENT_TRIES: u8 = 16;

struct Retry<R> {
    request: R,
    pause_polls: u64,
    due_poll: u64,
    urgent_tries: u8,
}

pub struct Retries<R> {
    waiting: Vec<Retry<R>>,
    polls: u64,
}

impl<R: Clone + PartialEq> Retries<R> {
    pub fn new() -> Self {
        Self { waiting: Vec::new(), polls: 0 }
    }

    pub fn holds(&self, request: &R) -> bool {
        self.waiting.iter().any(|retry| retry.request == *request)
    }

    /// One that is already waiting keeps its pause.
    pub fn add(&mut self, request: R) {
        if !self.holds(&request) {
            let due_poll = self.polls + FIRST_PAUSE_POLLS;
            self.waiting.push(Retry { request, pause_polls: FIRST_PAUSE_POLLS, due_poll, urgent_tries: 0 });
        }
    }

    pub fn answered(&mut self, request: &R) {
        self.waiting.retain(|retry| retry.request != *request);
    }

    /// Counts a poll that found the device idle, and gives a request whose pause is over.
    pub fn due(&mut self) -> Option<R> {
        self.polls += 1;
        let retry = self.waiting.iter_mut().find(|retry| retry.due_poll <= self.polls)?;
        retry.pause_polls *= 2;
        retry.due_poll = self.polls + retry.pause_polls;
        Some(retry.request.clone())
    }

    /// Whether this request is waiting, and may be made at once.
    pub fn urge(&mut self, request: &R) -> bool {
        let may = |retry: &&mut Retry<R>| retry.request == *request && retry.urgent_tries < URGENT_TRIES;
        self.waiting.iter_mut().find(may).map(|retry| retry.urgent_tries += 1).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_until_the_answer_comes() {
        let mut retries = Retries::new();
        retries.add('a');
        let mut asked = |poll| retries.due().map(|request| (retries.add(request), poll).1);
        assert_eq!((1..400).filter_map(&mut asked).collect::<Vec<_>>(), [10, 30, 70, 150, 310]);
        assert_eq!((0..100).filter(|_| retries.urge(&'a')).count(), usize::from(URGENT_TRIES));
        retries.answered(&'a');
        assert_eq!((0..10_000).find_map(|_| retries.due()), None);
    }
}
