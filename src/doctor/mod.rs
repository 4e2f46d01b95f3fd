//! `reelhouse doctor`: looks at everything that a cabinet needs, and names each remedy.
//! It opens no device and writes nothing, so it is safe beside a running game.

mod devices;
mod screen;
mod storage;
mod system;

use std::fmt;

use crate::runtime::config::Config;
use crate::runtime::host::{Host, Trouble};
use crate::runtime::store::Store;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Good(String),
    /// The cabinet will play, but not as well or as safely as it could.
    Warning(Trouble),
    Fault(Trouble),
}

fn good(text: impl Into<String>) -> Verdict {
    Verdict::Good(text.into())
}

fn warning(cause: impl Into<String>, remedy: impl Into<String>) -> Verdict {
    Verdict::Warning(Trouble::new(cause, remedy))
}

fn fault(cause: impl Into<String>, remedy: impl Into<String>) -> Verdict {
    Verdict::Fault(Trouble::new(cause, remedy))
}

impl From<Result<String, Trouble>> for Verdict {
    fn from(result: Result<String, Trouble>) -> Self {
        result.map_or_else(Self::Fault, Self::Good)
    }
}

pub struct Finding {
    pub subject: &'static str,
    pub verdict: Verdict,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mark, Trouble { cause, remedy }) = match &self.verdict {
            Verdict::Good(text) => return write!(f, "ok       {:<9} {text}", self.subject),
            Verdict::Warning(trouble) => ("warning", trouble),
            Verdict::Fault(trouble) => ("FAULT", trouble),
        };
        write!(f, "{mark:<8} {:<9} {cause}\n{:19}Remedy: {remedy}", self.subject, "")
    }
}

/// Where the game is to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Desktop,
    Console,
    /// On the console, under the package's unit.
    Service,
}

pub fn examine(host: &Host, setting: Setting, config: &Config, store: &Store) -> Vec<Finding> {
    let (desktop, service) = (setting == Setting::Desktop, setting == Setting::Service);
    let only = |wanted, verdicts| if wanted { verdicts } else { Vec::new() };
    let subjects = [
        ("display", if desktop { vec![good("a window on the desktop")] } else { screen::display(host) }),
        ("input", only(!desktop, vec![screen::input(host, config)])),
        ("sound", vec![screen::sound(host)]),
        ("ports", devices::ports(host, config)),
        ("gpio", devices::gpio(host, config)),
        ("random", devices::random(host, config)),
        ("books", storage::books(host, config, store)),
        ("service", only(service, system::service(host))),
        ("watchdog", only(service, vec![system::watchdog(host)])),
        ("clock", only(!desktop, vec![system::clock(host)])),
    ];
    let findings = |(subject, verdicts): (_, Vec<_>)| {
        verdicts.into_iter().map(move |verdict| Finding { subject, verdict })
    };
    subjects.into_iter().flat_map(findings).collect()
}

fn boot_options(host: &Host) -> Vec<String> {
    host.read("/proc/cmdline").split_whitespace().map(Into::into).collect()
}

fn is_pi_5(host: &Host) -> bool {
    host.read("/proc/device-tree/compatible").contains("brcm,bcm2712")
}
