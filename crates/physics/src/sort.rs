use std::cmp::Ordering;

/// Sorts by an order that has no ties, so the result is the same however it is reached.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn sort<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    items.sort_unstable_by(order);
}

/// In a web page every type shares the code of one heapsort of its places, which is a tenth of the size.
#[cfg(target_family = "wasm")]
pub(crate) fn sort<T: Copy>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let before = items.to_vec();
    let order = |a: usize, b: usize| order(&before[a], &before[b]);
    let places = web::places(items.len(), &order);
    items.iter_mut().zip(places).for_each(|(item, place)| *item = before[place.0]);
}

#[cfg(target_family = "wasm")]
mod web {
    use std::cmp::Ordering;
    use std::collections::BinaryHeap;

    pub struct Place<'a>(pub usize, &'a dyn Fn(usize, usize) -> Ordering);

    pub fn places(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<Place<'_>> {
        (0..count).map(|place| Place(place, order)).collect::<BinaryHeap<_>>().into_sorted_vec()
    }

    impl Ord for Place<'_> {
        fn cmp(&self, other: &Self) -> Ordering {
            self.1(self.0, other.0)
        }
    }

    impl PartialOrd for Place<'_> {
        fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
            Some(self.cmp(other))
        }
    }

    impl PartialEq for Place<'_> {
        fn eq(&self, other: &Self) -> bool {
            self.cmp(other).is_eq()
        }
    }

    impl Eq for Place<'_> {}
}
