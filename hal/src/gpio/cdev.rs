//! The `gpiocdev` back end, which needs only the kernel's character device.

use std::io;
use std::path::Path;
use std::time::Duration;

use gpiocdev::Request;
use gpiocdev::line::{Bias, Direction, EdgeDetection, EdgeKind, Value};

use super::chip::{Chip, Edge, Level, Lines, Pull};

/// The chips behind the 40-pin header. Their numbers change from kernel to kernel.
const PI_LABELS: [&str; 3] = ["pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1"];
/// The most that the kernel will hold for one request.
const EDGES_BUFFERED: u32 = 1024;

pub struct Gpiocdev(gpiocdev::Chip);

fn failed(error: gpiocdev::Error) -> io::Error {
    let kind = match &error {
        gpiocdev::Error::Uapi(_, gpiocdev_uapi::Error::Os(errno)) => {
            io::Error::from_raw_os_error(errno.0).kind()
        }
        _ => io::ErrorKind::Other,
    };
    io::Error::new(kind, format!("gpiocdev: {error}"))
}

fn value(level: Level) -> Value {
    if level == Level::High { Value::Active } else { Value::Inactive }
}

impl Gpiocdev {
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let open = |path: &Path| {
            gpiocdev::Chip::from_path(path).map_err(|error| format!("gpiocdev: {}: {error}", path.display()))
        };
        if let Some(path) = path {
            return open(path).map(Self).map_err(io::Error::other);
        }
        let mut why_not = "gpiocdev: no Raspberry Pi GPIO chip was found".to_owned();
        for path in gpiocdev::chip::chips().map_err(failed)? {
            match open(&path) {
                Ok(chip) if chip.info().is_ok_and(|info| PI_LABELS.contains(&&*info.label)) => {
                    return Ok(Self(chip));
                }
                Ok(_) => {}
                Err(error) => why_not = error,
            }
        }
        Err(io::Error::other(why_not))
    }
}

impl Chip for Gpiocdev {
    fn claim(&self, inputs: &[(u8, Pull)], outputs: &[(u8, Level)]) -> io::Result<Box<dyn Lines>> {
        let mut request = Request::builder();
        request
            .on_chip(self.0.path())
            .with_consumer("reelhouse")
            .with_kernel_event_buffer_size(EDGES_BUFFERED);
        for &(pin, pull) in inputs {
            let bias = match pull {
                Pull::Up => Bias::PullUp,
                Pull::Down => Bias::PullDown,
                Pull::None => Bias::Disabled,
            };
            request
                .with_line(pin.into())
                .as_input()
                .with_bias(bias)
                .with_edge_detection(EdgeDetection::BothEdges);
        }
        for &(pin, level) in outputs {
            request.with_line(pin.into()).as_output(value(level));
        }
        Ok(Box::new(request.request().map_err(failed)?))
    }

    fn is_spare(&self, pin: u8) -> io::Result<bool> {
        Ok(self.0.line_info(pin.into()).is_ok_and(|line| !line.used && line.direction == Direction::Input))
    }
}

impl Lines for Request {
    fn read(&mut self, pin: u8) -> io::Result<Level> {
        Ok(Level::of(self.value(pin.into()).map_err(failed)? == Value::Active))
    }

    fn write(&mut self, pin: u8, level: Level) -> io::Result<()> {
        self.set_value(pin.into(), value(level)).map_err(failed)
    }

    fn next_edge(&mut self, wait: Duration) -> io::Result<Option<Edge>> {
        if !self.wait_edge_event(wait).map_err(failed)? {
            return Ok(None);
        }
        let event = self.read_edge_event().map_err(failed)?;
        let level = Level::of(event.kind == EdgeKind::Rising);
        Ok(Some(Edge { pin: event.offset as u8, level, at: Duration::from_nanos(event.timestamp_ns) }))
    }
}
