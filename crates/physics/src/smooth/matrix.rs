//! The matrix A = J·M⁻¹·Gᵀ of an island's held constraints, and its factors L·U.
//!
//! It is kept in skyline form: each row from the first constraint that shares a body with it. For a chain that
//! is a band, so the cost is linear in its length. Sliding friction makes G differ from J, so it isn't symmetric.
//! A constraint that the earlier ones already imply leaves no pivot. It is *redundant*, and bears no force.

/// A pivot below this share of its diagonal entry is only rounding.
const REDUNDANT: f64 = 1e-11;
/// The stiffness of a redundant constraint that is being broken, as a multiple of an ordinary one's.
const STIFF: f64 = 1e8;

/// An island that takes more products than this to factor, as cloth does, is too large to follow.
const MOST_PRODUCTS: usize = 1_000_000;

#[derive(Debug, Default)]
pub(super) struct Skyline {
    rows: Vec<Line>,
    /// Left of the diagonal by rows, and above it by columns.
    lower: Vec<f64>,
    upper: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
struct Line {
    /// Its first column, and where its entries begin.
    first: usize,
    start: usize,
    diagonal: f64,
    /// Zero if it is redundant.
    inverse_pivot: f64,
}

impl Skyline {
    /// Makes it all zero, with room in each row from this column on. Gives the products that it takes to factor,
    /// unless those are too many.
    pub fn shape(&mut self, firsts: impl Iterator<Item = usize>) -> Option<usize> {
        let (mut start, mut work) = (0, 0);
        self.rows.clear();
        for (row, first) in firsts.enumerate() {
            self.rows.push(Line { first, start, diagonal: 0.0, inverse_pivot: 0.0 });
            start += row - first;
            work += (row - first).saturating_mul(row - first).min(MOST_PRODUCTS);
            (work < MOST_PRODUCTS).then_some(())?;
        }
        for entries in [&mut self.lower, &mut self.upper] {
            entries.clear();
            entries.resize(start, 0.0);
        }
        Some(work)
    }

    pub fn add(&mut self, row: usize, column: usize, value: f64) {
        let Line { first, start, .. } = self.rows[row.max(column)];
        *match row.cmp(&column) {
            std::cmp::Ordering::Equal => &mut self.rows[row].diagonal,
            std::cmp::Ordering::Greater => &mut self.lower[start + column - first],
            std::cmp::Ordering::Less => &mut self.upper[start + row - first],
        } += value;
    }

    pub fn is_redundant(&self, row: usize) -> bool {
        self.rows[row].inverse_pivot == 0.0
    }

    /// Doolittle's method, in place.
    pub fn factor(&mut self) {
        let Self { rows, lower, upper } = self;
        for i in 0..rows.len() {
            let (own, mut pivot) = (rows[i], rows[i].diagonal);
            for (j, other) in rows.iter().enumerate().take(i).skip(own.first) {
                let from = own.first.max(other.first);
                let (mine, its) = (own.start + from - own.first, other.start + from - other.first);
                let (entry, count) = (own.start + j - own.first, j - from);
                let [mut left, mut above] = [lower[entry], upper[entry]];
                for k in 0..count {
                    left -= lower[mine + k] * upper[its + k];
                    above -= lower[its + k] * upper[mine + k];
                }
                lower[entry] = left * other.inverse_pivot;
                upper[entry] = if other.inverse_pivot == 0.0 { 0.0 } else { above };
                pivot -= lower[entry] * upper[entry];
            }
            let counts = pivot.abs() > REDUNDANT * own.diagonal.abs();
            rows[i].inverse_pivot = if counts { pivot.recip() } else { 0.0 };
        }
    }

    /// Solves A·x = b in place. A redundant constraint that would be broken by more than its `tolerance` takes a
    /// great force, whose effect on the others shows which must let go. Says whether there was none such.
    pub fn solve(&self, b: &mut [f64], tolerance: impl Fn(usize) -> f64) -> bool {
        let entries = |line: &Line, row: usize| line.start..line.start + row - line.first;
        for (row, line) in self.rows.iter().enumerate() {
            let known = self.lower[entries(line, row)].iter().zip(&b[line.first..row]);
            b[row] -= known.map(|(entry, x)| entry * x).sum::<f64>();
        }
        let mut consistent = true;
        for (row, line) in self.rows.iter().enumerate().rev() {
            let broken = line.inverse_pivot == 0.0 && b[row].abs() > tolerance(row);
            consistent &= !broken;
            let x = b[row]
                * if broken && line.diagonal != 0.0 {
                    STIFF / line.diagonal.abs()
                } else {
                    line.inverse_pivot
                };
            b[row] = x;
            let column = self.upper[entries(line, row)].iter();
            b[line.first..row].iter_mut().zip(column).for_each(|(b, entry)| *b -= entry * x);
        }
        consistent
    }
}
