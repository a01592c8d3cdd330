//! Canvases that keep their picture: a game's own, and those off the screen.

use carom::prelude::*;

/// A game that keeps its frames, and draws them so.
struct Painter(fn(&mut Canvas));

impl Game for Painter {
    fn settings(&self) -> Settings {
        Settings::new(100.0, 20.0).with_background(Color::BLACK).with_kept_frame()
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0(canvas);
    }
}

/// A column further right for each step.
fn dots(canvas: &mut Canvas) {
    let x = (canvas.time() * 60.0).round();
    canvas.rectangle((x, 0, 1, 20)).fill(Color::WHITE).alpha(0.6);
}

fn frames(film: Film) -> Vec<u8> {
    let mut bytes = Vec::new();
    film.stream(Painter(dots), &mut bytes).unwrap();
    bytes
}

#[test]
fn a_kept_frame_is_drawn_once_for_each_step_at_any_frame_rate() -> carom::Result {
    let mut play = Headless::new(Painter(dots))?;
    play.advance(0.5)?.picture()?;
    let picture = play.advance(0.5)?.picture()?;
    let levels: Vec<_> = (0..100).map(|x| picture.pixel(x, 9).unwrap().to_rgba()[0]).collect();
    assert_eq!(levels, [vec![153; 61], vec![0; 39]].concat());
    for fps in [1.0, 24.0, 144.0] {
        assert!(frames(Film::new().fps(fps).seconds(1.0 + 1.0 / fps)).ends_with(picture.rgba()));
    }
    assert!(frames(Film::new().start(1.0).fps(1.0).seconds(1.0)) == picture.rgba());
    Ok(())
}

#[test]
fn kept_frames_are_vectors_in_svg_until_they_have_faded_away() -> carom::Result {
    let marks = |draw, seconds| {
        let svg = Headless::new(Painter(draw))?.advance(seconds)?.svg()?;
        let counts = [r##"fill="#ffffff""##, "<image"].map(|mark| svg.matches(mark).count());
        Ok::<_, carom::Error>(counts)
    };
    assert_eq!(marks(dots, 1.0)?, [61, 0]);
    let halving = |canvas: &mut Canvas| {
        canvas.fade(Color::BLACK, 0.55);
        dots(canvas);
    };
    // 0.45⁸ is the first power under 1/512.
    assert_eq!(marks(halving, 1.0)?, [8, 0]);
    let erasing = |canvas: &mut Canvas| {
        canvas.fade(Color::TRANSPARENT, 0.1);
        dots(canvas);
    };
    assert_eq!(marks(erasing, 1.0)?, [0, 1]);
    let cleared = |canvas: &mut Canvas| {
        match (canvas.time() * 60.0).round() {
            10.0 => canvas.fade(Color::TRANSPARENT, 0.1),
            50.0 => canvas.clear(Color::RED),
            _ => {}
        }
        dots(canvas);
    };
    assert_eq!(marks(cleared, 1.0)?, [11, 0]);

    let file = tempfile::Builder::new().suffix(".svg").tempfile()?;
    Film::new().start(1.0).save(Painter(halving), file.path())?;
    let mut play = Headless::new(Painter(halving))?;
    play.advance(0.5)?.svg()?;
    assert_eq!(std::fs::read_to_string(file.path())?, play.advance(0.5)?.svg()?);
    Ok(())
}

#[test]
fn an_offscreen_canvas_shows_a_world_at_its_moment() -> carom::Result {
    let (mut world, mut paper) = (World::new(100.0, 20.0), Offscreen::new(100, 20)?);
    world.add(Body::circle(5.0).at((10, 10)).velocity((40, 0)).fill(Color::RED))?;
    world.step(2.0)?;
    paper.draw_at(1.0, |canvas| world.draw(canvas));
    assert_eq!([10, 50].map(|x| paper.pixel(x, 10)), [Color::TRANSPARENT, Color::RED].map(Some));
    Ok(())
}

#[test]
fn a_kept_frame_is_scaled_with_its_window() -> carom::Result {
    let mut game = carom_game::GameLoop::new(Painter(dots))?;
    let mut raster = carom_raster::Raster::default();
    game.seek_keeping(0.5, |game| _ = raster.paint(game.frame(1.0), |canvas| game.draw(canvas)))?;
    let picture = raster.paint(game.frame(3.0), |canvas| game.draw(canvas));
    let gray = Color::rgb(153, 153, 153);
    assert_eq!([3, 85, 92, 95].map(|x| picture.pixel(x, 58)), [gray, gray, gray, Color::BLACK]);
    Ok(())
}

#[test]
fn trails_fade_all_the_way_out() -> carom::Result {
    fn disc(canvas: &mut Canvas) {
        if canvas.time() == 0.0 {
            canvas.circle((10, 10), 8.0).fill(Color::WHITE);
        }
    }
    let by_name = |canvas: &mut Canvas| {
        canvas.fade(Color::BLACK, 5.0 / 255.0);
        disc(canvas);
    };
    let as_tutorials_do = |canvas: &mut Canvas| {
        canvas.set_fill(Color::rgba(0, 0, 0, 5));
        canvas.fill_rect((0, 0, 100, 20));
        disc(canvas);
    };
    for draw in [by_name, as_tutorials_do] {
        let mut play = Headless::new(Painter(draw))?;
        let level = play.advance(0.25)?.picture()?.pixel(10, 10).unwrap().to_rgba()[0];
        // Each frame may take up to one level more than its share.
        let exact = 255.0 * (250.0f64 / 255.0).powi(15);
        assert!((exact - 15.0..=exact).contains(&level.into()), "{level}");
        let picture = play.advance(9.75)?.picture()?;
        assert!(picture.rgba().chunks(4).all(|pixel| pixel == [0, 0, 0, 255]));
    }
    Ok(())
}

#[test]
fn an_offscreen_canvas_keeps_what_is_drawn_and_fades_to_nothing() -> carom::Result {
    let mut paper = Offscreen::new(20, 10)?;
    paper.draw(|canvas| _ = canvas.rectangle((0, 0, 10, 10)).fill(Color::RED));
    let (before, mut copy) = (paper.image().clone(), paper.clone());
    copy.draw(|canvas| _ = canvas.image_at(&before, (10, 0)));
    assert_eq!([copy.pixel(5, 5), copy.pixel(15, 5)], [Some(Color::RED); 2]);
    assert_eq!([paper.pixel(15, 5), paper.pixel(20, 5)], [Some(Color::TRANSPARENT), None]);
    (0..255).for_each(|_| paper.draw(|canvas| canvas.fade(Color::TRANSPARENT, 0.001)));
    assert!(paper.image().rgba().iter().all(|&byte| byte == 0));
    assert_eq!(before.pixel(5, 5), Some(Color::RED));
    Ok(())
}

#[test]
fn pixels_are_replaced_and_not_blended() -> carom::Result {
    let mut paper = Offscreen::new(3, 1)?;
    paper.draw(|canvas| canvas.clear(Color::RED));
    let glass = Color::rgba(0, 0, 255, 51);
    paper.put_image(&Image::from_rgba(2, 2, glass.to_rgba().repeat(4))?, -1, -1);
    paper.set_pixel(2, 0, Color::TRANSPARENT);
    paper.set_pixel(3, 0, Color::LIME);
    let expected = [glass, Color::RED, Color::TRANSPARENT].map(Color::to_rgba).concat();
    assert_eq!(paper.image().rgba(), expected);
    assert!(Offscreen::new(0, 5).unwrap_err().to_string().contains("0 × 5"));
    Ok(())
}
