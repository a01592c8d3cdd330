//! Trails, judged by the lines that they record.

use std::ops::Range;
use std::rc::Rc;

use carom_base::Vec2;
use carom_canvas::list::{Brush, Command, Figure, TextStyle};
use carom_canvas::{Color, Extent, Frame, Measure, Recorder};
use carom_game::{Body, Styled, Trail, Trails, World};
use carom_physics::{BodyId, Collide};

const STEP: f64 = 1.0 / 60.0;

struct Run {
    world: World,
    trails: Trails,
    ball: BodyId,
}

/// An unbroken line.
#[derive(Debug, PartialEq)]
struct Line {
    points: Vec<Vec2>,
    alpha: f64,
    brush: Brush,
}

struct NoText;

impl Measure for NoText {
    fn measure(&self, _: &str, _: &TextStyle) -> Extent {
        Extent::default()
    }

    fn wrap(&self, _: &str, _: &TextStyle, _: f64) -> Rc<[Range<usize>]> {
        Rc::default()
    }
}

impl Run {
    fn new(mut world: World, ball: Body, trail: Trail) -> Self {
        let (ball, mut trails) = (world.add(ball).unwrap(), Trails::default());
        trails.follow_with(ball, trail);
        trails.update(&world);
        Self { world, trails, ball }
    }

    /// A ball that sets off to the right from (10, `y`).
    fn level(y: f64, speed: f64, trail: Trail) -> Self {
        let ball = Body::circle(5.0).at((10.0, y)).velocity((speed, 0.0));
        Self::new(World::new(640.0, 480.0), ball, trail)
    }

    fn after(mut self, before: &Self) -> Self {
        self.trails.keep_earlier(&before.trails);
        self
    }

    fn play(mut self, seconds: f64) -> Self {
        for _ in 0..(seconds / STEP).round() as u32 {
            self.world.step(STEP).unwrap();
            self.trails.update(&self.world);
        }
        self
    }

    fn without_ball(mut self) -> Self {
        self.world.remove(self.ball);
        self
    }

    fn lines_at(&self, scale: f64) -> Vec<Line> {
        let frame = Frame { scale, time: self.world.time(), ..Frame::default() };
        let mut recorder = Recorder::new(Rc::new(NoText));
        let list = recorder.record(frame, |canvas| self.trails.draw(canvas, &self.world));
        let mut lines: Vec<Line> = Vec::new();
        for command in &list.commands {
            let Command::Paint(Figure::Path(path, _), paint, _) = command else { continue };
            for part in carom_canvas::list::parts_with_length(&list.elements[path.clone()]) {
                let ends = part.iter().filter_map(|element| element.end_point());
                let points = ends.map(|at| Vec2::new(at.x, at.y)).collect();
                lines.push(Line { points, alpha: paint.alpha, brush: paint.brush.clone() });
            }
        }
        lines
    }

    fn lines(&self) -> Vec<Line> {
        self.lines_at(1.0)
    }

    fn heights(&self) -> Vec<f64> {
        self.lines().iter().map(|line| line.points[0].y).collect()
    }

    /// The least and the greatest x that are drawn, to the nearest unit.
    fn extent(&self) -> [f64; 2] {
        let xs: Vec<f64> = self.lines().iter().flat_map(|it| &it.points).map(|at| at.x).collect();
        [f64::min, f64::max].map(|pick| xs.iter().copied().reduce(pick).unwrap().round())
    }
}

#[test]
fn a_trail_shows_its_last_seconds_and_fades_unless_told_not_to() {
    let trail = Trail::new(2.005);
    let [fading, even] = [trail, trail.fade(false)].map(|it| Run::level(50.0, 60.0, it).play(5.0));
    assert_eq!([fading.extent(), even.extent()], [[190.0, 310.0]; 2]);
    let lines = fading.lines();
    assert!(lines.len() > 8 && lines.is_sorted_by(|newer, older| newer.alpha > older.alpha));
    assert_eq!(Vec::from_iter(even.lines().iter().map(|line| line.alpha)), [lines[0].alpha]);
}

#[test]
fn a_trail_has_its_own_colour_or_else_its_bodys() {
    let trail = Trail::new(1.0);
    for (trail, color) in [(trail, Color::RED), (trail.color(Color::WHITE), Color::WHITE)] {
        let ball = Body::circle(5.0).velocity((60, 0)).fill(Color::RED);
        let run = Run::new(World::new(640.0, 480.0), ball, trail).play(0.5);
        assert_eq!(run.lines()[0].brush, color.into());
    }
}

#[test]
fn only_an_even_trail_stays_when_its_body_is_removed() {
    let left = |trail| Run::level(50.0, 60.0, trail).play(1.0).without_ball().play(9.0);
    assert_eq!(left(Trail::new(3.0).fade(false)).extent(), [10.0, 70.0]);
    assert_eq!(left(Trail::new(30.0)).lines(), []);
}

#[test]
fn the_path_of_a_body_removed_as_it_hits_reaches_the_impact() {
    let mut run = Run::level(50.0, 1000.0, Trail::new(3.0).fade(false));
    while run.world.contacts().is_empty() {
        run.trails.update(&run.world);
        run.world.step(STEP).unwrap();
    }
    run.world.remove(run.ball);
    run.trails.update(&run.world);
    assert_eq!(run.extent(), [10.0, 635.0]);
}

#[test]
fn earlier_paths_stay_whole_and_grow_fainter_for_so_many_runs() {
    let trail = Trail::new(2.0).runs(2);
    let first = Run::level(10.0, 60.0, trail).play(1.0);
    let second = Run::level(20.0, 60.0, trail).after(&first).play(1.0).without_ball().play(9.0);
    assert_eq!((second.heights(), second.extent()), (vec![10.0], [10.0, 70.0]));
    let third = Run::level(30.0, 60.0, trail).after(&second);
    assert_eq!(third.heights(), [10.0, 20.0]);
    assert!(third.lines()[0].alpha < third.lines()[1].alpha);
    assert_eq!(Run::level(40.0, 60.0, trail).after(&third.play(1.0)).heights(), [20.0, 30.0]);
}

#[test]
fn a_path_is_kept_however_long_its_body_has_rested() {
    let trail = Trail::new(2.0).runs(1);
    let mut run = Run::level(10.0, 60.0, trail).play(1.0);
    run.world.body_mut(run.ball).set_velocity((0, 0));
    let run = run.play(9.0);
    assert_eq!(run.lines(), []);
    assert_eq!(Run::level(20.0, 0.0, trail).after(&run).extent(), [10.0, 70.0]);
}

#[test]
fn short_runs_and_still_ones_push_no_path_out() {
    let trail = Trail::new(2.0).runs(1);
    let mut run = Run::level(10.0, 60.0, trail).play(1.0);
    let once = Trail::new(2.0).fade(false);
    for (speed, seconds, trail) in [(600.0, 0.2, trail), (0.0, 5.0, trail), (60.0, 1.0, once)] {
        run = Run::level(20.0, speed, trail).after(&run).play(seconds).without_ball().play(STEP);
    }
    assert_eq!(Run::level(30.0, 60.0, trail).after(&run).heights(), [10.0]);
}

#[test]
fn the_oldest_paths_go_when_there_are_very_many() {
    let trail = Trail::new(2.0).fade(false);
    let mut run = Run::level(10.0, 600.0, trail);
    for _ in 0..10_000 {
        run = run.play(STEP).without_ball();
        run.ball = run.world.add(Body::circle(5.0).at((10, 20)).velocity((600, 0))).unwrap();
        run.trails.follow_with(run.ball, trail);
        run.trails.update(&run.world);
    }
    let heights = run.heights();
    assert!((1000..5000).contains(&heights.len()) && !heights.contains(&10.0));
}

#[test]
fn a_jump_breaks_the_line_in_any_units() {
    for unit in [0.001, 1.0, 1000.0] {
        let ball = Body::circle(5.0 * unit).at((10.0 * unit, 10.0 * unit));
        let world = World::new(640.0 * unit, 480.0 * unit);
        let trail = Trail::new(9.0).fade(false);
        let mut run = Run::new(world, ball.velocity((60.0 * unit, 0.0)), trail).play(1.0);
        run.world.body_mut(run.ball).set_position((70.0 * unit, 30.0 * unit));
        let lines = run.play(1.0).lines_at(1.0 / unit);
        assert_eq!(lines.len(), 2, "at {unit}");
        let is_level = |line: &Line| line.points.iter().all(|at| at.y == line.points[0].y);
        assert!(lines.iter().all(is_level), "at {unit}");
    }
}

#[test]
fn a_parabola_is_drawn_with_few_points_and_within_a_quarter_of_a_pixel_at_any_zoom() {
    let world = World::new(640.0, 480.0).with_gravity((0, 20));
    let ball = Body::circle(5.0).at((0, 0)).velocity((60, 0)).collide(Collide::None);
    let run = Run::new(world, ball, Trail::new(10.0)).play(10.0);
    for (scale, most) in [(1.0, 110), (4.0, 200)] {
        let lines = run.lines_at(scale);
        let chords = Vec::from_iter(lines.iter().flat_map(|line| line.points.windows(2)));
        assert!((24..most).contains(&chords.len()), "{} chords", chords.len());
        for chord in chords {
            let middle = (chord[0] + chord[1]) / 2.0;
            let on_curve = Vec2::new(middle.x, 10.0 * (middle.x / 60.0).powi(2));
            assert!((chord[1] - chord[0]).unit().cross(on_curve - middle).abs() * scale < 0.25);
        }
    }
}
