//! The cell engine alone, as a wasm module that `scripts/bench` times beside a terminal emulator.
#![cfg(target_arch = "wasm32")]

use inkgate_cells::{CellPoint, Grid, Patch};
use inkgate_typeset::{Format, render};
use wasm_bindgen::prelude::*;

/// The one that a board has.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// A grid, and the patch that would undo its last edit.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    grid: Grid,
    undo: Patch,
}

#[wasm_bindgen]
impl Engine {
    /// An empty grid.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Typesets a file's text and commits its cells. Returns how many columns the grid then has.
    pub fn write(&mut self, name: &str, text: &str, width: usize) -> Result<f64, JsError> {
        let typeset = render(text, Format::of_file(name, ""), CellPoint::default(), Some(width))?;
        self.undo = self.grid.apply(&typeset.cells.into());
        Ok(self.grid.occupied() as f64)
    }
}
