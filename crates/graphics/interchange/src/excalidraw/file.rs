//! The form of an Excalidraw file, as far as it is read. Versions differ in which fields they have.

use kurbo::{Affine, Point, Rect};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct File {
    pub(super) elements: Option<Vec<Element>>,
    pub(super) library_items: Option<Vec<LibraryItem>>,
    /// The items of a library of version 1.
    pub(super) library: Option<Vec<Vec<Element>>>,
    pub(super) app_state: Option<AppState>,
    pub(super) files: Option<Files>,
}

pub(super) type Files = FxHashMap<String, Picture>;

#[derive(Deserialize)]
pub(super) struct LibraryItem {
    pub(super) elements: Vec<Element>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AppState {
    pub(super) view_background_color: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Picture {
    #[serde(rename = "dataURL")]
    pub(super) data_url: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Element {
    pub(super) id: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) is_deleted: bool,
    pub(super) locked: bool,
    pub(super) link: Option<String>,
    /// From the innermost group to the outermost.
    pub(super) group_ids: Vec<String>,

    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    /// In radians, clockwise.
    pub(super) angle: f64,

    pub(super) stroke_color: Option<String>,
    pub(super) background_color: Option<String>,
    pub(super) fill_style: Option<String>,
    pub(super) stroke_width: Option<f64>,
    pub(super) stroke_style: Option<String>,
    pub(super) roughness: f64,
    /// In percent.
    pub(super) opacity: Option<f64>,
    pub(super) roundness: Option<Roundness>,
    pub(super) stroke_sharpness: Option<String>,

    /// With the line breaks that wrapping made.
    pub(super) text: String,
    pub(super) original_text: Option<String>,
    pub(super) font_size: Option<f64>,
    pub(super) font_family: Option<f64>,
    pub(super) line_height: Option<f64>,
    pub(super) text_align: Option<String>,
    pub(super) vertical_align: Option<String>,
    pub(super) container_id: Option<String>,
    /// The words of a shape or an arrow, in files that programs wrote.
    label: Option<Box<RawValue>>,

    /// From `x` and `y`. Old files give the pressure as a third number.
    pub(super) points: Vec<Vec<f64>>,
    pub(super) pressures: Vec<f32>,
    pub(super) elbowed: bool,
    pub(super) start_binding: Option<Binding>,
    pub(super) end_binding: Option<Binding>,
    pub(super) start_arrowhead: Option<String>,
    /// An arrow that does not name it has one; an arrow that says `null` has none.
    #[serde(default = "default_arrowhead")]
    pub(super) end_arrowhead: Option<String>,
    /// Any program may keep anything here.
    pub(super) custom_data: Option<Box<RawValue>>,

    pub(super) file_id: Option<String>,
    /// Negative where a picture is mirrored.
    pub(super) scale: Option<[f64; 2]>,
    pub(super) crop: Option<Crop>,
    pub(super) name: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Roundness {
    #[serde(rename = "type")]
    kind: f64,
    value: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Binding {
    pub(super) element_id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Crop {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) natural_width: f64,
}

fn default_arrowhead() -> Option<String> {
    Some("arrow".to_owned())
}

impl Element {
    /// Its own words. They are read only now, since labels in labels would overflow a small stack.
    pub(super) fn label(&self) -> Option<serde_json::Result<Self>> {
        self.label.as_ref().map(|label| serde_json::from_str(label.get()))
    }

    pub(super) fn frame(&self) -> Rect {
        Rect::from_origin_size((self.x, self.y), (self.width, self.height))
    }

    pub(super) fn is_rounded(&self) -> bool {
        self.roundness.is_some() || self.stroke_sharpness.as_deref() == Some("round")
    }

    pub(super) fn corner_radius(&self) -> f64 {
        /// The kind of roundness whose radius stops growing with the shape.
        const ADAPTIVE: f64 = 3.0;
        let proportional = self.frame().size().min_side() / 4.0;
        match &self.roundness {
            Some(Roundness { kind: ADAPTIVE, value }) => proportional.min(value.unwrap_or(32.0)),
            _ if self.is_rounded() => proportional,
            _ => 0.0,
        }
    }

    /// The points of a line on the page, turned as the line is. There is at least one.
    pub(super) fn points_on_page(&self) -> Vec<Point> {
        let offsets = self.points.iter().filter_map(|point| point.first_chunk().copied());
        let mut points: Vec<_> = offsets.map(|[x, y]| Point::new(self.x + x, self.y + y)).collect();
        if points.is_empty() {
            points =
                vec![(self.x, self.y).into(), (self.x + self.width, self.y + self.height).into()];
        }
        let bounds = points
            .iter()
            .fold(Rect::from_points(points[0], points[0]), |all, &it| all.union_pt(it));
        let turn = Affine::rotate_about(self.angle, bounds.center());
        points.into_iter().map(|point| turn * point).collect()
    }
}
