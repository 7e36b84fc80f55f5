//! The clock and randomness.

use inkgate_access::Time;
use smol_str::SmolStr;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_random(bytes: &mut [u8]);
}

/// The time now.
pub fn now() -> Time {
    Time(js_sys::Date::now() as u64)
}

/// Twenty letters and digits that cannot be guessed: 100 bits.
pub fn random_id() -> SmolStr {
    const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    let mut bytes = [0; 20];
    fill_random(&mut bytes);
    bytes.iter().map(|byte| char::from(DIGITS[usize::from(byte % 32)])).collect()
}
