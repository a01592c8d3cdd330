//! Which bodies and joints are in play, and which table each came from.

use std::rc::Rc;

use carom::{BodyId, JointId};

/// Which copy of which `[[body]]` a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Member {
    pub family: u32,
    pub copy: u32,
}

#[derive(Clone, Debug, Default)]
struct Copies {
    /// In order, and beside them their numbers.
    ids: Vec<BodyId>,
    numbers: Vec<u32>,
    /// One past the highest number that has been given.
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// Every body in order, and beside them what they are.
    pub ids: Vec<BodyId>,
    members: Vec<Member>,
    families: Vec<Copies>,
    /// In order, those that have been taken out of play in the latest step.
    departed: Vec<(BodyId, Member)>,
    /// Those of each `[[joint]]` that has a name.
    pub joints: Rc<[Vec<JointId>]>,
}

impl Roster {
    pub fn new(families: usize) -> Self {
        Self { families: vec![Copies::default(); families], ..Self::default() }
    }

    /// The copies of a `[[body]]`, or the one of them with this number.
    pub fn copies(&self, family: usize, copy: Option<u32>) -> &[BodyId] {
        let Copies { ids, numbers, .. } = &self.families[family];
        let Some(copy) = copy else { return ids };
        let usual = Some(copy as usize).filter(|&place| numbers.get(place) == Some(&copy));
        let place = usual.or_else(|| numbers.iter().position(|&number| number == copy));
        place.map_or(&[], |place| &ids[place..=place])
    }

    pub fn all(&self) -> impl Iterator<Item = (BodyId, Member)> {
        self.ids.iter().copied().zip(self.members.iter().copied())
    }

    /// The number that its next new copy is to have.
    pub fn next_copy(&self, family: usize) -> u32 {
        self.families[family].next
    }

    /// What a body is, if it is in play.
    pub fn member(&self, id: BodyId) -> Option<Member> {
        Some(self.members[self.ids.binary_search(&id).ok()?])
    }

    /// The same, or what it was earlier in the step.
    pub fn former_member(&self, id: BodyId) -> Option<Member> {
        let departed = || self.departed.binary_search_by_key(&id, |it| it.0).ok();
        self.member(id).or_else(|| Some(self.departed[departed()?].1))
    }

    /// Takes on the newest body.
    pub fn add(&mut self, id: BodyId, member: Member) {
        self.ids.push(id);
        self.members.push(member);
        let copies = &mut self.families[member.family as usize];
        copies.ids.push(id);
        copies.numbers.push(member.copy);
        copies.next = copies.next.max(member.copy + 1);
    }

    /// Takes out some copies of one `[[body]]`, which are in order.
    pub fn remove(&mut self, ids: &[BodyId]) {
        let Some(Member { family, .. }) = ids.first().and_then(|&id| self.member(id)) else {
            return;
        };
        for &id in ids {
            let place = self.departed.partition_point(|it| it.0 < id);
            self.member(id)
                .into_iter()
                .for_each(|member| self.departed.insert(place, (id, member)));
        }
        let copies = &mut self.families[family as usize];
        remove_rows(ids, &mut copies.ids, &mut copies.numbers);
        remove_rows(ids, &mut self.ids, &mut self.members);
    }

    pub fn begin_step(&mut self) {
        self.departed.clear();
    }
}

fn remove_rows<T>(gone: &[BodyId], ids: &mut Vec<BodyId>, column: &mut Vec<T>) {
    if let [one] = gone
        && let Ok(row) = ids.binary_search(one)
    {
        ids.remove(row);
        column.remove(row);
        return;
    }
    let stays = |id: &BodyId| gone.binary_search(id).is_err();
    let mut row = ids.iter();
    column.retain(|_| row.next().is_some_and(stays));
    ids.retain(stays);
}
