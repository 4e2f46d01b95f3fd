//! A name, lettered on a picture that the theme has no art for.

use std::fmt::Write;
use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};

use super::decode::parse;
use super::fonts::Fonts;
use super::{Color, Rect};

#[derive(Clone, Debug)]
pub(super) struct Caption {
    pub text: String,
    pub family: String,
    /// Top to bottom.
    pub fill: Vec<Color>,
    pub outline: Color,
    /// In shares of the picture, or of the square in its middle.
    pub area: Rect,
    pub square: bool,
}

impl Caption {
    /// Letters it as large as it fits, on one line or two.
    pub fn letter(&self, pixmap: &mut Pixmap, fonts: &Arc<Fonts>) {
        let bounds = Rect::new(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32);
        let frame = if self.square { bounds.fit((1.0, 1.0)) } else { bounds };
        let (x, y) = frame.at(self.area.x, self.area.y);
        let area = Rect::new(x, y, frame.w * self.area.w, frame.h * self.area.h);
        let text = self.text.trim();
        let middle = text.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(text.len() / 2));
        let layouts = [Some(vec![text]), middle.map(|at| vec![&text[..at], &text[at + 1..]])];
        let placed = layouts.into_iter().flatten().filter_map(|lines| {
            let tree = parse(&self.svg(&lines), || fonts.clone()).ok()?;
            let ink = tree.root().abs_stroke_bounding_box()?;
            let place = area.fit((ink.width(), ink.height()));
            let scale = place.w / ink.width();
            let transform = Transform::from_translate(-ink.x(), -ink.y()).post_scale(scale, scale);
            scale.is_finite().then(|| (tree, transform.post_translate(place.x, place.y)))
        });
        if let Some((tree, transform)) = placed.max_by(|(_, a), (_, b)| a.sx.total_cmp(&b.sx)) {
            resvg::render(&tree, transform, &mut pixmap.as_mut());
        }
    }

    fn svg(&self, lines: &[&str]) -> String {
        let css = |color: &Color| format!("rgb({},{},{})", color.r, color.g, color.b);
        // Character references keep a name as text, whatever it holds.
        let escaped = |text: &str| -> String {
            let shown = text.chars().filter(|c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'));
            shown.take(80).map(|c| format!("&#{};", u32::from(c))).collect()
        };
        let mut svg = String::from(
            "<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>\
             <linearGradient id='face' gradientUnits='userSpaceOnUse' x2='0' y1='-72' y2='0'>",
        );
        for (index, color) in self.fill.iter().enumerate() {
            let offset = index as f32 / (self.fill.len() - 1).max(1) as f32;
            let _ = write!(svg, "<stop offset='{offset}' stop-color='{}'/>", css(color));
        }
        let _ =
            write!(svg, "</linearGradient><g font-family='\"{}\"' font-size='100' ", escaped(&self.family));
        svg += "font-weight='700' text-anchor='middle' stroke-linejoin='round'>";
        let outline = css(&self.outline);
        let coats = [
            "y='6' stroke='black' stroke-width='15' opacity='.45'".to_owned(),
            format!("stroke='{outline}' fill='{outline}' stroke-width='15'"),
            "y='-1.5' fill='white'".to_owned(),
            "fill='url(#face)'".to_owned(),
        ];
        for coat in coats {
            for (row, line) in lines.iter().enumerate() {
                let _ = write!(
                    svg,
                    "<text transform='translate(0 {})' {coat}>{}</text>",
                    row * 96,
                    escaped(line)
                );
            }
        }
        svg + "</g></svg>"
    }
}
