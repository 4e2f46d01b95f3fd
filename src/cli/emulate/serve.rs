//! Serving a device on a pty, with orders from stdin and news to stdout.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use encoding_rs_io::DecodeReaderBytes;
use reelhouse_hal::serial::Pty;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::{Failure, Puppet};

const LONGEST_LINE: u64 = 1000;

/// Runs until stdin ends or a signal comes. A bad order is reported and the device carries on.
pub(super) fn serve(device: impl Puppet, link: Option<&Path>) -> Result<(), Failure> {
    let pty = Pty::serve(device)?;
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, stop.clone())?;
    }
    let _link = link.map(|link| Link::make(link, pty.path())).transpose()?;
    let mut stdout = io::stdout();
    writeln!(stdout, "{}", pty.path())?;
    let (lines, mut number, mut mistakes) = (read_lines(), 0, 0);
    while !stop.load(Ordering::Relaxed) {
        match lines.recv_timeout(Duration::from_millis(10)) {
            Ok(line) => {
                number += 1;
                let line = line.map_err(|error| Failure::BadInput(format!("stdin:{number}: {error}")))?;
                let order = line.split('#').next().unwrap_or_default();
                if let [order, arguments @ ..] = &order.split_whitespace().collect::<Vec<_>>()[..]
                    && let Err(cause) = pty.with(|device| device.obey(&order.to_ascii_lowercase(), arguments))
                {
                    eprintln!("stdin:{number}: {cause}");
                    mistakes += 1;
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        pty.with(Puppet::news).iter().try_for_each(|line| writeln!(stdout, "{line}"))?;
    }
    match mistakes {
        0 => Ok(()),
        _ => Err(Failure::BadInput(format!("{mistakes} of {number} lines were not understood"))),
    }
}

fn read_lines() -> Receiver<io::Result<String>> {
    let (sender, lines) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut input = BufReader::new(DecodeReaderBytes::new(io::stdin()));
        loop {
            let mut line = String::new();
            let line = match input.by_ref().take(LONGEST_LINE).read_line(&mut line) {
                Ok(0) => return,
                Ok(length) if length as u64 == LONGEST_LINE => {
                    Err(io::Error::other(format!("a line must be under {LONGEST_LINE} bytes")))
                }
                read => read.map(|_| line),
            };
            if sender.send(line).is_err() {
                return;
            }
        }
    });
    lines
}

/// Removed at exit, since the next pty of that name may be somebody's terminal.
struct Link<'a>(&'a Path);

impl<'a> Link<'a> {
    fn make(path: &'a Path, pty: &str) -> Result<Self, Failure> {
        let failed = |error| Failure::Failed(format!("{}: {error}", path.display()));
        // Only what a killed emulator has left behind may be replaced.
        if fs::read_link(path).is_ok_and(|target| target.starts_with("/dev/pts")) {
            fs::remove_file(path).map_err(failed)?;
        }
        std::os::unix::fs::symlink(pty, path).map_err(failed)?;
        Ok(Self(path))
    }
}

impl Drop for Link<'_> {
    fn drop(&mut self) {
        fs::remove_file(self.0).ok();
    }
}
