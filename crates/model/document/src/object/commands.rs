//! Paths, and their JSON: arrays that start with `M`, `L`, `Q`, `C` or `Z`.

use std::borrow::Cow;
use std::fmt;

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, ParamCurveNearest, PathEl, Point, Vec2};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Of lengths along a path, in pixels.
const ACCURACY: f64 = 0.1;

/// A path in absolute coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Commands(pub BezPath);

impl Commands {
    /// The point at a fraction of the path's length, and the way that its segment runs.
    pub fn at(&self, fraction: f64) -> (Point, Vec2) {
        let mut left = fraction * self.0.segments().map(|part| part.arclen(ACCURACY)).sum::<f64>();
        for part in self.0.segments() {
            let length = part.arclen(ACCURACY);
            if left < length {
                return (part.eval(part.inv_arclen(left, ACCURACY)), part.end() - part.start());
            }
            left -= length;
        }
        (self.0.current_position().unwrap_or_default(), Vec2::ZERO)
    }

    /// The fraction of the path's length at which it comes nearest to `point`.
    pub fn fraction_at(&self, point: Point) -> f64 {
        let (mut walked, mut least, mut along) = (0.0, f64::INFINITY, 0.0);
        for part in self.0.segments() {
            let nearest = part.nearest(point, ACCURACY);
            if nearest.distance_sq < least {
                least = nearest.distance_sq;
                along = walked + part.subsegment(0.0..nearest.t).arclen(ACCURACY);
            }
            walked += part.arclen(ACCURACY);
        }
        if walked > 0.0 { ((along / walked).min(1.0) * 1e6).round() / 1e6 } else { 0.5 }
    }
}

struct Command(PathEl);

#[derive(Deserialize)]
enum Verb {
    M,
    L,
    Q,
    C,
    Z,
}

impl Serialize for Command {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            PathEl::MoveTo(to) => ("M", to.x, to.y).serialize(serializer),
            PathEl::LineTo(to) => ("L", to.x, to.y).serialize(serializer),
            PathEl::QuadTo(by, to) => ("Q", by.x, by.y, to.x, to.y).serialize(serializer),
            PathEl::CurveTo(first, second, to) => {
                ("C", first.x, first.y, second.x, second.y, to.x, to.y).serialize(serializer)
            }
            PathEl::ClosePath => ["Z"].serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(CommandVisitor)
    }
}

struct CommandVisitor;

impl<'de> Visitor<'de> for CommandVisitor {
    type Value = Command;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(r#"a command such as ["L", x, y]"#)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Command, A::Error> {
        let miscounted = || de::Error::custom("M and L take 2 numbers, Q takes 4, C 6 and Z none");
        let verb = items.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let mut number = || items.next_element()?.ok_or_else(miscounted);
        let mut point = || Ok(Point::new(number()?, number()?));
        let element = match verb {
            Verb::M => PathEl::MoveTo(point()?),
            Verb::L => PathEl::LineTo(point()?),
            Verb::Q => PathEl::QuadTo(point()?, point()?),
            Verb::C => PathEl::CurveTo(point()?, point()?, point()?),
            Verb::Z => PathEl::ClosePath,
        };
        items.next_element::<IgnoredAny>()?.map_or(Ok(Command(element)), |_| Err(miscounted()))
    }
}

impl Serialize for Commands {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.elements().iter().copied().map(Command))
    }
}

impl<'de> Deserialize<'de> for Commands {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let commands = Vec::<Command>::deserialize(deserializer)?;
        match commands.first() {
            None | Some(Command(PathEl::MoveTo(_))) => {
                Ok(Self(commands.into_iter().map(|command| command.0).collect()))
            }
            Some(_) => Err(de::Error::custom(r#"a path starts with ["M", x, y]"#)),
        }
    }
}

impl JsonSchema for Commands {
    fn schema_name() -> Cow<'static, str> {
        "Commands".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Absolute commands. M and L take 2 numbers, Q takes 4, C 6 and Z none.",
            "type": "array",
            "maxItems": crate::limits::PATH_COMMANDS,
            "items": {
                "type": "array",
                "prefixItems": [{ "enum": ["M", "L", "Q", "C", "Z"] }],
                "items": { "type": "number" },
                "minItems": 1,
                "maxItems": 7,
            },
        })
    }
}
