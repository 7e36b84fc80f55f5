//! Mutations that keep JSON well formed. Changing bytes alone rarely gets past the syntax.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

/// The limits, and where number types end.
const EDGES: [f64; 14] = [
    0.0,
    1e-300,
    1e-4,
    0.1,
    0.5,
    1.0,
    90.0,
    1e4,
    65_536.0,
    1e7,
    2e7,
    4_294_967_295.0,
    9_007_199_254_740_991.0,
    1e308,
];

/// Changes one value inside `data[..size]`, or now and then its bytes, and returns the new size.
pub fn mutate_json(data: &mut [u8], size: usize, max_size: usize, entropy: u32) -> usize {
    let random = &mut Rng::with_seed(entropy.into());
    let parsed = serde_json::from_slice::<Value>(&data[..size]).ok();
    let Some(mut root) = parsed.filter(|_| random.u8(..4) > 0) else {
        return fuzzer_mutate(data, size, max_size);
    };
    let donor = pick(&mut root, random).clone();
    change(pick(&mut root, random), donor, random);
    let text = root.to_string();
    if text.len() > max_size {
        return fuzzer_mutate(data, size, max_size);
    }
    data[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

/// Some value inside `value`, most often a leaf.
fn pick<'a>(value: &'a mut Value, random: &mut Rng) -> &'a mut Value {
    if children(value).is_empty() || random.u8(..12) == 0 {
        return value;
    }
    let mut children = children(value);
    pick(children.swap_remove(random.usize(..children.len())), random)
}

fn children(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    }
}

/// `donor` is a copy of another part of the same document.
fn change(value: &mut Value, donor: Value, random: &mut Rng) {
    match (&mut *value, random.u8(..4)) {
        (Value::Bool(flag), _) => *flag = !*flag,
        (Value::Number(number), 1..) => {
            let near = (number.as_f64().unwrap() + f64::from(random.i8(..))).round();
            let size = if random.bool() { near } else { random.choice(EDGES).unwrap() };
            let number = if random.u8(..4) == 0 { -size } else { size };
            let whole = number as i64;
            *value = if whole as f64 == number { json!(whole) } else { json!(number) };
        }
        (Value::String(text), 1..) => {
            let (mut bytes, size) = (text.as_bytes().to_vec(), text.len());
            bytes.resize(size + 64, 0);
            let size = fuzzer_mutate(&mut bytes, size, size + 64);
            *text = String::from_utf8_lossy(&bytes[..size]).into();
        }
        (Value::Array(items), 1..) if !items.is_empty() => {
            let (from, to) = (random.usize(..items.len()), random.usize(..items.len()));
            let item = if random.bool() { items[from].clone() } else { items.remove(from) };
            if random.u8(..3) > 0 {
                items.insert(to, item);
            }
        }
        (Value::Object(fields), 1..) => match donor {
            Value::Object(others) => fields.extend(others.into_iter().filter(|_| random.bool())),
            _ => fields.retain(|_, _| random.u8(..4) > 0),
        },
        _ => *value = donor,
    }
}
