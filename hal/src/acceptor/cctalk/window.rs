//! The device's buffer of its last five events, and what is new in it.

pub type Pair = [u8; 2];

const DEPTH: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Window {
    /// Runs from 1 to 255 and wraps to 1. It is 0 only after a reset.
    pub counter: u8,
    /// Newest first. Fewer than five where the older ones were never seen.
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Event(Pair),
    Restarted,
    /// Some events have left the buffer unseen.
    Overrun,
    /// The device was out of touch, and a restart might not show.
    Gap,
}

impl Window {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (&counter, pairs) = bytes.split_first()?;
        Some(Self { counter, pairs: pairs.as_chunks().0.to_vec() })
    }

    pub fn bytes(&self) -> Vec<u8> {
        [&[self.counter], self.pairs.as_flattened()].concat()
    }

    /// What happened between `self` and a full window, oldest first, each with the window after it.
    pub fn news_until(&self, now: &Self) -> Vec<(News, Self)> {
        let (then, counter) = (usize::from(self.counter), usize::from(now.counter));
        let new = if counter >= then { counter - then } else { counter + 255 - then };
        let lines_up = now.pairs.iter().skip(new).zip(&self.pairs).all(|(now, then)| now == then);
        // New events can hide the zero of a restart, but not the empty slots behind them.
        let fresh = counter < DEPTH && now.pairs[counter..].iter().all(|pair| *pair == [0, 0]);
        let (first, new) = match new {
            _ if counter == 0 => ((then != 0).then_some(News::Restarted), 0),
            ..DEPTH if lines_up => (None, new),
            _ if fresh => (Some(News::Restarted), counter),
            DEPTH => (None, new),
            // Nothing shows which of these are new, if any.
            ..DEPTH => (Some(News::Overrun), 0),
            _ => (Some(News::Overrun), DEPTH),
        };
        let events = (0..new).rev().map(|age| (News::Event(now.pairs[age]), now.earlier(age, false)));
        first
            .map(|news| (news, now.earlier(new, news == News::Restarted)))
            .into_iter()
            .chain(events)
            .collect()
    }

    /// The window as it stood `events` ago.
    fn earlier(&self, events: usize, may_be_zero: bool) -> Self {
        let counter = match usize::from(self.counter).checked_sub(events) {
            Some(counter) if counter > 0 || may_be_zero => counter,
            _ => usize::from(self.counter) + 255 - events,
        };
        Self { counter: counter as u8, pairs: self.pairs[events..].to_vec() }
    }
}

#[cfg(test)]
mod tests {
    use super::News::*;
    use super::*;

    /// A window of coin positions, newest first.
    fn window(counter: u8, coins: [u8; 5]) -> Window {
        Window { counter, pairs: coins.map(|coin| [coin, 0]).into() }
    }

    /// Also checks that a restart after any step finds exactly the steps that are left.
    fn news(then: &Window, now: &Window) -> Vec<News> {
        let steps = then.news_until(now);
        for (done, (_, stored)) in steps.iter().enumerate() {
            assert_eq!(stored.news_until(now), steps[done + 1..]);
        }
        steps.into_iter().map(|(news, _)| news).collect()
    }

    fn coins<const N: usize>(positions: [u8; N]) -> Vec<News> {
        positions.map(|coin| Event([coin, 0])).into()
    }

    #[test]
    fn the_counter_wraps_to_one() {
        assert_eq!(news(&window(255, [5, 4, 3, 2, 1]), &window(1, [6, 5, 4, 3, 2])), coins([6]));
        assert_eq!(news(&window(253, [1; 5]), &window(3, [6, 5, 4, 3, 2])), coins([2, 3, 4, 5, 6]));
        assert_eq!(news(&window(0, [0; 5]), &window(2, [6, 5, 0, 0, 0])), coins([5, 6]));
        assert_eq!(news(&window(9, [1; 5]), &window(9, [1; 5])), []);
    }

    #[test]
    fn a_restart_shows_even_when_new_events_hide_the_zero() {
        assert_eq!(news(&window(9, [1; 5]), &window(0, [0; 5])), [Restarted]);
        assert_eq!(news(&window(9, [1; 5]), &window(1, [4, 0, 0, 0, 0])), [Restarted, Event([4, 0])]);
        assert_eq!(news(&window(255, [1; 5]), &window(1, [4, 0, 0, 0, 0])), [Restarted, Event([4, 0])]);
    }

    #[test]
    fn lost_events_and_a_history_that_does_not_line_up_are_overruns() {
        let overrun = [vec![Overrun], coins([2, 3, 4, 5, 6])].concat();
        assert_eq!(news(&window(9, [1; 5]), &window(15, [6, 5, 4, 3, 2])), overrun);
        assert_eq!(news(&window(9, [1; 5]), &window(10, [6, 5, 4, 3, 2])), [Overrun]);
    }
}
