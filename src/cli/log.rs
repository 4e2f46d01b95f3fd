//! The log goes to stderr. Under systemd each line starts with its priority, for `journalctl -p`.

use std::{env, fmt, fs, io};

use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

pub fn start() {
    let log = tracing_subscriber::fmt().with_writer(io::stderr);
    if to_journal() { log.event_format(Journal).init() } else { log.with_target(false).without_time().init() }
}

/// The last word of a command that has failed.
pub fn fail(failure: &impl fmt::Display) {
    if !to_journal() {
        return eprintln!("reelhouse: {failure}");
    }
    tracing::error!("{failure}");
    // The service's console, which would otherwise be blank. A unit may have none.
    _ = fs::write("/dev/tty", format!("\nReelhouse cannot start: {failure}\n"));
}

/// A desktop's terminal may inherit the variable, so systemd.exec(5) says to compare the stream.
fn to_journal() -> bool {
    let stream = rustix::fs::fstat(io::stderr()).map(|stream| format!("{}:{}", stream.st_dev, stream.st_ino));
    stream.is_ok_and(|stream| env::var("JOURNAL_STREAM") == Ok(stream))
}

struct Journal;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N>
    for Journal
{
    fn format_event(&self, context: &FmtContext<S, N>, mut out: Writer, event: &Event) -> fmt::Result {
        let priority = match *event.metadata().level() {
            Level::ERROR => 3,
            Level::WARN => 4,
            _ => 6,
        };
        let mut text = String::new();
        context.format_fields(Writer::new(&mut text), event)?;
        text.lines().try_for_each(|line| writeln!(out, "<{priority}>{line}"))
    }
}
