//! A picture of what a simulated printer has printed, dot for dot.

use std::io;
use std::path::Path;

use askama::filters::{Html, escape};
use reelhouse_hal::simulator::printer::{Paper, Row, Size};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

/// Paper that the head does not reach.
const MARGIN: u32 = 40;
const LETTER_DOTS: u32 = 12;
/// The size at which DejaVu Sans Mono has letters of that width.
const FONT_SIZE: u32 = 20;

/// DejaVu Sans Mono, which has every letter that the printers have.
struct Monospace;

impl FontResolver for Monospace {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(u64::from(font.weight() > 400)))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(
            if key.0 == 0 { dejavu::sans_mono::regular() } else { dejavu::sans_mono::bold() },
            0,
        ))
    }
}

pub fn save(paper: &Paper, path: &Path) -> io::Result<()> {
    let (mut shapes, mut top) = (String::new(), MARGIN);
    for row in &paper.rows {
        let (shape, height) = draw(row, paper.dots);
        shapes += &format!("<g transform='translate({MARGIN} {top})'>{shape}</g>");
        top += height;
    }
    let (width, height) = (paper.dots + 2 * MARGIN, top + MARGIN);
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' xml:space='preserve' \
         font-size='{FONT_SIZE}'>{shapes}</svg>"
    );
    let resolvers = Resolvers { font: &Monospace, ..Resolvers::default() };
    let tree = Tree::from_str(&svg, &Options::default(), &resolvers).map_err(io::Error::other)?;
    let mut pixmap = Pixmap::new(width, height).ok_or(io::ErrorKind::InvalidInput)?;
    pixmap.fill(Color::WHITE);
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    std::fs::write(path, pixmap.encode_png().map_err(io::Error::other)?)
}

/// A row as SVG, and how far it moves the paper.
fn draw(row: &Row, dots: u32) -> (String, u32) {
    match row {
        Row::Text { text, size, bold, centred } => {
            let (wide, tall) = match size {
                Size::Normal => (1, 1),
                Size::Tall => (1, 2),
                Size::Large => (2, 2),
            };
            let spare = dots.saturating_sub(text.chars().count() as u32 * LETTER_DOTS * wide);
            let (left, weight) =
                (if *centred { spare / 2 } else { 0 }, if *bold { "bold" } else { "normal" });
            let Ok(text) = escape(text, Html);
            let place = format!("translate({left}) scale({wide} {tall})");
            (
                format!("<text y='{FONT_SIZE}' transform='{place}' font-weight='{weight}'>{text}</text>"),
                24 * tall + 6,
            )
        }
        Row::Barcode { widths, height, .. } => {
            let (mut bars, mut left) = (String::new(), dots.saturating_sub(widths.iter().sum()) / 2);
            for bar_and_space in widths.chunks(2) {
                bars += &format!("<rect x='{left}' width='{}' height='{height}'/>", bar_and_space[0]);
                left += bar_and_space.iter().sum::<u32>();
            }
            (bars, height + 6)
        }
    }
}
