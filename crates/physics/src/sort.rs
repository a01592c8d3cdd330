use std::cmp::Ordering;

/// Sorts by an order that has no ties, so the result is the same however it is reached.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn sort<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    items.sort_unstable_by(order);
}

/// In a web page, every type shares the code that sorts its places.
#[cfg(target_family = "wasm")]
pub(crate) fn sort<T: Copy>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    fn places(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
        let mut places: Vec<usize> = (0..count).collect();
        places.sort_unstable_by(|&a, &b| order(a, b));
        places
    }
    let before = items.to_vec();
    let places = places(items.len(), &|a, b| order(&before[a], &before[b]));
    items.iter_mut().zip(places).for_each(|(item, place)| *item = before[place]);
}
