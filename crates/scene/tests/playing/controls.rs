use crate::*;

const BALL: &str = "[[body]]\nname = 'ball'\ncircle = 20\nposition = [100, 300]\n";

#[test]
fn a_grabbed_ball_is_not_pulled_through_a_wall() -> carom::Result {
    let wall = "[[body]]\nrect = [10, 480]\nposition = [405, 240]\nfixed = true\n";
    let mut play = play(&format!("{BALL}{wall}[[control]]\nkind = 'grab'"));
    play.send(press((100, 300))).step()?.point((700, 300));
    let mut furthest: f64 = 0.0;
    for step in 0..180 {
        if step == 60 {
            play.send(lift((700, 300)));
        }
        furthest = furthest.max(body(play.step()?, 0).position().x);
    }
    assert!((furthest - 380.0).abs() <= 0.5, "{furthest}");
    Ok(())
}

#[test]
fn a_grabbed_ball_hangs_still_and_is_thrown_at_the_pointers_speed() -> carom::Result {
    let mut play = play(&format!("world.gravity = [0, 720]\n{BALL}[[control]]\nkind = 'grab'"));
    play.send(press((110, 300))).advance(1.0)?;
    near(body(&play, 0).position(), (100, 300), 1e-9);
    for step in 1..=40 {
        play.point((110 + 5 * step, 300)).step()?;
    }
    play.send(lift((310, 300))).step()?;
    near(body(&play, 0).velocity(), (300, 12), 0.01);
    assert_eq!(body(&play, 0).own_bounce(), None);
    Ok(())
}

#[test]
fn a_kick_needs_a_press_in_its_pad_and_a_real_release() -> carom::Result {
    let mut play = play(&format!("{BALL}[[control]]\nkind = 'kick'\npad = [0, 0, 100, 100]"));
    play.drag((150, 50), (60, 50)).advance(0.1)?;
    play.send(press((50, 50))).step()?.point((90, 50)).send(Event::Blur).advance(0.1)?;
    assert_eq!(body(&play, 0).velocity(), Vec2::ZERO);
    play.drag((5, 5), (60, 30)).advance(0.1)?;
    assert_eq!(body(&play, 0).velocity(), Vec2::new(40.0, -80.0));
    Ok(())
}

#[test]
fn a_kick_with_no_pad_starts_at_the_body_and_resumes_it() -> carom::Result {
    let mut play = play(&format!("{BALL}paused = true\n[[control]]\nkind = 'kick'\nstrength = 2"));
    play.drag((500, 20), (130, 260)).advance(0.1)?;
    assert_eq!(body(&play, 0).velocity(), Vec2::new(60.0, -80.0));
    Ok(())
}

#[test]
fn thrust_while_turning_follows_the_arc() -> carom::Result {
    let mut play = play(&format!("world.walls = 'none'\n{BALL}[[control]]\nkind = 'thrust'"));
    play.hold(Key::Up).hold(Key::Right).advance(1.0)?;
    // The integral of 180·(cos πt, sin πt) over a second.
    near(body(&play, 0).velocity(), (0.0, 360.0 / std::f64::consts::PI), 0.02);
    Ok(())
}

#[test]
fn a_follower_stops_at_a_wall_and_ignores_gravity() -> carom::Result {
    let mut play = play(&format!("world.gravity = [0, 720]\n{BALL}[[control]]\nkind = 'follow'"));
    play.point((639, 100)).advance(5.0)?;
    near(body(&play, 0).position(), (620, 100), 1e-5);
    assert_eq!(body(&play, 0).velocity(), Vec2::ZERO);
    Ok(())
}

#[test]
fn a_moved_body_is_a_paddle() -> carom::Result {
    let paddle = "[[body]]\nrect = [80, 10]\nposition = [100, 400]\n";
    let control = "[[control]]\nkind = 'move'\naxis = 'x'\nkeys = 'wasd'";
    let mut play = play(&format!("{paddle}{BALL}velocity = [0, 300]\n{control}"));
    play.hold(Key::Right).advance(0.5)?;
    near(body(&play, 0).position(), (100, 400), 0.0);
    near(body(&play, 1).velocity(), (0, -300), 1e-9);
    play.hold(Key::D).hold(Key::W).advance(1.0)?;
    near(body(&play, 0).position(), (400, 400), 1e-9);
    near(body(play.advance(2.0)?, 0).position(), (600, 400), 1e-6);
    near(body(play.release(Key::D).advance(1.0)?, 0).position(), (600, 400), 1e-6);
    Ok(())
}

#[test]
fn controls_keep_their_sense_on_the_screen_when_y_runs_up() -> carom::Result {
    let scene = |kind| {
        play(&format!(
            "view = {{ scale = 100, y = 'up' }}\n[[body]]\ncircle = 0.2\nposition = [1, 1]\n\
             [[control]]\nkind = '{kind}'"
        ))
    };
    near(body(scene("move").hold(Key::Up).advance(0.5)?, 0).position(), (1.0, 2.5), 1e-9);
    near(body(scene("follow").point((300, 80)).advance(4.0)?, 0).position(), (3, 4), 1e-6);
    near(body(scene("kick").drag((9, 9), (150, 280)).advance(0.1)?, 0).velocity(), (2, 4), 1e-9);
    let turned = body(scene("thrust").hold(Key::Right).advance(0.5)?, 0).angle();
    assert!((turned.to_degrees() + 90.0).abs() < 1e-9);
    Ok(())
}

#[test]
fn a_control_that_cannot_work_says_why() {
    refuses("[[control]]\nkind = 'kick'", &["`control.body`", "no body"]);
    refuses(&format!("{BALL}[[control]]\nbody = 'ball'"), &["has no `kind`"]);
    refuses(&format!("{BALL}[[control]]\nkind = 'kick'\nbody = 'bal'"), &["`ball`?"]);
    refuses(&format!("{BALL}[[control]]\nkind = 'grab'\nspeed = 2"), &["`control.speed`"]);
    refuses(&format!("{BALL}fixed = true\n[[control]]\nkind = 'move'\nbody = 'ball'"), &["fixed"]);
    refuses("[[body]]\nrect = [9, 9]\n[[control]]\nkind = 'thrust'", &["can't turn", "`path`"]);
    refuses(&"[[control]]\nkind = 'grab'\n".repeat(101), &["at most 100"]);
}

#[test]
fn a_walker_keeps_its_speed_up_a_hill_jumps_and_drops_in_any_units() -> carom::Result {
    let scene = "view = { scale = 50, y = 'up' }\nworld.gravity = [0, -10]
        [[body]]\nrect = [0.4, 0.6]\nposition = [1, 0.3]
        [[body]]\nline = [[2, 0], [4, 1], [12, 1]]
        [[body]]\nline = [[4, 2], [12, 2]]\none_way = true
        [[control]]\nkind = 'walk'\nspeed = 2\njump = 5";
    let mut play = play(scene);
    play.hold(Key::Right).advance(2.0)?.release(Key::Right).advance(0.5)?;
    near(body(&play, 0).position(), (5.0, 1.3), 1e-4);
    play.hold(Key::Up).advance(0.5)?.release(Key::Up);
    near(body(&play, 0).position(), (5.0, 1.3 + 25.0 / 20.0), 1e-4);
    near(body(play.advance(1.0)?, 0).position(), (5.0, 2.3), 1e-4);
    near(body(play.hold(Key::Down).advance(2.0)?, 0).position(), (5.0, 1.3), 1e-4);
    assert_eq!(play.game().feature(), Some("smooth"));
    refuses(&format!("{BALL}[[control]]\nkind = 'walk'"), &["upright rectangle"]);
    Ok(())
}

#[test]
fn of_two_bodies_under_the_pointer_the_front_one_is_clicked_and_grabbed() -> carom::Result {
    let two =
        "variables.seen = 0\n[[body]]\nname = 'card'\ncount = 2\ncircle = 20\ncollide = 'none'
        position = { from = [100, 300], step = [10, 0] }\n";
    let mut clicked = play(&format!("{two}[[rule]]\nclick = 'card'\nset = {{ seen = 'this.x' }}"));
    assert_eq!(value(clicked.click((105, 300)).step()?, "seen"), 110.0);
    let mut grabbed = play(&format!("{two}[[control]]\nkind = 'grab'"));
    grabbed.send(press((105, 300))).step()?.point((205, 300)).advance(1.0)?;
    close([value(&grabbed, "card[0].x"), value(&grabbed, "card[1].x")], [100.0, 210.0], 1e-6);
    Ok(())
}

#[test]
fn a_rule_throws_a_walker_at_its_true_time() -> carom::Result {
    let scene = "world.gravity = [0, 720]\n[[body]]\nname = 'hero'\nrect = [20, 20]
        position = [100, 470]\n[[control]]\nkind = 'walk'
        [[rule]]\nwhen = 'hero.x > 151'\nset = { hero.vy = -360 }";
    let mut play = play(scene);
    play.hold(Key::Right).advance(0.8)?;
    let time = 0.8 - 51.0 / 200.0;
    near(body(&play, 0).position(), (260.0, 470.0 - 360.0 * time + 360.0 * time * time), 1e-6);
    Ok(())
}
