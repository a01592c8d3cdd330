//! A whole small game: a paddle, bricks, lives, sound, pause, and screens to start and end on. Its
//! tests are at the bottom.

use carom::prelude::*;

const COURT: Rect = Rect::new(0.0, 44.0, 640.0, 436.0);
const NIGHT: Color = Color::hex(0x0f172a);
const PALE: Color = Color::hex(0xe2e8f0);
const ROWS: [u32; 6] = [0xf43f5e, 0xfb923c, 0xfacc15, 0x4ade80, 0x38bdf8, 0xa78bfa];
const COLUMNS: usize = 10;
const BRICKS: usize = ROWS.len() * COLUMNS;
const PADDLE: Vec2 = Vec2::new(96.0, 12.0);

const KNOCK: Sound = Sound::tone(Wave::Triangle, 220.0, 0.07);
const CRACK: Sound = Sound::tone(Wave::Square, 440.0, 0.06).volume(0.4);
const MISS: Sound = Sound::sweep(Wave::Saw, 300.0, 70.0, 0.5).volume(0.5);
const CHEER: Sound = Sound::sweep(Wave::Triangle, 330.0, 1320.0, 0.8);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Title,
    /// The ball rides on the paddle.
    Serving,
    Playing,
    Over,
}

pub(crate) struct Breakout {
    world: World,
    paddle: BodyId,
    ball: BodyId,
    phase: Phase,
    broken: usize,
    lives: u32,
    paused: bool,
    /// Where the pointer last moved to, unless a key has been used since.
    aim: Option<f64>,
}

pub(crate) fn new() -> carom::Result<Breakout> {
    let walls = Walls::default().with(Side::Bottom, Wall::None);
    let mut world = World::new(640.0, 480.0).with_area(COURT).with_walls(walls);
    for (row, color) in ROWS.into_iter().enumerate() {
        for column in 0..COLUMNS {
            let at = (41.0 + 62.0 * column as f64, 100.0 + 24.0 * row as f64);
            world.add(Body::rect(58.0, 20.0).at(at).fixed().fill(Color::hex(color)))?;
        }
    }
    let paddle = world.add(Body::rect(PADDLE.x, PADDLE.y).at((320, 450)).driven().fill(PALE))?;
    let ball = world.add(Body::circle(7.0).paused(true).fill(Color::WHITE))?;
    let phase = Phase::Title;
    Ok(Breakout { world, paddle, ball, phase, broken: 0, lives: 3, paused: false, aim: None })
}

impl Breakout {
    fn steer(&mut self, step: &Step) {
        let keys = step.input.arrows().x;
        if keys != 0.0 {
            self.aim = None;
        } else if step.input.events().iter().any(|e| matches!(e, Event::PointerMove { .. })) {
            self.aim = step.input.pointer().map(|at| at.x);
        }
        let x = self.world.body(self.paddle).position().x;
        let speed = self.aim.map_or(520.0 * keys, |aim| (30.0 * (aim - x)).clamp(-1500.0, 1500.0));
        self.world.body_mut(self.paddle).set_velocity((speed, 0.0));
    }

    /// Sends the ball up at an angle from the vertical, faster as the wall comes down.
    fn launch(&mut self, degrees: f64) {
        let speed = 300.0 + 3.0 * self.broken as f64;
        let velocity = Vec2::polar(speed, Angle::degrees(degrees - 90.0));
        self.world.body_mut(self.ball).set_paused(false).set_velocity(velocity);
    }

    fn answer_impacts(&mut self, step: &mut Step) {
        for contact in self.world.contacts().to_vec() {
            match contact.partner_of(self.ball) {
                // The further from the paddle's middle, the wider the angle.
                Some(Other::Body(id)) if id == self.paddle => {
                    let along = contact.point.x - self.world.body(id).position().x;
                    self.launch((130.0 * along / PADDLE.x).clamp(-65.0, 65.0));
                    step.play(&KNOCK);
                }
                Some(Other::Body(brick)) if self.world.remove(brick).is_some() => {
                    self.broken += 1;
                    step.play(&CRACK.pitch(1.0 + self.broken as f64 / BRICKS as f64));
                }
                Some(Other::Wall(_)) => step.play(&KNOCK.pitch(0.75)),
                _ => {}
            }
        }
    }

    fn judge(&mut self, step: &mut Step) {
        if self.broken == BRICKS {
            self.phase = Phase::Over;
            step.play(&CHEER);
        } else if self.world.body(self.ball).bounds().min.y > COURT.max.y {
            self.lives -= 1;
            self.phase = if self.lives == 0 { Phase::Over } else { Phase::Serving };
            step.play(&MISS);
        }
    }

    /// The words over the court, if there are any now.
    fn notice(&self) -> Option<(&str, &str)> {
        match self.phase {
            _ if self.paused => Some(("Paused", "Press P to go on")),
            Phase::Title => Some(("Breakout", "Click or press Space to start")),
            Phase::Over if self.lives > 0 => Some(("You win", "Click or press Space for more")),
            Phase::Over => Some(("Game over", "Click or press Space to try again")),
            Phase::Serving | Phase::Playing => None,
        }
    }
}

impl Game for Breakout {
    fn settings(&self) -> Settings {
        Settings::default().with_title("Breakout").with_background(NIGHT).without_touch_keys()
    }

    fn update(&mut self, step: &mut Step) -> carom::Result {
        let input = &step.input;
        let go = input.pressed(Key::Space) || input.pressed(Pad::South) || input.click().is_some();
        let toggled = input.pressed(Key::P) || input.pressed(Pad::Start) || (go && self.paused);
        if self.phase == Phase::Playing {
            self.paused = (self.paused != toggled) || !input.is_focused();
            step.set_paused(self.paused);
        }
        match self.phase {
            Phase::Title if go => self.phase = Phase::Serving,
            Phase::Over if go => *self = Self { phase: Phase::Serving, ..new()? },
            Phase::Serving if go => {
                self.launch(step.random.sign() * step.random.range(15.0..35.0));
                self.phase = Phase::Playing;
            }
            _ => {}
        }
        self.steer(step);
        self.world.update(step)?;
        if self.phase == Phase::Playing {
            self.answer_impacts(step);
            self.judge(step);
        }
        if self.phase != Phase::Playing {
            let seat = self.world.body(self.paddle).position() - Vec2::new(0.0, 14.0);
            self.world.body_mut(self.ball).set_paused(true).set_position(seat);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.world.draw(canvas);
        canvas.rectangle((0, 0, 640, 44)).fill(Color::hex(0x1e293b));
        canvas.set_fill(PALE);
        canvas
            .text(format!("Score {}", 10 * self.broken), (14, 22))
            .size(18.0)
            .anchor(Anchor::Left);
        canvas.text("Pointer or arrows move, P pauses", (320, 22)).size(13.0).centered().alpha(0.6);
        for life in 0..self.lives {
            canvas.circle((619.0 - 22.0 * f64::from(life), 22.0), 7.0);
        }
        if let Some((heading, advice)) = self.notice() {
            canvas.rectangle(COURT).fill(NIGHT).alpha(0.45);
            canvas.text(heading, (320, 305)).size(52.0).centered();
            canvas.text(advice, (320, 358)).size(18.0).centered().alpha(0.8);
        } else if self.phase == Phase::Serving {
            canvas
                .text("Click or press Space to serve", (320, 358))
                .size(18.0)
                .centered()
                .alpha(0.6);
        }
    }
}

fn main() -> carom::Result {
    carom::run(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn served() -> carom::Result<Headless<Breakout>> {
        let mut play = Headless::new(new()?)?;
        assert!(shows(play.step()?, "Breakout"));
        play.press(Key::Space).step()?.press(Key::Space).step()?;
        Ok(play)
    }

    fn shows(play: &mut Headless<Breakout>, words: &str) -> bool {
        play.texts().iter().any(|line| line == words)
    }

    fn ball(play: &Headless<Breakout>) -> Vec2 {
        play.game().world.body(play.game().ball).position()
    }

    #[test]
    fn a_player_who_never_misses_wins() -> carom::Result {
        let (mut play, mut hand) = (served()?, Random::new(1));
        for _ in 0..60 * 600 {
            let aim = (ball(&play).x + hand.range(-70.0..70.0), 400.0);
            if play.point(aim).step()?.game().phase == Phase::Over {
                break;
            }
        }
        assert!(shows(&mut play, "You win") && shows(&mut play, "Score 600"));
        assert_eq!((play.times_played(&CHEER), play.times_played(&MISS)), (1, 0));
        Ok(())
    }

    #[test]
    fn three_misses_end_the_game() -> carom::Result {
        let mut play = served()?;
        for _ in 0..3 {
            assert!(!shows(&mut play, "Game over"));
            play.hold(Key::Left).press(Key::Space).advance(30.0)?;
        }
        assert!(shows(&mut play, "Game over"));
        assert_eq!(play.times_played(&MISS), 3);
        assert!(shows(play.click((320, 240)).step()?, "Score 0"));
        assert_eq!((play.game().lives, play.game().world.len()), (3, BRICKS + 2));
        Ok(())
    }

    #[test]
    fn pausing_or_losing_focus_stops_the_ball() -> carom::Result {
        for event in [Event::KeyDown(Key::P), Event::Blur] {
            let mut play = served()?;
            let stopped = ball(play.send(event).step()?);
            assert_eq!(ball(play.advance(2.0)?), stopped);
            assert!(shows(&mut play, "Paused"));
            play.send(Event::Focus).release(Key::P).press(Key::P).advance(0.2)?;
            assert!(ball(&play).y < stopped.y - 30.0);
        }
        Ok(())
    }
}
