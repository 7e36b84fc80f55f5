//! How large a project and its parts may be.

/// Objects in a project.
pub const OBJECTS: usize = 200_000;
/// Pages in a project.
pub const PAGES: usize = 1_000;
/// Occupied cells in a project, in columns.
pub const CELLS: u64 = 32_000_000;
/// Columns or rows of a slide.
pub const SLIDE_SIDE: u16 = 1_000;
/// Commands in a path.
pub const PATH_COMMANDS: usize = 100_000;
/// How far a coordinate may be from zero, in pixels.
pub const COORDINATE: f64 = 1e7;
/// A font size or a stroke width, in pixels.
pub const PEN_SIZE: f64 = 10_000.0;
/// A transform's scale.
pub const SCALE: f64 = 10_000.0;
/// Characters in an id.
pub const ID_LENGTH: usize = 128;
/// Groups inside one another.
pub const GROUP_DEPTH: usize = 32;
/// Zones that are looked at together. The smaller ones beyond that hold nothing.
pub const ZONES: usize = 2_000;
/// Characters in a label or a name.
pub const NAME_LENGTH: usize = 1_000;
/// Characters in an object's text.
pub const TEXT_LENGTH: usize = 100_000;
/// Characters in the words that an anchor quotes.
pub const QUOTE_LENGTH: usize = 2_000;
/// Pixels in an image.
pub const IMAGE_PIXELS: u64 = 100_000_000;
/// Bytes in an image's file.
pub const IMAGE_BYTES: usize = 50_000_000;
/// What a project's objects, cells and pictures may take in memory, in megabytes. Saving takes
/// several times as much again, and a wasm module has 4 GB.
pub const MEGABYTES: u64 = 350;
/// The [effort](crate::Object::effort) that a batch or a file may ask for by naming objects again.
pub const EFFORT: usize = 5_000_000;
