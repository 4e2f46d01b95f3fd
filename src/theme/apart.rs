//! Drawing an owner's SVG in a process of its own.
//!
//! A few lines of SVG can ask for hours of work, gigabytes, or a deeper stack than there is, and in too
//! many ways to list: patterns, markers, filters, selectors, entities. Only a process can be stopped at a
//! limit, or die without taking the cabinet with it.

use std::error::Error;
use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use resvg::tiny_skia::{IntSize, Pixmap};
use rlimit::Resource;
use signal_hook::consts::SIGXCPU;

use super::Origin;
use super::decode::{Canvas, Flaw};
use super::fonts::Fonts;

/// The name that the program is started under to draw one picture.
const PAINTER: &str = "reelhouse-painter";
const MAX_MEMORY_MIB: u64 = 512;
/// The painter's exit status when it writes a [`Flaw`] in place of pixels.
const FLAWED: u8 = 2;

static AVAILABLE: AtomicBool = AtomicBool::new(false);

/// A program calls this first, and exits with what it returns, if anything: it was started as a painter.
/// One that does not, such as a test, draws every picture itself.
pub fn serve_as_painter() -> Option<ExitCode> {
    AVAILABLE.store(true, Ordering::Relaxed);
    let mut args = std::env::args_os();
    args.next().filter(|name| name == PAINTER)?;
    let (canvas, theme) = (args.next()?, args.next()?);
    Some(serve(&canvas.to_string_lossy(), Origin::Folder(theme.into())).unwrap_or(ExitCode::FAILURE))
}

pub(super) fn available() -> bool {
    AVAILABLE.load(Ordering::Relaxed)
}

/// Of processor time, so that a busy machine refuses nothing. The most is inside the service's watchdog.
pub(super) fn seconds_allowed(Canvas { size: (w, h), .. }: Canvas) -> u64 {
    (3 + u64::from(w * h) / 120_000).min(20)
}

fn serve(canvas: &str, theme: Origin) -> Result<ExitCode, Box<dyn Error>> {
    let (canvas, mut svg): (Canvas, _) = (serde_json::from_str(canvas)?, Vec::new());
    for (resource, most) in [
        (Resource::CPU, seconds_allowed(canvas)),
        (Resource::DATA, MAX_MEMORY_MIB << 20),
        (Resource::CORE, 0),
    ] {
        let (soft, hard) = resource.get()?;
        resource.set(soft.min(most), hard)?;
    }
    io::stdin().read_to_end(&mut svg)?;
    let (answer, status) = match canvas.svg(&svg, || Fonts::of(&theme).0) {
        Ok(pixmap) => (pixmap.take(), ExitCode::SUCCESS),
        Err(flaw) => (serde_json::to_vec(&flaw)?, FLAWED.into()),
    };
    io::stdout().write_all(&answer)?;
    Ok(status)
}

/// `theme` is the folder whose fonts the SVG may use.
pub(super) fn draw(svg: &[u8], canvas: Canvas, theme: &Path) -> Result<Pixmap, Flaw> {
    let run = || {
        // This path is the running program, even once an upgrade has replaced its file.
        let mut painter = Command::new("/proc/self/exe");
        painter.arg0(PAINTER).arg(serde_json::to_string(&canvas)?).arg(theme);
        let mut painter =
            painter.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        // It reads all before it writes. If it dies first, its status says why.
        let _ = painter.stdin.take().map(|mut input| input.write_all(svg));
        painter.wait_with_output()
    };
    let output = run().map_err(|error| Flaw::bad(format!("cannot start a process to draw it: {error}")))?;
    let failed = || Flaw::bad(format!("cannot be drawn ({}); export it as a PNG", output.status));
    match (output.status.code(), output.status.signal()) {
        (Some(0), _) => IntSize::from_wh(canvas.size.0, canvas.size.1)
            .and_then(|size| Pixmap::from_vec(output.stdout, size))
            .ok_or_else(failed),
        (Some(code), _) if code == i32::from(FLAWED) => {
            Err(serde_json::from_slice(&output.stdout).unwrap_or_else(|_| failed()))
        }
        (_, Some(SIGXCPU)) => Err(Flaw::Slow(seconds_allowed(canvas))),
        // Rust aborts when it runs out of memory or of stack.
        (_, Some(signal_hook::consts::SIGABRT)) => Err(Flaw::bad(format!(
            "needs more than {MAX_MEMORY_MIB} MiB to draw, or its references go too deep; \
             simplify it, or export it as a PNG"
        ))),
        _ => Err(failed()),
    }
}
