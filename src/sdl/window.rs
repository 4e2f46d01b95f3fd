//! Drawing on an open display, and hearing from it.

use std::time::{Duration, Instant};

use resvg::tiny_skia::{IntSize, Pixmap};
use sdl2::event::Event;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{self, BlendMode, ScaleMode, TextureCreator, WindowCanvas};
use sdl2::video::WindowContext;
use sdl2::{EventPump, JoystickSubsystem};

use super::joystick::Joysticks;
use super::letterbox::{Letterbox, Mounting};
use super::speaker::Speaker;
use super::textures::{Frame, Load, Texture, Textures};
use super::{Input, Output, display, input, text};
use crate::audio::Audio;
use crate::screens::scene::{Blend, Vertex};
use crate::theme::Pixels;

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
    pub speaker: Option<Speaker>,
    next_frame: Instant,
    pub mounting: Mounting,
    whole_screen: bool,
    pointer_moved: Option<Instant>,
}

impl Window {
    pub fn open(output: Output) -> Result<(Self, Audio), String> {
        let (sdl, mut canvas) = display::open(output)?;
        canvas.set_blend_mode(BlendMode::Blend);
        canvas.window().subsystem().text_input().stop();
        sdl.mouse().show_cursor(!output.is_whole_screen());
        let joystick_system =
            sdl.joystick().inspect_err(|error| tracing::warn!("no joysticks: {error}")).ok();
        let (audio, speaker) = Speaker::open(&sdl);
        let window = Self {
            gpu: Gpu::new(canvas.texture_creator(), |_| Textures::default()),
            canvas,
            vertices: Vec::new(),
            events: sdl.event_pump()?,
            joysticks: Joysticks::default(),
            joystick_system,
            speaker,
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

    pub fn density(&self) -> f32 {
        self.canvas.output_size().map_or(1.0, |size| Letterbox::new(size, self.mounting).density())
    }

    pub fn submit(&mut self, frame: &Frame) -> Result<Load, String> {
        let Self { gpu, canvas, vertices, mounting, .. } = self;
        let to_window = Letterbox::new(canvas.output_size()?, *mounting).mapping();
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
                let (w, h) = (size.0 as f32, size.1 as f32);
                vertices.clear();
                vertices.extend(batch.vertices.iter().map(|&Vertex { at, texel, color }| render::Vertex {
                    position: to_window(at).into(),
                    color: Color::RGBA(color.r, color.g, color.b, color.a),
                    tex_coord: (texel.0 / w, texel.1 / h).into(),
                }));
                canvas.render_geometry(vertices, texture, &batch.triangles[..])?;
            }
            Ok(load)
        })
    }

    pub fn present(&mut self) {
        self.canvas.present();
    }

    /// Some drivers ignore vsync, so frames are also held to just over the screen's rate. Where
    /// vsync works it is the slower of the two, and there is no sleep.
    pub fn pace(&mut self) {
        // A window's own display mode is the one that it would ask for in fullscreen, not the one in use.
        let window = self.canvas.window();
        let mode =
            window.display_index().and_then(|display| window.subsystem().current_display_mode(display));
        let rate = mode.map_or(0, |mode| mode.refresh_rate).max(60);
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

fn blend_mode(blend: Blend) -> BlendMode {
    match blend {
        Blend::Over => BlendMode::Blend,
        Blend::Add => BlendMode::Add,
        Blend::Replace => BlendMode::None,
    }
}
