//! Measuring words in the font that a board sets them in, whichever the chart names.

use std::collections::BTreeMap;

use inkgate_diagram::DiagramError;
use merman::svg::{
    DeterministicTextMeasurer, MeasurementProfileId, TextMeasurementPolicy, TextMeasurementProfile,
    TextMeasurementProfileIdentity, TextStyle,
};

pub(crate) fn policy(
    advances: BTreeMap<char, [f64; 2]>,
) -> Result<TextMeasurementPolicy, DiagramError> {
    let width = move |text: &str, style: &TextStyle| {
        // An entity can stand for a character that the Mermaid does not have.
        let advance = |it| advances.get(&it).map_or(1.0, |both| both[usize::from(is_bold(style))]);
        text.chars().map(advance).sum::<f64>() * style.font_size
    };
    let measurer = DeterministicTextMeasurer::default().with_width_callback(width);
    let id = MeasurementProfileId::new("inkgate.advances").map_err(DiagramError::invalid)?;
    let identity = TextMeasurementProfileIdentity::new(id, "1").map_err(DiagramError::invalid)?;
    Ok(TextMeasurementPolicy::uniform(TextMeasurementProfile::new(identity, measurer)))
}

fn is_bold(style: &TextStyle) -> bool {
    let weight = style.font_weight.as_deref().unwrap_or_default();
    weight.starts_with("bold") || weight.parse().is_ok_and(|weight: u16| weight >= 600)
}
