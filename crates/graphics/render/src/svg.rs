//! The surface that writes SVG. Words stay text, in fonts that the file carries with it.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use inkgate_color::Color;
use inkgate_document::{Align, Asset};
use kurbo::{Affine, BezPath, PathEl, Point, Rect};
use rustc_hash::FxHashMap;

use crate::mark::magnification;
use crate::text::Letters;
use crate::{Face, Figure, Fonts, Lettering, Mark, Rgba, Stroke, Surface, is_right_to_left};

pub(crate) struct Svg<'a> {
    fonts: &'a Fonts,
    body: String,
    /// Whether marks go on the line that is being written, and not each on its own.
    joins_marks: bool,
    faces: BTreeMap<Face, Letters>,
    /// The number of each picture that has been written, by the address of its file.
    images: FxHashMap<usize, usize>,
}

impl<'a> Svg<'a> {
    pub(crate) fn new(fonts: &'a Fonts) -> Self {
        let (body, faces, images) = Default::default();
        Self { fonts, body, joins_marks: false, faces, images }
    }

    /// Puts all the marks that `draw` makes on one line, so that a change to them is a small diff.
    pub(crate) fn on_one_line(&mut self, draw: impl FnOnce(&mut Self)) {
        self.joins_marks = true;
        draw(self);
        self.joins_marks = false;
        self.end_line();
    }

    fn end_line(&mut self) {
        if !self.body.is_empty() && !self.body.ends_with('\n') {
            self.body.push('\n');
        }
    }

    pub(crate) fn finish(self, frame: Rect) -> String {
        let [x, y, width, height] = [frame.x0, frame.y0, frame.width(), frame.height()].map(Number);
        let Self { fonts, body, faces, .. } = self;
        let font_faces = faces.into_iter().map(|(face, letters)| {
            let whole = (**fonts.file(face)).as_ref();
            let subset = letters.subset(whole);
            let file = Base64Display::new(subset.as_deref().unwrap_or(whole), &BASE64_STANDARD);
            let (family, weight) = (face.family(), if face.is_bold() { 700 } else { 400 });
            format!(
                "@font-face {{ font-family: '{family}'; font-weight: {weight}; \
                 src: url(data:font/ttf;base64,{file}); }}\n"
            )
        });
        let (font_faces, families) = (String::from_iter(font_faces), Face::Sans.css_families());
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}" font-family="{families}" stroke-linecap="round" stroke-linejoin="round" text-rendering="geometricPrecision" xml:space="preserve">
{body}<style>
text {{ white-space: pre; }}
{font_faces}</style>
</svg>
"#
        )
    }

    fn write(&mut self, transform: Affine, mark: &Mark<'_>) -> fmt::Result {
        // Two decimals are exact enough only at the size that is shown, so the scale is applied to
        // the numbers, and the attribute is left with the turn alone.
        let scale = magnification(transform);
        let (local, turn) = match transform.as_coeffs() {
            [a, 0.0, ..] if a > 0.0 => (transform, None),
            _ => (Affine::scale(scale), Some(transform.pre_scale(scale.recip()))),
        };
        let words = match *mark {
            Mark::Shape { figure, fill, stroke } => {
                // SVG starts the dashes of its own shapes at another corner than our paths do.
                let dashed = stroke
                    .and_then(|stroke| stroke.dash)
                    .filter(|_| !matches!(figure, Figure::Path { .. }));
                let path = dashed.map(|_| figure.to_path(0.05 / scale));
                self.figure(local, path.as_ref().map_or(figure, Figure::path))?;
                self.paint("fill", fill)?;
                stroke.map_or(Ok(()), |stroke| self.stroke(stroke, scale))?;
                None
            }
            Mark::Block(rect, color) => {
                self.figure(local, Figure::Rect(rect, 0.0))?;
                self.paint("fill", Some(color))?;
                self.body.push_str(r#" shape-rendering="crispEdges""#);
                None
            }
            Mark::Text(line) => {
                self.text(&Lettering {
                    anchor: local * line.anchor,
                    size: line.size * scale,
                    ..line
                })?;
                Some(line.text)
            }
            Mark::Image { asset, frame, opacity } => {
                let stretch = Affine::scale_non_uniform(frame.width(), frame.height());
                let matrix = Matrix(transform * stretch.then_translate(frame.origin().to_vec2()));
                write!(self.body, r#"<g transform="{matrix}" opacity="{}">"#, Number(opacity))?;
                self.image(asset)?;
                return write!(self.body, "</g>");
            }
        };
        if let Some(turn) = turn {
            write!(self.body, r#" transform="{}""#, Matrix(turn))?;
        }
        match words {
            Some(text) => write!(self.body, ">{}</text>", escape_xml(text)),
            None => write!(self.body, "/>"),
        }
    }

    fn figure(&mut self, transform: Affine, figure: Figure<'_>) -> fmt::Result {
        match figure {
            Figure::Rect(frame, radius) => {
                let Rect { x0, y0, x1, y1 } = transform.transform_rect_bbox(frame);
                let [x, y, width, height] = [x0, y0, x1 - x0, y1 - y0].map(Number);
                write!(self.body, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}""#)?;
                if radius > 0.0 {
                    write!(self.body, r#" rx="{}""#, Number(radius * magnification(transform)))?;
                }
                Ok(())
            }
            Figure::Ellipse(frame) => {
                let frame = transform.transform_rect_bbox(frame);
                let (centre, radii) = (frame.center(), frame.size() / 2.0);
                let [x, y, rx, ry] = [centre.x, centre.y, radii.width, radii.height].map(Number);
                write!(self.body, r#"<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}""#)
            }
            Figure::Path { path, even_odd } => {
                let rule = if even_odd { r#" fill-rule="evenodd""# } else { "" };
                write!(self.body, r#"<path d="{}"{rule}"#, PathData(transform, path))
            }
        }
    }

    fn paint(&mut self, attribute: &str, color: Option<Rgba>) -> fmt::Result {
        let Some([red, green, blue, alpha]) = color else {
            return write!(self.body, r#" {attribute}="none""#);
        };
        write!(self.body, r#" {attribute}="{}""#, Color::from_rgba([red, green, blue, u8::MAX]))?;
        if alpha < u8::MAX {
            write!(self.body, r#" {attribute}-opacity="{:.3}""#, f64::from(alpha) / 255.0)?;
        }
        Ok(())
    }

    fn stroke(&mut self, Stroke { color, width, dash }: Stroke, scale: f64) -> fmt::Result {
        self.paint("stroke", Some(color))?;
        write!(self.body, r#" stroke-width="{}""#, Number(width * scale))?;
        if let Some([dash, gap]) = dash.map(|lengths| lengths.map(|length| Number(length * scale)))
        {
            write!(self.body, r#" stroke-dasharray="{dash} {gap}""#)?;
        }
        Ok(())
    }

    fn text(&mut self, line: &Lettering<'_>) -> fmt::Result {
        self.faces.entry(line.face).or_default().add(line.text, line.face, self.fonts);
        let [x, y, size] = [line.anchor.x, line.anchor.y, line.size].map(Number);
        write!(self.body, r#"<text x="{x}" y="{y}" font-size="{size}""#)?;
        if line.face.is_mono() {
            write!(self.body, r#" font-family="{}""#, line.face.css_families())?;
        }
        let right_to_left = is_right_to_left(line.text);
        let ends_at_anchor = line.align == if right_to_left { Align::Left } else { Align::Right };
        let attributes = [
            (line.align == Align::Center, r#" text-anchor="middle""#),
            (ends_at_anchor, r#" text-anchor="end""#),
            (right_to_left, r#" direction="rtl""#),
            (line.face.is_bold(), r#" font-weight="bold""#),
            (line.italic, r#" font-style="italic""#),
        ];
        self.body.extend(attributes.iter().filter(|(applies, _)| *applies).map(|(_, text)| *text));
        self.paint("fill", Some(line.color))
    }

    /// Shows a picture, one unit square. Its file is written once, on a line of its own, and where it
    /// is first shown, since some sanitisers remove `use`.
    fn image(&mut self, asset: &Asset) -> fmt::Result {
        let next = self.images.len();
        let number = *self.images.entry(asset.data.as_ptr().addr()).or_insert(next);
        if number != next {
            return write!(self.body, r##"<use xlink:href="#image-{number}"/>"##);
        }
        let format = asset.format.mime_type();
        let file = Base64Display::new(&asset.data, &BASE64_STANDARD);
        self.end_line();
        writeln!(
            self.body,
            r#"<image id="image-{number}" width="1" height="1" preserveAspectRatio="none" xlink:href="data:{format};base64,{file}"/>"#
        )
    }
}

impl Surface for Svg<'_> {
    fn draw(&mut self, transform: Affine, mark: &Mark<'_>) {
        // Writing to a string cannot fail.
        let _ = self.write(transform, mark);
        if !self.joins_marks {
            self.end_line();
        }
    }
}

/// Text that stays text inside an element or a quoted attribute.
pub fn escape_xml(text: &str) -> String {
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A number to two decimals, with no trailing zeros.
struct Number(f64);

impl Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = (self.0 * 100.0).round() / 100.0;
        // Most are whole, and an integer is written several times as fast.
        let whole = number as i32;
        if f64::from(whole) == number { whole.fmt(formatter) } else { number.fmt(formatter) }
    }
}

struct Matrix(Affine);

impl Display for Matrix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d, e, f] = self.0.as_coeffs();
        write!(formatter, "matrix({a} {b} {c} {d} {} {})", Number(e), Number(f))
    }
}

struct PathData<'a>(Affine, &'a BezPath);

impl Display for PathData<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for element in self.1 {
            let (letter, points): (char, &[Point]) = match self.0 * element {
                PathEl::MoveTo(to) => ('M', &[to]),
                PathEl::LineTo(to) => ('L', &[to]),
                PathEl::QuadTo(by, to) => ('Q', &[by, to]),
                PathEl::CurveTo(first, second, to) => ('C', &[first, second, to]),
                PathEl::ClosePath => ('Z', &[]),
            };
            formatter.write_char(letter)?;
            for point in points {
                write!(formatter, "{} {} ", Number(point.x), Number(point.y))?;
            }
        }
        Ok(())
    }
}
