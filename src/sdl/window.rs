//! The window, or the whole screen of a cabinet.

use std::time::{Duration, Instant};

use resvg::tiny_skia::{IntSize, Pixmap};
use sdl2::audio::AudioDevice;
use sdl2::event::Event;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::{FPoint, Rect};
use sdl2::render::{self, BlendMode, ScaleMode, TextureCreator, WindowCanvas};
use sdl2::sys::SDL_RendererFlags::SDL_RENDERER_PRESENTVSYNC;
use sdl2::video::WindowContext;
use sdl2::{EventPump, JoystickSubsystem, Sdl, VideoSubsystem};

use super::joystick::Joysticks;
use super::letterbox::{Letterbox, Mounting};
use super::textures::{Frame, Load, Texture, Textures};
use super::{Input, Output, input, speaker};
use crate::audio::{Audio, Mix};
use crate::screens::scene::{Blend, Vertex};
use crate::theme::{Pixels, SCREEN};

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
const POINTER_LINGERS: Duration = Duration::from_secs(3);

type GpuTextures<'a> = Textures<render::Texture<'a>>;

self_cell::self_cell! {
    /// Textures borrow what made them.
    struct Gpu {
        owner: TextureCreator<WindowContext>,
        #[not_covariant]
        dependent: GpuTextures,
    }
}

impl Texture for render::Texture<'_> {
    fn write(&mut self, (x, y): (u32, u32), pixels: &Pixels) -> Result<(), String> {
        let (w, h) = pixels.size;
        self.update(Rect::new(x as i32, y as i32, w, h), &pixels.bytes, w as usize * 4).map_err(text)
    }
}

pub(super) struct Window {
    gpu: Gpu,
    canvas: WindowCanvas,
    vertices: Vec<render::Vertex>,
    events: EventPump,
    joysticks: Joysticks,
    joystick_system: Option<JoystickSubsystem>,
    /// Sound plays for as long as this lives.
    _speaker: Option<AudioDevice<Mix>>,
    next_frame: Instant,
    pub mounting: Mounting,
    whole_screen: bool,
    pointer_moved: Option<Instant>,
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

impl Window {
    pub fn open(output: Output) -> Result<(Self, Audio), String> {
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
            Output::Kiosk { .. } => video.display_bounds(0)?.size(),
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
        let mut canvas =
            builder.build().map_err(text)?.into_canvas().present_vsync().build().map_err(text)?;
        if matches!(output, Output::Kiosk { .. }) && canvas.info().name != KIOSK_RENDERER {
            return Err(format!("{KIOSK_RENDERER} did not start; run reelhouse doctor"));
        }
        canvas.set_blend_mode(BlendMode::Blend);
        video.text_input().stop();
        sdl.mouse().show_cursor(!output.is_whole_screen());
        let vsync = canvas.info().flags & SDL_RENDERER_PRESENTVSYNC as u32 != 0;
        tracing::info!(
            "display: {driver}, {}, vsync {}",
            canvas.info().name,
            if vsync { "on" } else { "off" }
        );
        let joystick_system =
            sdl.joystick().inspect_err(|error| tracing::warn!("no joysticks: {error}")).ok();
        let (audio, speaker) = speaker::open(&sdl);
        let window = Self {
            gpu: Gpu::new(canvas.texture_creator(), |_| Textures::default()),
            canvas,
            vertices: Vec::new(),
            events: sdl.event_pump()?,
            joysticks: Joysticks::default(),
            joystick_system,
            _speaker: speaker,
            next_frame: Instant::now(),
            mounting: Mounting::default(),
            whole_screen: output.is_whole_screen(),
            pointer_moved: None,
        };
        Ok((window, audio))
    }

    pub fn expect_text(&self, wanted: bool) {
        let input = self.canvas.window().subsystem().text_input();
        match (input.is_active(), wanted) {
            (false, true) => input.start(),
            (true, false) => input.stop(),
            _ => {}
        }
    }

    pub fn poll(&mut self) -> Vec<Input> {
        let (mut inputs, mouse) = (Vec::new(), self.canvas.window().subsystem().sdl().mouse());
        if self.pointer_moved.take_if(|at| self.whole_screen && at.elapsed() > POINTER_LINGERS).is_some() {
            mouse.show_cursor(false);
        }
        for event in self.events.poll_iter() {
            match (&event, &self.joystick_system) {
                (Event::JoyDeviceAdded { which, .. }, Some(system)) => self.joysticks.plug(system, *which),
                (Event::RenderDeviceReset { .. }, _) => {
                    self.gpu.with_dependent_mut(|_, textures| textures.held.clear())
                }
                // A cabinet shows no pointer until someone moves a mouse.
                (Event::MouseMotion { which, xrel, .. }, _)
                    if *which != input::TOUCH_AS_MOUSE && *xrel != 0 =>
                {
                    self.pointer_moved = Some(Instant::now());
                    mouse.show_cursor(true);
                }
                _ => self.joysticks.translate(&event, &mut inputs),
            }
            inputs
                .extend(input::translate(&event, Letterbox::new(self.canvas.window().size(), self.mounting)));
        }
        inputs
    }

    pub fn submit(&mut self, frame: &Frame) -> Result<Load, String> {
        let Self { gpu, canvas, vertices, mounting, .. } = self;
        let letterbox = Letterbox::new(canvas.output_size()?, *mounting);
        gpu.with_dependent_mut(|creator, textures| {
            let load = textures.load(frame, |(w, h)| {
                let mut texture =
                    creator.create_texture_static(PixelFormatEnum::RGBA32, w, h).map_err(text)?;
                texture.set_scale_mode(ScaleMode::Linear);
                Ok(texture)
            })?;
            canvas.set_draw_color(Color::BLACK);
            canvas.clear();
            for batch in frame.batches {
                let (texture, size) = match batch.page.map(|page| textures.held.get_mut(&page)) {
                    Some(Some(held)) => {
                        held.texture.set_blend_mode(blend_mode(batch.blend));
                        (Some(&held.texture), held.size)
                    }
                    Some(None) => continue,
                    None => (None, (1, 1)),
                };
                vertices.clear();
                vertices.extend(batch.vertices.iter().map(|vertex| convert(vertex, letterbox, size)));
                canvas.render_geometry(vertices, texture, &batch.triangles[..])?;
            }
            Ok(load)
        })
    }

    /// Some drivers ignore vsync, so frames are also held to just over the screen's rate. Where
    /// vsync works it is the slower of the two, and there is no sleep.
    pub fn present(&mut self) {
        self.canvas.present();
        let rate = self.canvas.window().display_mode().map_or(0, |mode| mode.refresh_rate).max(60);
        let now = Instant::now();
        let due = self.next_frame + Duration::from_secs(1) / (rate as u32 + 1);
        std::thread::sleep(due.saturating_duration_since(now));
        self.next_frame = due.max(now);
    }

    /// What has been submitted, without the bars.
    pub fn read(&self) -> Result<Pixmap, String> {
        let place = Letterbox::new(self.canvas.output_size()?, self.mounting).shown();
        let (w, h) = (place.w as u32, place.h as u32);
        let mut bytes = self
            .canvas
            .read_pixels(Rect::new(place.x as i32, place.y as i32, w, h), PixelFormatEnum::RGBA32)?;
        bytes.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
        IntSize::from_wh(w, h)
            .and_then(|size| Pixmap::from_vec(bytes, size))
            .ok_or_else(|| "the window is empty".into())
    }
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

fn blend_mode(blend: Blend) -> BlendMode {
    match blend {
        Blend::Over => BlendMode::Blend,
        Blend::Add => BlendMode::Add,
        Blend::Replace => BlendMode::None,
    }
}

fn convert(
    &Vertex { at, texel, color }: &Vertex,
    letterbox: Letterbox,
    (w, h): (u32, u32),
) -> render::Vertex {
    let (x, y) = letterbox.to_window(at);
    render::Vertex {
        position: FPoint::new(x, y),
        color: Color::RGBA(color.r, color.g, color.b, color.a),
        tex_coord: FPoint::new(texel.0 / w as f32, texel.1 / h as f32),
    }
}
