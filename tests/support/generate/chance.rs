//! Choosing at random, in the same way on every machine.

use fastrand::Rng;

pub fn chance(rng: &mut Rng, percent: u8) -> bool {
    rng.u8(..100) < percent
}

pub fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.u64(..options.len() as u64) as usize]
}

pub fn pick_if_any<T: Copy>(rng: &mut Rng, options: &[T]) -> Option<T> {
    (!options.is_empty()).then(|| pick(rng, options))
}

pub fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for index in 1..items.len() {
        items.swap(index, rng.u64(..=index as u64) as usize);
    }
}
