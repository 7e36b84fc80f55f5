//! Marp takes a picture's place, size and filters from its description.

use crate::content::{Picture, PicturePlace};

const OPTIONS: &str = "bg left right vertical fit contain cover auto center w h width height blur \
    brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia";
/// The characters of a description that stand in for a picture.
const NAME_LENGTH: usize = 200;

pub(super) fn picture(address: String, description: &str) -> Picture {
    let (options, words): (Vec<_>, Vec<_>) = description.split_whitespace().partition(|word| {
        word.ends_with('%')
            || OPTIONS.split(' ').any(|option| word.split(':').next() == Some(option))
    });
    let value = |names: &[&str]| {
        let mut pairs = options.iter().map(|it| it.split_once(':').unwrap_or((it, "")));
        pairs.find(|(name, _)| names.contains(name)).map(|(_, value)| value)
    };
    let place = match [["bg"], ["left"], ["right"]].map(|name| value(&name).is_some()) {
        [false, ..] => PicturePlace::Inline,
        [_, true, _] => PicturePlace::Left,
        [_, _, true] => PicturePlace::Right,
        _ => PicturePlace::Background,
    };
    let pixels = |names: [&str; 2]| {
        let number = value(&names)?.trim_end_matches("px").parse().ok();
        number.filter(|it| (1.0..=10_000.0).contains(it))
    };
    let file = address.split(['?', '#']).next().and_then(|path| path.rsplit('/').next());
    let file = file.filter(|it| !it.is_empty() && !address.starts_with("data:"));
    let name =
        if words.is_empty() { file.unwrap_or("picture").to_owned() } else { words.join(" ") };
    let size = [["w", "width"], ["h", "height"]].map(pixels);
    Picture { name: name.chars().take(NAME_LENGTH).collect(), place, size, address }
}
