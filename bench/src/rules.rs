//! What rules and formulas add to the step of a gas.

use carom_game::GameLoop;

use crate::race::{print_rows, race};

const GAS: &str = include_str!("../scenes/gas.toml");
const ADDITIONS: [(&str, &str); 5] = [
    ("no rules", ""),
    ("a count of all hits", "[[rule]]\nhit = ['body1']\nset.n = 'n + 1'"),
    ("a hot wall", "[[rule]]\nhit = ['body1', 'wall.left']\nset.this.speed = 100"),
    ("a plot of a mean", "[[plot]]\nvalues = ['mean(body1.speed^2)']"),
    ("`when` on a mean", "[[rule]]\nwhen = 'mean(body1.speed^2) > 1e4'\nset.n = 1"),
];

pub fn on_a_gas() {
    let mut steppers = ADDITIONS.map(|(_, more)| {
        let scene = crate::scene(&format!("variables.n = 0\n{GAS}\n{more}"));
        let mut game = GameLoop::new(scene).expect("the settings are valid");
        move || _ = game.step_towards(f64::MAX).expect("the scene plays")
    });
    let times = race(240, steppers.each_mut().map(|step| step as &mut dyn FnMut()));
    print_rows("rules", times, ADDITIONS.map(|(name, _)| (name, String::new())));
}
