//! Drawing a PNG or an SVG file at the size that it is shown, or saying what is wrong with it.

use std::panic::catch_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{self, Document, Node, ParsingOptions};
use resvg::usvg::{self, ImageHrefResolver, Resolvers, Tree};
use serde::{Deserialize, Serialize};

use super::Rect;
use super::files::Asset;
use super::fonts::Fonts;
use super::pixels::resample;
use super::sprite::Fit;
use crate::input_file::FileError;

/// The longest side of a PNG.
const MAX_PNG_SIDE: u32 = 4096;
/// How deep an SVG's elements may nest.
const MAX_SVG_DEPTH: u32 = 128;
const PNG_SIGNATURE: &[u8] = b"\x89PNG";

/// Why a file gives no picture.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Flaw {
    Bad {
        place: Option<(usize, usize)>,
        cause: String,
    },
    /// It took more than its allowance of seconds.
    Slow(u64),
}

impl Flaw {
    pub fn bad(cause: impl Into<String>) -> Self {
        Self::Bad { place: None, cause: cause.into() }
    }

    fn at(place: roxmltree::TextPos, cause: impl Into<String>) -> Self {
        Self::Bad { place: Some((place.row as usize, place.col as usize)), cause: cause.into() }
    }

    pub fn of(self, file: &Asset) -> FileError {
        match self {
            Self::Bad { place, cause } => FileError { place, ..file.error(cause) },
            Self::Slow(seconds) => {
                file.error(format!("takes more than {seconds} s to draw; simplify it, or export it as a PNG"))
            }
        }
    }
}

/// The size that a file is drawn at, and how it is made to fill that.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Canvas {
    pub size: (u32, u32),
    pub fit: Fit,
}

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(PNG_SIGNATURE)
}

impl Canvas {
    pub fn blank(self) -> Pixmap {
        let mut pixmap = Pixmap::new(self.size.0, self.size.1).expect("`Art::new` allows no empty size");
        if self.fit == Fit::Cover {
            pixmap.fill(resvg::tiny_skia::Color::BLACK);
        }
        pixmap
    }

    pub fn png(self, bytes: &[u8]) -> Result<Pixmap, Flaw> {
        let side = |at: usize| {
            bytes.get(at..).and_then(|rest| rest.first_chunk()).map_or(0, |n| u32::from_be_bytes(*n))
        };
        let (w, h) = (side(16), side(20));
        if w.max(h) > MAX_PNG_SIDE {
            return Err(Flaw::bad(format!("{w}x{h} pixels; the limit is {MAX_PNG_SIDE} a side")));
        }
        // The file is the owner's, and a fault in the decoder must not stop a cabinet.
        let png = catch_unwind(|| Pixmap::decode_png(bytes)).map_err(|_| Flaw::bad("a damaged PNG"))?;
        let png = png.map_err(|error| Flaw::bad(format!("a damaged PNG: {error}")))?;
        let mut pixmap = self.blank();
        resample(&png, &mut pixmap, self.placing(w as f32, h as f32));
        Ok(pixmap)
    }

    /// `fonts` is called only if the file holds text.
    pub fn svg(self, bytes: &[u8], fonts: impl FnOnce() -> Arc<Fonts>) -> Result<Pixmap, Flaw> {
        let (tree, mut pixmap) = (parse(&encoding_rs::UTF_8.decode(bytes).0, fonts)?, self.blank());
        resvg::render(&tree, self.placing(tree.size().width(), tree.size().height()), &mut pixmap.as_mut());
        Ok(pixmap)
    }

    fn placing(self, w: f32, h: f32) -> Transform {
        let bounds = Rect::new(0.0, 0.0, self.size.0 as f32, self.size.1 as f32);
        let cover = (bounds.w / w).max(bounds.h / h);
        let place = match self.fit {
            Fit::Stretch => bounds,
            Fit::Contain => bounds.fit((w, h)),
            Fit::Cover => Rect::centered(bounds.center(), w * cover, h * cover),
        };
        Transform::from_scale(place.w / w, place.h / h).post_translate(place.x.round(), place.y.round())
    }
}

pub(super) fn parse(svg: &str, fonts: impl FnOnce() -> Arc<Fonts>) -> Result<Tree, Flaw> {
    match svg.trim_start().chars().next() {
        None => return Err(Flaw::bad("the file is empty")),
        Some('<') => {}
        Some(_) => return Err(Flaw::bad(NOT_A_PICTURE)),
    }
    // Illustrator declares entities.
    let xml = Document::parse_with_options(svg, ParsingOptions { allow_dtd: true, ..Default::default() });
    let xml = xml.map_err(unreadable)?;
    if !xml.root_element().has_tag_name("svg") {
        return Err(Flaw::bad(NOT_A_PICTURE));
    }
    let place = |node: Node| xml.text_pos_at(node.range().start);
    if let Some(node) = links_out(&xml, &["use"]).next() {
        return Err(Flaw::at(place(node), "an SVG may not <use> another file; copy the shape into this one"));
    }
    // An SVG reads no other file, so a theme cannot show what lies outside it. An image in a hidden
    // layer, such as the sketch that was traced, is never asked for and does no harm.
    let shows_image = AtomicBool::new(false);
    let refuse = || {
        shows_image.store(true, Ordering::Relaxed);
        None
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| refuse()),
        resolve_string: Box::new(|_, _, _| refuse()),
    };
    let fonts = xml.descendants().any(|node| node.has_tag_name("text")).then(fonts);
    let mut resolvers = Resolvers { image_href, ..Resolvers::default() };
    if let Some(fonts) = &fonts {
        resolvers.font = &**fonts;
    }
    let options = usvg::Options { max_depth: MAX_SVG_DEPTH, ..usvg::Options::default() };
    let tree = Tree::from_xmltree(&xml, &options, &resolvers).map_err(|error| match error {
        usvg::Error::ParsingFailed(error) => unreadable(error),
        error => Flaw::bad(error.to_string()),
    })?;
    if !shows_image.load(Ordering::Relaxed) {
        return Ok(tree);
    }
    let cause = "an SVG may not hold an <image>; export it as a PNG";
    Err(match links_out(&xml, &["image", "feImage"]).collect::<Vec<_>>()[..] {
        [only] => Flaw::at(place(only), cause),
        _ => Flaw::bad(cause),
    })
}

const NOT_A_PICTURE: &str = "neither a PNG nor an SVG; export it as one of those";

/// The elements of these kinds that link to something other than a part of their own file.
fn links_out<'a>(xml: &'a Document<'a>, tags: &'a [&str]) -> impl Iterator<Item = Node<'a, 'a>> {
    let outward = |node: &Node| {
        node.attributes().any(|it| it.name() == "href" && !it.value().trim_start().starts_with('#'))
    };
    xml.descendants().filter(|node| tags.contains(&node.tag_name().name())).filter(outward)
}

fn unreadable(error: roxmltree::Error) -> Flaw {
    use roxmltree::Error::{NoRootNode, NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
    match error {
        UnexpectedEndOfStream | UnclosedRootNode => Flaw::bad("the SVG is cut short"),
        NoRootNode => Flaw::bad(NOT_A_PICTURE),
        NodesLimitReached => Flaw::bad(format!(
            "its elements nest more than {MAX_SVG_DEPTH} deep, or number more than a million, counting each <use>"
        )),
        _ => {
            let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
            Flaw::at(error.pos(), format!("a damaged SVG: {cause}"))
        }
    }
}
