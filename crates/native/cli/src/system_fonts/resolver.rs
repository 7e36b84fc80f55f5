//! The choice among the system's fonts. For a character that the first font lacks, resvg's own
//! resolver takes any font that has it, bold or not, and it copies the file for every snippet.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use resvg::usvg::fontdb::{Database, FaceInfo, Stretch, Style};
use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver};
use skrifa::{FontRef, MetadataProvider};

/// Read when a font is first asked for. A face's place in it is its [`FontKey`].
static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// Faces in order of preference.
type Ranking = Arc<[(FontKey, &'static FaceInfo)]>;

#[derive(Default)]
pub(super) struct Resolver {
    /// For each list of families and weight.
    rankings: Mutex<HashMap<(Vec<FontFamily>, u16), Ranking>>,
    files: Mutex<HashMap<FontKey, Option<FontData>>>,
}

impl Resolver {
    fn ranking(&self, font: &Font) -> Option<Ranking> {
        let mut rankings = self.rankings.lock().ok()?;
        let ranking =
            rankings.entry((font.families().to_vec(), font.weight())).or_insert_with(|| {
                let mut faces: Vec<_> = (0..).map(FontKey).zip(SYSTEM.faces()).collect();
                faces
                    .sort_by_cached_key(|(_, face)| distance(face, font.families(), font.weight()));
                faces.into()
            });
        Some(ranking.clone())
    }
}

impl FontResolver for Resolver {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.ranking(font)?.first().map(|(key, _)| *key)
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let has =
            |file: &[u8], index| FontRef::from_index(file, index).ok()?.charmap().map(character);
        let ranking = self.ranking(font)?;
        let mut unused = ranking.iter().filter(|(key, _)| !used.contains(key));
        let found =
            unused.find(|(_, face)| SYSTEM.with_face_data(face.id, has).flatten().is_some());
        found.map(|(key, _)| *key)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let read = || {
            let face = SYSTEM.faces().nth(key.0.try_into().ok()?)?;
            SYSTEM.with_face_data(face.id, |file, index| FontData {
                data: Arc::new(file.to_vec()),
                index,
            })
        };
        self.files.lock().ok()?.entry(key).or_insert_with(read).clone()
    }
}

/// How badly a face suits. The families that are named come first, in their order, and then faces
/// without serifs. The name settles a tie, so that the order of the files does not.
fn distance(face: &FaceInfo, families: &[FontFamily], weight: u16) -> impl Ord + use<> {
    let is_named = |family: &FontFamily| matches!(family, FontFamily::Named(name) if face.families.iter().any(|(own, _)| own == name));
    (
        families.iter().position(is_named).unwrap_or(families.len()),
        face.style != Style::Normal,
        face.weight.0.abs_diff(weight),
        face.stretch != Stretch::Normal,
        !face.post_script_name.contains("Sans"),
        face.post_script_name.clone(),
    )
}

#[cfg(test)]
mod tests {
    use resvg::usvg::fontdb::{ID, Language, Source, Weight};

    use super::*;

    #[test]
    fn a_named_family_comes_first_and_then_the_weight_that_is_asked_for() {
        let face = |(name, weight): (&str, u16)| FaceInfo {
            id: ID::dummy(),
            source: Source::Binary(Arc::new([])),
            index: 0,
            families: vec![(name.to_owned(), Language::English_UnitedStates)],
            post_script_name: name.to_owned(),
            style: Style::Normal,
            weight: Weight(weight),
            stretch: Stretch::Normal,
            monospaced: false,
        };
        let best_first =
            [("Named", 400), ("Named", 700), ("Sans", 400), ("A Serif", 400), ("Sans", 700)];
        let families = [FontFamily::Named("Named".into())];
        assert!(best_first.map(face).is_sorted_by_key(|face| distance(face, &families, 400)));
    }
}
