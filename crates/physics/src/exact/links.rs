use std::ops::{Index, IndexMut};

use carom_base::Vec2;

use super::NONE;
use crate::geometry::Separation;

/// Two movers that the solver treats together: in lasting contact, at the instant of an impact, near
/// each other in a crowd, or one inside a sensor.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    /// `a` is never fixed, and of a free body and any other it is the free one.
    pub a: u32,
    pub b: u32,
    /// The normal points from `b` to `a`.
    pub gap: Separation,
    pub bounce: f64,
    pub friction: f64,
    pub sensing: bool,
    /// An impact that hasn't been resolved yet.
    pub striking: bool,
    /// Its beginning has been reported, so its end will be.
    pub touching: bool,
    /// It bore a force when it was last solved.
    pub pressed: bool,
    /// The last whole step's impulses, for its mean velocity and for its final one.
    pub impulses: [Vec2; 2],
    /// While an impact is resolved, the impulse that stopped the closing.
    pub compression: f64,
    /// The next link of `a`, and of `b`.
    next: [u32; 2],
}

impl Link {
    #[inline]
    pub fn is_new_impact(&self) -> bool {
        self.striking && !self.touching
    }

    #[inline]
    pub fn other(&self, mover: u32) -> u32 {
        self.a ^ self.b ^ mover
    }
}

/// All links, with a chain through those of each mover.
#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    links: Vec<Link>,
    free: Vec<u32>,
    /// By mover. Fixed ones have no chain, since a floor may bear thousands and nothing walks on from it.
    first: Vec<u32>,
}

impl Links {
    pub fn insert(&mut self, mut link: Link, b_is_fixed: bool) -> u32 {
        let index = self.free.pop().unwrap_or(self.links.len() as u32);
        let needed = link.a.max(link.b) as usize + 1;
        self.first.resize(self.first.len().max(needed), NONE);
        link.next[0] = std::mem::replace(&mut self.first[link.a as usize], index);
        link.next[1] = if b_is_fixed {
            NONE
        } else {
            std::mem::replace(&mut self.first[link.b as usize], index)
        };
        crate::store::put(&mut self.links, index as usize, link);
        index
    }

    pub fn remove(&mut self, index: u32) {
        let Link { a, b, next, .. } = self[index];
        for (mover, after) in [(a, next[0]), (b, next[1])] {
            if self.first[mover as usize] == index {
                self.first[mover as usize] = after;
            } else if let Some(before) =
                { self.of(mover).find(|&link| self.next(link, mover) == Some(index)) }
            {
                let side = usize::from(self[before].a != mover);
                self[before].next[side] = after;
            }
        }
        self[index].a = NONE;
        self.free.push(index);
    }

    #[inline]
    pub fn first(&self, mover: u32) -> Option<u32> {
        self.first.get(mover as usize).copied().filter(|&link| link != NONE)
    }

    #[inline]
    pub fn next(&self, link: u32, mover: u32) -> Option<u32> {
        let link = &self[link];
        Some(link.next[usize::from(link.a != mover)]).filter(|&link| link != NONE)
    }

    /// The links of a mover that isn't fixed.
    #[inline]
    pub fn of(&self, mover: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(self.first(mover), move |&link| self.next(link, mover))
    }

    #[inline]
    pub fn between(&self, a: u32, b: u32) -> Option<u32> {
        self.of(a).find(|&link| self[link].other(a) == b)
    }

    /// Every index that a link may have. Check [`get`](Self::get) for each.
    pub fn indices(&self) -> std::ops::Range<u32> {
        0..self.links.len() as u32
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&Link> {
        Some(&self[index]).filter(|link| link.a != NONE)
    }
}

impl Index<u32> for Links {
    type Output = Link;
    #[inline]
    fn index(&self, index: u32) -> &Link {
        &self.links[index as usize]
    }
}

impl IndexMut<u32> for Links {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Link {
        &mut self.links[index as usize]
    }
}
