//! Drawing and measuring text.

use std::rc::Rc;

use super::{Blend, Color, Group, Point, Rect, SCREEN, Scene};
use crate::theme::{Coat, Role, Shaped, Spot};

/// Larger text is shrunk from the next of these sizes, so that few copies of a big letter are kept.
const LARGE_SIZES: [u16; 8] = [56, 68, 84, 104, 130, 162, 200, 256];
/// From this size outlines are kept at half of it. Whole, the features' take a third of the page.
const COARSE_OUTLINES: u16 = 130;
const LARGEST_EXACT: f32 = 48.0;
/// A typed letter has settled by the time that this many more have come.
const POP_LETTERS: f32 = 5.0;

/// A style of text. Sizes are font sizes; capitals are about 0.7 of that tall.
///
/// By default the point given is the middle of the text, both across and down its capitals.
/// `\n` starts a new line. Each new size is rasterised, so animate with [`scale`](Self::scale).
#[derive(Clone, Copy, Debug)]
pub struct Text {
    role: Role,
    size: f32,
    color: Option<Color>,
    gold: bool,
    outlined: bool,
    opacity: f32,
    /// Which share of the width, and of the height, lies before the point.
    anchor: (f32, f32),
    fit: f32,
    wrap: Option<f32>,
    leading: f32,
    degrees: f32,
    scale: f32,
    typed: f32,
}

impl Text {
    const fn new(role: Role, size: f32, leading: f32) -> Self {
        Self {
            role,
            size: size.round().clamp(1.0, SCREEN.h),
            color: None,
            gold: false,
            outlined: false,
            opacity: 1.0,
            anchor: (0.5, 0.5),
            fit: f32::INFINITY,
            wrap: None,
            leading,
            degrees: 0.0,
            scale: 1.0,
            typed: f32::INFINITY,
        }
    }

    /// Large lettering in the theme's gold: bevelled, outlined and shadowed.
    pub const fn banner(size: f32) -> Self {
        Self::new(Role::Banner, size, 1.1).gold().outlined()
    }

    /// Digits of one width, so that a count holds still. In the theme's `text` colour.
    pub const fn meter(size: f32) -> Self {
        Self::new(Role::Meter, size, 1.15)
    }

    /// Tracked capitals, in the theme's `label` colour.
    pub const fn label(size: f32) -> Self {
        Self::new(Role::Label, size, 1.2)
    }

    /// Sentences, in the theme's `text` colour.
    pub const fn body(size: f32) -> Self {
        Self::new(Role::Body, size, 1.4)
    }

    /// A banner keeps its shading and outline.
    pub const fn color(self, color: Color) -> Self {
        Self { color: Some(color), gold: false, ..self }
    }

    /// The banner's gradient and bevel.
    pub const fn gold(self) -> Self {
        Self { color: None, gold: true, ..self }
    }

    /// The banner's outline and shadow, for text over art.
    pub const fn outlined(self) -> Self {
        Self { outlined: true, ..self }
    }

    pub const fn alpha(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Lines start at the point.
    pub const fn left(self) -> Self {
        Self { anchor: (0.0, self.anchor.1), ..self }
    }

    /// Lines end at the point.
    pub const fn right(self) -> Self {
        Self { anchor: (1.0, self.anchor.1), ..self }
    }

    /// The point is at the top of the first line, so paragraphs stack by their heights.
    pub const fn top(self) -> Self {
        Self { anchor: (self.anchor.0, 0.0), ..self }
    }

    /// Shrinks the text if it is wider than this.
    pub const fn fit(self, width: f32) -> Self {
        Self { fit: width, ..self }
    }

    /// Breaks lines to stay within this width.
    pub const fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// From one line to the next, in sizes.
    pub const fn leading(self, leading: f32) -> Self {
        Self { leading, ..self }
    }

    /// About the point.
    pub const fn rotate(self, degrees: f32) -> Self {
        Self { degrees, ..self }
    }

    /// About the point, with no new rasterising. It stays sharp from about 0.5 to 1.15.
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Shows only so many letters, each popping up into the place that it has in the whole text.
    pub const fn typed(self, letters: f32) -> Self {
        Self { typed: letters, ..self }
    }
}

/// Shaped text at the size that it fits.
struct Block {
    shaped: Rc<Shaped>,
    size: f32,
    width: f32,
    height: f32,
}

impl<A> Scene<A> {
    /// The width and height that [`text`](Self::text) would take, before any scale or rotation.
    pub fn measure(&self, text: &str, style: Text) -> (f32, f32) {
        let block = self.block(text, &style);
        (block.width, block.height)
    }

    /// The width and height of what has been [`typed`](Text::typed). Both grow without a jump.
    pub fn measure_typed(&self, text: &str, style: Text) -> (f32, f32) {
        let (block, mut left) = (self.block(text, &style), style.typed);
        let (mut width, mut rows) = (0.0f32, 0.0);
        for line in &block.shaped.lines {
            let letters = line.letters().max(1) as f32;
            // A little ahead, so that a letter never arrives before its room.
            width = width.max(line.width * ((left + POP_LETTERS) / letters).min(1.0));
            rows += (left / POP_LETTERS + 1.0).clamp(0.0, 1.0);
            left -= letters;
        }
        (width * block.size, rows * style.leading * block.size)
    }

    /// Draws text, and returns its box before any scale or rotation.
    pub fn text(&mut self, text: &str, at: Point, style: Text) -> Rect {
        let block = self.block(text, &style);
        let (across, down) = style.anchor;
        let place =
            Rect::new(at.0 - block.width * across, at.1 - block.height * down, block.width, block.height);
        let face = match style.role {
            _ if style.gold => Coat::Gold,
            Role::Banner => Coat::Pearl,
            _ => Coat::Ink,
        };
        let color = style.color.unwrap_or(match style.role {
            _ if style.gold => Color::WHITE,
            Role::Label => self.theme.colors.label,
            _ => self.theme.colors.text,
        });
        // A number keeps its glyphs as it shrinks to fit, since it may be counting.
        let mut nominal = if block.shaped.has_figures { style.size } else { block.size };
        while nominal > 2.0 * block.size.max(1.0) {
            nominal /= 2.0;
        }
        let pen = Pen { raster: raster_size(nominal * self.density), across, typed: style.typed };
        self.push(Group::new().opacity(style.opacity).zoom(at, style.scale).rotate(at, style.degrees));
        if style.outlined {
            // Outlines overlap, so they fade sooner than the letters, which would otherwise darken.
            let fading = color.alpha(self.view.opacity).a;
            let raster = if pen.raster >= COARSE_OUTLINES { pen.raster / 2 } else { pen.raster };
            self.coat(
                &block,
                place,
                &Pen { raster, ..pen },
                Coat::Outline,
                Color { a: fading, ..Color::WHITE },
            );
        }
        if self.coat(&block, place, &pen, face, color) {
            let start = self.letters.len();
            self.letters += text;
            self.strings.push((start..self.letters.len(), self.view.bounds(place)));
        }
        self.pop();
        place
    }

    fn block(&self, text: &str, style: &Text) -> Block {
        let shaped = self.theme.lettering().shape(
            style.role,
            text,
            style.wrap.map(|width| width.max(style.size) / style.size),
        );
        let ems = shaped.width;
        let size = style.size.min((style.fit / ems).floor()).max(1.0);
        Block { size, width: ems * size, height: shaped.lines.len() as f32 * style.leading * size, shaped }
    }

    /// Returns whether any of it shows.
    fn coat(&mut self, block: &Block, place: Rect, pen: &Pen, coat: Coat, color: Color) -> bool {
        let (Block { shaped, size, .. }, density) = (block, self.density);
        let run = self.theme.lettering().run(shaped, coat, pen.raster);
        let pitch = place.h / shaped.lines.len() as f32;
        let (mut page, mut shown) = (None::<Spot>, false);
        for line in run.chunk_by(|a, b| a.line == b.line) {
            let row = line[0].line;
            let left = place.x + (place.w - shaped.lines[usize::from(row)].width * size) * pen.across;
            let baseline = place.y + pitch * (f32::from(row) + 0.5) + shaped.cap_height * size / 2.0;
            let baseline = (baseline * density).round() / density;
            for glyph in line.iter().take_while(|glyph| f32::from(glyph.after) < pen.typed) {
                let (age, Rect { x, mut y, w, h }) = (pen.typed - f32::from(glyph.after), glyph.place);
                if age < POP_LETTERS {
                    y += 0.3 * (1.0 - simple_easing::back_out(age / POP_LETTERS));
                }
                if page.is_some_and(|spot| spot.page != glyph.spot.page) {
                    shown |= self.finish(page, Blend::Over, None);
                }
                page = Some(glyph.spot);
                let quad = Rect::new(left + x * size, baseline + y * size, w * size, h * size);
                self.quad(quad, glyph.spot.texels, color);
            }
        }
        self.finish(page, Blend::Over, None) || shown
    }
}

struct Pen {
    /// The size of the glyphs on their page.
    raster: u16,
    across: f32,
    typed: f32,
}

fn raster_size(size: f32) -> u16 {
    if size <= LARGEST_EXACT {
        return size.round().max(1.0) as u16;
    }
    let [.., largest] = LARGE_SIZES;
    LARGE_SIZES.into_iter().find(|&large| f32::from(large) >= size).unwrap_or(largest)
}
