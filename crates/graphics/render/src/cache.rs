//! A cache of bounded size that forgets what has not been used lately.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::hash::Hash;
use std::mem;

use rustc_hash::FxHashMap;

/// Keeps two generations. When the young one is full the old one is dropped, which bounds memory
/// with no bookkeeping on a hit.
pub(crate) struct Cache<K, V> {
    generations: RefCell<Generations<K, V>>,
    budget: usize,
}

struct Generations<K, V> {
    young: FxHashMap<K, (V, usize)>,
    old: FxHashMap<K, (V, usize)>,
    young_bytes: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    /// A cache that holds about `budget` bytes in each generation.
    pub(crate) fn new(budget: usize) -> Self {
        let (young, old) = Default::default();
        Self { generations: RefCell::new(Generations { young, old, young_bytes: 0 }), budget }
    }

    /// The value for `key`. `make` gives it, with the bytes that it owns, when it is not kept.
    pub(crate) fn get_or_make<Q>(&self, key: &Q, make: impl FnOnce() -> (V, usize)) -> V
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        if let Some((value, _)) = self.generations.borrow().young.get(key) {
            return value.clone();
        }
        let kept = self.generations.borrow_mut().old.remove(key);
        let (value, bytes) = kept.unwrap_or_else(make);
        let mut generations = self.generations.borrow_mut();
        if generations.young_bytes > self.budget {
            generations.old = mem::take(&mut generations.young);
            generations.young_bytes = 0;
        }
        generations.young_bytes += bytes + size_of::<(K, V, usize)>();
        generations.young.insert(key.to_owned(), (value.clone(), bytes));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_in_use_outlives_what_is_not() {
        let cache = Cache::<u32, &str>::new(1000);
        for key in 1..100 {
            cache.get_or_make(&key, || ("first", 100));
            cache.get_or_make(&0, || (if key == 1 { "first" } else { "again" }, 100));
        }
        assert_eq!(cache.get_or_make(&0, || ("again", 0)), "first");
        assert_eq!(cache.get_or_make(&1, || ("again", 0)), "again");
    }
}
