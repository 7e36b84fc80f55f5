//! Pictures for the screen, decoded by the browser while the board stays responsive.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use inkgate_document::Asset;
use js_sys::{Array, Uint8Array};
use rustc_hash::FxHashMap;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, ImageBitmap, ImageBitmapOptions, ResizeQuality};

use crate::window;

/// Longer pictures are reduced to this many pixels, which bounds the memory that each takes.
const MAX_SIDE: u32 = 4096;

/// A file, and its picture once that is ready.
type Decoded = (Weak<[u8]>, Option<ImageBitmap>);

pub(crate) struct Bitmaps {
    /// By the address of the file, which the weak pointer keeps from being used again.
    decoded: RefCell<FxHashMap<usize, Decoded>>,
    arrived: Cell<bool>,
    wake: Box<dyn Fn()>,
}

impl Bitmaps {
    pub(crate) fn new(wake: impl Fn() + 'static) -> Rc<Self> {
        Rc::new(Self {
            decoded: RefCell::default(),
            arrived: Cell::new(false),
            wake: Box::new(wake),
        })
    }

    /// The picture, if it is ready. Asking for it starts the decoding.
    pub(crate) fn get(self: &Rc<Self>, asset: &Asset) -> Option<ImageBitmap> {
        let key = asset.data.as_ptr().addr();
        let mut decoded = self.decoded.borrow_mut();
        if let Some((_, bitmap)) = decoded.get(&key) {
            return bitmap.clone();
        }
        decoded.retain(|_, (file, _)| file.strong_count() > 0);
        decoded.insert(key, (Arc::downgrade(&asset.data), None));
        let (this, asset) = (Rc::clone(self), asset.clone());
        spawn_local(async move {
            if let Ok(bitmap) = decode(&asset).await {
                this.decoded.borrow_mut().entry(key).and_modify(|entry| entry.1 = Some(bitmap));
                this.arrived.set(true);
                (this.wake)();
            }
        });
        None
    }

    /// Whether a picture has become ready since the last call.
    pub(crate) fn take_arrived(&self) -> bool {
        self.arrived.take()
    }
}

async fn decode(asset: &Asset) -> Result<ImageBitmap, JsValue> {
    let file = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&*asset.data)))?;
    let options = ImageBitmapOptions::new();
    if asset.width.max(asset.height) > MAX_SIDE {
        options.set_resize_width(asset.width.min(MAX_SIDE));
        options.set_resize_height(asset.height.min(MAX_SIDE));
        options.set_resize_quality(ResizeQuality::Medium);
    }
    let bitmap =
        window()?.create_image_bitmap_with_blob_and_image_bitmap_options(&file, &options)?;
    Ok(JsFuture::from(bitmap).await?.unchecked_into())
}
