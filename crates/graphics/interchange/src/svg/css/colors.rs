//! Colours that are made from other colours.

use color::{AlphaColor, DynamicColor, Srgb, parse_color};
use inkgate_color::Color;

use super::math::calculate;
use super::syntax::split;

/// What the channels of a colour function are called, if it is one.
pub(super) fn channels(function: &str) -> Option<[&'static str; 3]> {
    match function {
        "rgb" | "rgba" | "color" => Some(["r", "g", "b"]),
        "hsl" | "hsla" => Some(["h", "s", "l"]),
        "hwb" => Some(["h", "w", "b"]),
        "lab" | "oklab" => Some(["l", "a", "b"]),
        "lch" | "oklch" => Some(["l", "c", "h"]),
        _ => None,
    }
}

/// A colour such as `hsl(from teal h s calc(l + 10))`, by what follows `from`.
pub(super) fn relative(function: &str, arguments: &str) -> Option<Color> {
    let mut parts = split(arguments, ' ').filter(|part| !part.is_empty());
    let [red, green, blue, alpha] = parts.next()?.parse::<Color>().ok()?.rgba();
    let space = if function == "color" { parts.next()? } else { "" };
    let origin =
        DynamicColor::from_alpha_color(AlphaColor::<Srgb>::from_rgba8(red, green, blue, alpha));
    let origin = origin.convert(parse_color(&format!("{function}({space} 0 0 0)")).ok()?.cs);
    let scale = if function.starts_with("rgb") { 255.0 } else { 1.0 };
    let [first, second, third, alpha] = origin.components.map(f64::from);
    let values = [first, second, third].map(|value| value * scale);
    let names =
        Vec::from_iter(channels(function)?.into_iter().zip(values).chain([("alpha", alpha)]));
    let mut written: Vec<_> = parts
        .map(|part| if part == "/" { Some(part.to_owned()) } else { calculate(part, &names) })
        .collect::<Option<_>>()?;
    written.extend((written.len() == 3).then(|| format!("/ {alpha}")));
    format!("{function}({space} {})", written.join(" ")).parse().ok()
}

/// Two colours, each with its percentage or none, mixed in sRGB whatever space was asked for.
pub(super) fn mix(colors: &str) -> Option<Color> {
    let mut parts = split(colors, ',').map(|part| {
        let (shares, colors): (Vec<_>, Vec<_>) =
            part.split_whitespace().partition(|it| it.ends_with('%'));
        let share = shares.first().and_then(|it| it.trim_end_matches('%').parse::<f64>().ok());
        Some((colors.first()?.parse::<Color>().ok()?.rgba().map(f64::from), share))
    });
    let ((one, first), (other, second)) = (parts.next()??, parts.next()??);
    let first = first.or(second.map(|it| 100.0 - it)).unwrap_or(50.0);
    let second = second.unwrap_or(100.0 - first);
    let weights = [first * one[3], second * other[3]];
    let weight = weights[0] + weights[1];
    let channel = |at: usize| (weights[0] * one[at] + weights[1] * other[at]) / weight;
    let alpha = weight / (first + second).max(100.0);
    Some(Color::from_rgba([channel(0), channel(1), channel(2), alpha].map(|it| it.round() as u8)))
}
