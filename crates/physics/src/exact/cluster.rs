use super::Exact;
use super::mover::Mode;

/// The most bodies in lasting contact whose impacts are resolved at their true time. More are a crowd.
pub(super) const LARGEST: usize = 24;

/// Movers that contacts join, directly or through others that yield, and those contacts.
#[derive(Clone, Debug, Default)]
pub(super) struct Cluster {
    pub movers: Vec<u32>,
    pub links: Vec<u32>,
    /// What its movers are marked with. It rises with each search.
    pub mark: u64,
}

impl Exact {
    /// Gathers and wakes the whole cluster around a mover.
    pub(super) fn gather_all(&mut self, start: u32) {
        self.gather(start, false);
    }

    /// Gathers the cluster of an impact, and says whether that could be done without entering a crowd.
    pub(super) fn gather_small(&mut self, start: u32) -> bool {
        self.gather(start, true);
        let railed = |&mover: &u32| self.movers[mover].mode == Mode::Railed;
        let lasting = self.cluster.links.iter().filter(|&&link| !self.links[link].striking).count();
        let large = self.cluster.movers.len() > LARGEST && lasting >= LARGEST;
        !large && !self.cluster.movers.iter().any(railed)
    }

    fn gather(&mut self, start: u32, small: bool) {
        let Self { cluster, movers, links, .. } = self;
        cluster.mark += 1;
        cluster.movers.clear();
        cluster.links.clear();
        cluster.movers.push(start);
        movers[start].mark = cluster.mark;
        let (mut visited, mut lasting) = (0, 0);
        while let Some(&index) = cluster.movers.get(visited) {
            visited += 1;
            if movers[index].mode == Mode::Asleep {
                movers[index].mode = Mode::Free;
            }
            let enough = small
                && (movers[index].mode == Mode::Railed
                    || (visited > LARGEST && lasting >= LARGEST));
            for number in links.of(index) {
                let link = &links[number];
                if link.sensing || (enough && !link.is_new_impact()) {
                    continue;
                }
                if link.a == index {
                    cluster.links.push(number);
                    lasting += usize::from(!link.striking);
                }
                let other = &mut movers[link.other(index)];
                if other.is_dynamic() && other.mark != cluster.mark {
                    other.mark = cluster.mark;
                    cluster.movers.push(link.other(index));
                }
            }
        }
    }

    /// Gives the rows a node for each of the cluster's movers and a row for each of its links, in order.
    pub(super) fn load_rows(&mut self) {
        let Self { cluster, movers, links, rows, now, .. } = self;
        rows.nodes.clear();
        rows.rows.clear();
        for &index in &cluster.movers {
            movers[index].node = rows.nodes.len() as u32;
            rows.nodes.push(movers[index].node(*now));
        }
        for link in cluster.links.iter().map(|&link| &links[link]) {
            let mut b = movers[link.b].node;
            if !movers[link.b].is_dynamic() {
                b = rows.nodes.len() as u32;
                rows.nodes.push(movers[link.b].node(*now));
            }
            rows.push(movers[link.a].node, b, link.gap.normal, link.friction);
        }
    }

    /// Whether something in the loaded rows is moved by code, and so may feed energy in.
    pub(super) fn is_driven(&self) -> bool {
        let outside = &self.rows.nodes[self.cluster.movers.len()..];
        outside.iter().any(|node| node.motion.velocity.length_squared() > 0.0)
    }

    /// Ends the cluster's links that fail the test, which is given each one's place in the cluster.
    pub(super) fn retain_links(&mut self, mut keep: impl FnMut(&mut Self, usize, u32) -> bool) {
        let mut kept = 0;
        for place in 0..self.cluster.links.len() {
            let link = self.cluster.links[place];
            if keep(self, place, link) {
                self.cluster.links[kept] = link;
                kept += 1;
            } else {
                self.unlink(link);
            }
        }
        self.cluster.links.truncate(kept);
    }
}
