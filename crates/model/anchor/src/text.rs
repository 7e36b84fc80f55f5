//! Comparing a page's words.

use xxhash_rust::xxh3::xxh3_64;

/// No text from a page is longer, though one from a file may be.
const LONGEST: usize = 120;

/// It is stored, so it must stay the same. Only the empty text gives 0.
pub(crate) fn hash(text: &str) -> u32 {
    if text.is_empty() { 0 } else { (xxh3_64(text.as_bytes()) as u32).max(1) }
}

pub(crate) fn has_letters(text: &str) -> bool {
    text.chars().any(char::is_alphabetic)
}

/// Whether it tells how long ago something was, which changes by itself.
pub(crate) fn is_relative_time(text: &str) -> bool {
    const ALONE: [&str; 5] = ["now", "just now", "today", "yesterday", "tomorrow"];
    let text = text.to_lowercase();
    ALONE.contains(&&*text) || (text.ends_with(" ago") && text.split(' ').count() <= 5)
}

/// The text with `0` for each number, and with no plural after one.
pub(crate) fn without_numbers(text: &str) -> String {
    if is_relative_time(text) {
        return "0 ago".to_owned();
    }
    let mut plain = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied();
        let is_in_number = letter.is_numeric()
            || (matches!(letter, '.' | ',') && next.is_some_and(char::is_numeric));
        let is_plural = letter == 's' && !next.is_some_and(char::is_alphabetic);
        match is_in_number {
            true if plain.ends_with('0') => {}
            true => plain.push('0'),
            false if is_plural && plain.contains('0') => {}
            false => plain.push(letter),
        }
    }
    plain
}

pub(crate) fn first_number(text: &str) -> Option<&str> {
    text.split(|letter: char| !letter.is_numeric()).find(|it| !it.is_empty())
}

/// From 0 to 1: how little editing leads from one text to the other.
pub(crate) fn similarity(one: &str, other: &str) -> f64 {
    let [one, other] =
        [one, other].map(|it| it.chars().take(LONGEST).collect::<String>().to_lowercase());
    let [short, long] = if one.len() < other.len() { [&one, &other] } else { [&other, &one] };
    if short.is_empty() {
        return 0.0;
    }
    let edited = 1.0 - strsim::osa_distance(short, long) as f64 / long.chars().count() as f64;
    let is_extended = short.len() >= 3 && (long.starts_with(short) || long.ends_with(short));
    if is_extended { edited.max(0.6) } else { edited }
}

/// The most that the pairs of a subsequence of both lists can be worth together.
pub(crate) fn align<A, B>(
    one: &[A],
    other: &[B],
    worth: impl Fn((usize, &A), (usize, &B)) -> f64,
) -> f64 {
    let mut best = vec![0.0_f64; other.len() + 1];
    for left in one.iter().enumerate() {
        let mut diagonal = 0.0;
        for right @ (at, _) in other.iter().enumerate() {
            let paired = diagonal + worth(left, right);
            diagonal = best[at + 1];
            best[at + 1] = paired.max(diagonal).max(best[at]);
        }
    }
    best[other.len()]
}
