//! Opening a window, or the whole screen of a cabinet, and making sure that it really shows.

use sdl2::render::WindowCanvas;
use sdl2::sys::SDL_RendererFlags::SDL_RENDERER_PRESENTVSYNC;
use sdl2::{Sdl, VideoSubsystem};

use super::{Output, text};
use crate::theme::SCREEN;

const HINTS: [(&str, &str); 4] = [
    // SDL stops batching when a render driver is named, as it is on a cabinet.
    ("SDL_RENDER_BATCHING", "1"),
    ("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"),
    // A cabinet's buttons must work whether or not a window system has given us the focus.
    ("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1"),
    ("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"),
];

/// With Debian's packages, desktop OpenGL may draw only the background, and software only black.
const KIOSK_RENDERER: &str = "opengles2";

pub(super) fn open(output: Output) -> Result<(Sdl, WindowCanvas), String> {
    for (hint, value) in HINTS {
        sdl2::hint::set(hint, value);
    }
    let sdl = sdl2::init()?;
    let video = match output {
        Output::Kiosk { card } => kiosk_video(&sdl, card)?,
        _ => sdl.video()?,
    };
    // SDL falls back to a driver that shows nothing, and calls that success.
    let driver = video.current_video_driver();
    if matches!(driver, "offscreen" | "dummy" | "evdev") && sdl2::hint::get("SDL_VIDEODRIVER").is_none() {
        return Err("no screen was found; use --headless to run without one".into());
    }
    let (w, h) = match output {
        Output::Window { size: Some(size) } => size,
        // X leaves going fullscreen to a window manager, and a cabinet may have none.
        Output::Kiosk { .. } | Output::Fullscreen => video.display_bounds(0)?.size(),
        _ => desktop_share(&video),
    };
    let mut builder = video.window("Reelhouse", w, h);
    builder.position_centered().allow_highdpi();
    if output.is_whole_screen() {
        builder.fullscreen_desktop()
    } else {
        builder.resizable()
    };
    // Without vsync a Pi 5 shows garbage.
    let canvas = builder.build().map_err(text)?.into_canvas().present_vsync().build().map_err(text)?;
    if matches!(output, Output::Kiosk { .. }) && canvas.info().name != KIOSK_RENDERER {
        return Err(format!("{KIOSK_RENDERER} did not start; run reelhouse doctor"));
    }
    let vsync = canvas.info().flags & SDL_RENDERER_PRESENTVSYNC as u32 != 0;
    tracing::info!("display: {driver}, {}, vsync {}", canvas.info().name, if vsync { "on" } else { "off" });
    Ok((sdl, canvas))
}

/// Left to choose, SDL may take the wrong card, or draw off the screen and call that success.
fn kiosk_video(sdl: &Sdl, card: u32) -> Result<VideoSubsystem, String> {
    for (hint, value) in [("SDL_VIDEODRIVER", "kmsdrm"), ("SDL_RENDER_DRIVER", KIOSK_RENDERER)] {
        sdl2::hint::set_with_priority(hint, value, &sdl2::hint::Hint::Override);
    }
    sdl2::hint::set("SDL_KMSDRM_DEVICE_INDEX", &card.to_string());
    sdl.video().map_err(|error| format!("{error}; another program may have the screen. Run reelhouse doctor"))
}

/// The screen's own size, or less where the desktop has no room for that and a title bar.
fn desktop_share(video: &VideoSubsystem) -> (u32, u32) {
    let room = video.display_usable_bounds(0).map_or((1280, 720), |room| room.size());
    let scale = (room.0 as f32 / SCREEN.w).min(room.1 as f32 / SCREEN.h) * 0.85;
    ((SCREEN.w * scale.min(1.0)) as u32, (SCREEN.h * scale.min(1.0)) as u32)
}
