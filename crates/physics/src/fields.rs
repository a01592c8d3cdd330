//! Charges, the fields that act on them, and air that resists by the square of speed. All need the exact solver.

use carom_base::Vec2;

use crate::{Body, BodyMut, BodyRef, World};

/// Its electric and magnetic fields.
impl<T> World<T> {
    /// The world, after [`set_coulomb`](Self::set_coulomb).
    #[must_use]
    pub fn with_coulomb(mut self, coulomb: f64) -> Self {
        self.set_coulomb(coulomb);
        self
    }

    /// The world, after [`set_electric`](Self::set_electric).
    #[must_use]
    pub fn with_electric(mut self, field: impl Into<Vec2>) -> Self {
        self.set_electric(field);
        self
    }

    /// The world, after [`set_magnetic`](Self::set_magnetic).
    #[must_use]
    pub fn with_magnetic(mut self, field: f64) -> Self {
        self.set_magnetic(field);
        self
    }

    /// Coulomb's constant.
    pub fn coulomb(&self) -> f64 {
        self.state.params.coulomb
    }

    /// Sets k: all charges, fixed ones too, then push each other with a force k · q₁ · q₂ / r².
    pub fn set_coulomb(&mut self, coulomb: f64) {
        self.state.change_params(|params| params.coulomb = coulomb);
    }

    /// The even electric field.
    pub fn electric(&self) -> Vec2 {
        self.state.params.electric
    }

    /// Sets an even electric field E, which gives each charge a force q · E.
    pub fn set_electric(&mut self, field: impl Into<Vec2>) {
        self.state.change_params(|params| params.electric = field.into());
    }

    /// The even magnetic field.
    pub fn magnetic(&self) -> f64 {
        self.state.params.magnetic
    }

    /// Sets an even magnetic field B, out of the screen. A positive charge then circles clockwise, at q · B / m
    /// radians a second.
    pub fn set_magnetic(&mut self, field: f64) {
        self.state.change_params(|params| params.magnetic = field);
    }
}

impl<T> Body<T> {
    /// Its electric charge.
    pub fn charge(mut self, charge: f64) -> Self {
        self.def.charge = charge;
        self
    }

    /// Air resistance k that grows with the square of speed: dv/dt gains −k · |v − wind| · (v − wind).
    pub fn quadratic_drag(mut self, drag: f64) -> Self {
        self.def.quadratic_drag = drag;
        self
    }
}

impl<T> BodyRef<'_, T> {
    /// Its electric charge.
    pub fn charge(&self) -> f64 {
        self.def().charge
    }

    /// Its quadratic drag.
    pub fn quadratic_drag(&self) -> f64 {
        self.def().quadratic_drag
    }
}

impl<T> BodyMut<'_, T> {
    /// Sets its electric charge.
    pub fn set_charge(&mut self, charge: f64) -> &mut Self {
        self.edit(|def, _| def.charge = charge)
    }

    /// Sets its quadratic drag.
    pub fn set_quadratic_drag(&mut self, drag: f64) -> &mut Self {
        self.edit(|def, _| def.quadratic_drag = drag)
    }
}
