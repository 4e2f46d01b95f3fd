//! The port loop, over real ptys and in real time.

use std::fs;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use reelhouse_hal::acceptor::{
    self, Acceptor, AcceptorCommand, AcceptorEvent, Bookmark, Protocol, Report, Settings, Step,
};
use reelhouse_hal::fault::{Fault, FaultKind};
use reelhouse_hal::serial::Pty;
use reelhouse_hal::simulator::acceptor::{Model, SimulatedAcceptor};

/// Generous, since the machine may be busy. No test waits this long unless it fails.
const PATIENCE: Duration = Duration::from_secs(40);

fn next_health(acceptor: &mut dyn Acceptor) -> Option<Fault> {
    let started = Instant::now();
    loop {
        match acceptor.poll(Duration::ZERO) {
            Some(AcceptorEvent::Health(fault)) => return fault,
            Some(AcceptorEvent::Report(Report { step: Step::Mark, .. })) => {
                acceptor.command(AcceptorCommand::Acknowledge)
            }
            Some(report) => panic!("{report:?}"),
            None => thread::sleep(Duration::from_millis(5)),
        }
        assert!(started.elapsed() < PATIENCE, "{:?}", acceptor.trace());
    }
}

fn plug_in(settings: &Settings) -> Pty<SimulatedAcceptor> {
    let pty = Pty::serve(SimulatedAcceptor::new(settings, Model::Full)).unwrap();
    std::os::unix::fs::symlink(pty.path(), &settings.port).unwrap();
    pty
}

fn open(port: &Path) -> (Settings, Box<dyn Acceptor>) {
    let settings = Settings::new(Protocol::Ebds, port.to_str().unwrap());
    let mut acceptor = acceptor::open(&settings);
    acceptor.command(AcceptorCommand::Resume { held: None, bookmark: Bookmark::default() });
    (settings, acceptor)
}

#[test]
fn a_port_that_is_late_or_unplugged_is_reported_and_picked_up_again() {
    let folder = tempfile::tempdir().unwrap();
    let (settings, mut acceptor) = open(&folder.path().join("ttyUSB0"));
    let fault = next_health(&mut *acceptor).unwrap();
    assert_eq!(fault.kind, FaultKind::Offline);
    assert!(fault.detail.contains(&settings.port) && fault.detail.contains("No such file"), "{fault:?}");
    for _ in 0..2 {
        let pty = plug_in(&settings);
        while next_health(&mut *acceptor).is_some() {}
        assert_eq!(acceptor.trace().identity, format!("ebds on {}, model 01 revision 01", settings.port));
        fs::remove_file(&settings.port).unwrap();
        drop(pty);
        assert_eq!(next_health(&mut *acceptor).unwrap().kind, FaultKind::Offline);
    }
}

#[test]
fn a_second_program_cannot_share_a_port() {
    let folder = tempfile::tempdir().unwrap();
    let port = folder.path().join("ttyUSB0");
    let (settings, mut first) = open(&port);
    let _pty = plug_in(&settings);
    while next_health(&mut *first).is_some() {}
    let (_, mut second) = open(&port);
    assert_eq!(next_health(&mut *second).unwrap().kind, FaultKind::Offline);
    drop(first);
    while next_health(&mut *second).is_some() {}
}

#[test]
fn a_file_that_is_not_a_port_is_reported_and_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (_, mut acceptor) = open(file.path());
    assert_eq!(next_health(&mut *acceptor).unwrap().kind, FaultKind::Offline);
    assert_eq!(fs::read(file.path()).unwrap(), b"");
}
