/// What an island's lasting contacts take from a blow.
pub(crate) struct Losses {
    /// Their share of the energy of compression, P²/2m at each contact.
    share: f64,
    /// The mean of their e², weighted by that energy.
    kept: f64,
}

impl Losses {
    /// Given that energy for each contact, with the bounce of those that last.
    pub fn of(contacts: impl Iterator<Item = (f64, Option<f64>)>) -> Self {
        let (mut all, mut lasting, mut kept) = (0.0, 0.0, 0.0);
        for (energy, bounce) in contacts {
            all += energy;
            if let Some(bounce) = bounce {
                lasting += energy;
                kept += energy * bounce * bounce;
            }
        }
        if lasting > 0.0 {
            Self { share: lasting / all, kept: kept / lasting }
        } else {
            Self { share: 0.0, kept: 0.0 }
        }
    }

    /// An impact's bounce, with these counted in. Lasting contacts that are as lively leave it as it is.
    pub fn lower(&self, bounce: f64) -> f64 {
        let lost = self.share * (bounce * bounce - self.kept);
        if lost > 1e-12 { (bounce * bounce - lost).sqrt() } else { bounce }
    }
}
