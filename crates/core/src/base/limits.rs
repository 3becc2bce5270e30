//! The sizes past which input is refused.

pub const FILE_BYTES: u64 = 1024 * 1024;
pub const IMAGE_BYTES: u64 = 25 * 1024 * 1024;
/// A small file can claim any size, and each pixel takes up to eight bytes to decode.
pub const IMAGE_PIXELS: u64 = 100_000_000;
pub const IMAGE_SIDE: u32 = 65_535;
/// The most pixels in all the frames of an animation, which are decoded one after another.
pub const ANIMATION_PIXELS: u64 = 1_000_000_000;
/// The most items in a list, or keys in a table.
pub const LIST_ITEMS: usize = 1000;
/// The most levels of TOML nesting, of `extends`, and of pages within pages.
pub const DEPTH: usize = 32;
pub const FORMULA_CHARS: usize = 200;
pub const ENTRIES: usize = 200_000;
/// The largest score, and the largest result of a formula.
pub const SCORE: i32 = 9999;
/// With its extension, an id stays well inside any file system's limit on a name.
pub const ID_CHARS: usize = 100;
