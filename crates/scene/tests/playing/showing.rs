//! Themes, diagrams, charts, cues, shots and layouts, as they are seen.

use carom::Theme;

use crate::*;

const LIGHT: Theme = Theme::LIGHT;
const BALL: &str = "[[body]]\nname = 'ball'\ncircle = 20\nposition = [100, 240]\nvelocity = [100, 0]\nfill = '#f0f'\n";
const MAGENTA: Color = Color::MAGENTA;

/// The box around the pixels of exactly this colour.
fn spread(play: &mut Play, color: Color) -> Option<Rect> {
    let picture = play.picture().unwrap();
    let pixels =
        (0..).zip(picture.rgba().as_chunks().0).filter(|(_, pixel)| **pixel == color.to_rgba());
    let boxes = pixels.map(|(n, _)| Rect::from((n % picture.width(), n / picture.width(), 1, 1)));
    boxes.reduce(Rect::union)
}

fn pixel(play: &mut Play, x: u32, y: u32) -> Color {
    play.picture().unwrap().pixel(x, y).unwrap()
}

#[test]
fn a_theme_gives_colours_to_names_and_to_bodies_that_have_none() {
    let bodies = "[[body]]\ncircle = 9\nposition = [20, 20]\n[[body]]\ncircle = 9\nposition = [60, 20]\n\
                  [[body]]\ncircle = 9\nposition = [100, 20]\nfill = 'red'";
    let colors = |top: &str| {
        [20, 60, 100, 140].map(|x| pixel(&mut play(&format!("{top}\n{bodies}")), x, 20))
    };
    let Theme { blue, orange, red, paper, .. } = Theme::DARK;
    assert_eq!(colors("theme = 'dark'"), [blue, orange, red, paper]);
    let plain = Color::hex(0x3b82f6);
    assert_eq!(colors("grid = { step = 1000 }"), [plain, plain, Color::RED, Color::WHITE]);
}

#[test]
fn a_scene_with_no_theme_looks_the_same_whatever_else_it_shows() -> carom::Result {
    let scene = "[world]\ngravity = [0, 500]\n[[body]]\nname = 'hook'\ncircle = 4\nposition = [320, 60]\nfixed = true\n\
                 [[body]]\nname = 'bob'\ncircle = 20\nposition = [500, 140]\nmass = 1\ntrail = 1\n\
                 arrows = ['weight', 'velocity']\n[[joint]]\nkind = 'spring'\nbodies = ['hook', 'bob']\n\
                 [[text]]\ntext = '{-bob.x}'\nanchor = 'top-left'\n[[plot]]\nvalues = ['bob.x']\n";
    let picture = |more: &str| play(&format!("{scene}{more}")).advance(1.0)?.picture();
    assert!(picture("")?.rgba() == picture("[[mark]]\nline = [[-9, -9], [-20, -9]]")?.rgba());
    Ok(())
}

#[test]
fn an_origin_moves_the_world_its_walls_and_the_pointer() -> carom::Result {
    let mut play = play(
        "view = { scale = 10, y = 'up', origin = [60, 440] }\n[[body]]\ncircle = 1\nposition = [4, 4]\nfill = '#f0f'\n\
         [[rule]]\nclick = 'body1'\nset = { body1.vx = 1 }",
    );
    assert_eq!(play.game().world().area(), Rect::new(-6.0, -4.0, 64.0, 48.0));
    near(spread(&mut play, MAGENTA).unwrap().center(), (100, 400), 0.6);
    assert_eq!(body(play.click((105, 395)).step()?, 0).speed(), 1.0);
    Ok(())
}

#[test]
fn a_grid_numbers_its_axes_in_the_scene_s_own_units() {
    let texts = |view: &str, step: &str| {
        play(&format!(
            "size = [300, 200]\nview = {{ {view}, y = 'up', origin = [150, 150] }}\n\
                       grid = {{ step = {step}, numbers = true, unit = 'm' }}"
        ))
        .texts()
    };
    assert_eq!(texts("scale = 20", "5"), ["−5", "0", "5 m", "5 m"]);
    assert_eq!(texts("scale = 1e-9", "1e11"), ["−100G", "0", "100G m", "100G m"]);
}

#[test]
fn arrows_of_force_share_a_scale_and_start_at_the_body_s_outline() {
    let mut play = play(
        "theme = 'light'\n[world]\ngravity = [0, 100]\narea = [0, 0, 640, 260]\n[[body]]\nrect = [40, 40]\n\
         position = [320, 240]\nmass = 1\nacceleration = [0, 100]\nfill = '#f0f'\n\
         arrows = [{ show = 'weight', label = '' }, { show = 'normal', label = '' }, { show = 'applied', label = '' }]",
    );
    let [weight, normal, applied] =
        [LIGHT.purple, LIGHT.cyan, LIGHT.orange].map(|it| spread(&mut play, it).unwrap());
    // The tip of each is too fine for a pixel of its whole colour.
    close(
        [normal.max.y, weight.min.y, normal.size().y + 2.5, weight.size().y + 2.5],
        [220.0, 260.0, 100.8, 50.4],
        0.02,
    );
    assert!(
        !weight.overlaps(applied) && weight.size().y == applied.size().y,
        "{weight:?} {applied:?}"
    );
    assert_eq!(spread(&mut play, MAGENTA), Some(Rect::new(300.0, 220.0, 40.0, 40.0)));
}

#[test]
fn an_arrow_grows_with_its_quantity_from_rest() -> carom::Result {
    let mut play = play(
        "theme = 'light'\nworld = { walls = 'none' }\n[[body]]\ncircle = 5\nposition = [9, 99]\nacceleration = [20, 0]\n\
         arrows = [{ show = 'velocity', label = '' }]",
    );
    let mut length =
        || Ok::<_, carom::Error>(spread(play.advance(2.0)?, LIGHT.green).unwrap().size().x + 2.5);
    close([length()?, length()?], [33.6, 67.2], 0.05);
    Ok(())
}

#[test]
fn a_strobe_flashes_at_true_times_from_when_its_body_is_made() -> carom::Result {
    let ball = "[[body]]\nname = 'ball'\ncount = 0\nrect = [2, 9]\nposition = [11, 50]\nvelocity = [400, 0]\nstrobe = 0.11";
    let mut play = play(&format!("repeat = 1\n{ball}\n[[rule]]\nat = 0.205\nspawn = 'ball'"));
    let picture = play.advance(1.6)?.picture()?;
    let marked: Vec<u32> =
        (0..160).filter(|&x| picture.pixel(x, 50) != Some(Color::WHITE)).collect();
    assert_eq!(marked, [10, 11, 54, 55, 98, 99, 142, 143]);
    Ok(())
}

#[test]
fn earlier_runs_stay_to_compare_with() -> carom::Result {
    let mut play = play(
        "variables = { y = 100 }\n[[body]]\ncircle = 2\nposition = [9, 'y']\nvelocity = [100, 0]\n\
         trail = { fade = false, runs = 2 }\n[[slider]]\nvalue = 'y'\nrestart = true\narea = [400, 0, 200, 48]",
    );
    for value in [120.0, 140.0, 160.0] {
        play.advance(1.0)?.send(Event::Set { name: "y".into(), value });
    }
    // A slider that is dragged starts many runs, which mustn't push those out.
    for value in [200.0, 210.0, 220.0, 230.0, 160.0] {
        play.advance(0.3)?.send(Event::Set { name: "y".into(), value });
    }
    play.advance(1.0)?;
    assert_eq!(
        [100, 120, 140, 160].map(|y| pixel(&mut play, 50, y) != Color::WHITE),
        [false, true, true, true]
    );
    Ok(())
}

#[test]
fn marks_measure_what_they_span_and_go_when_it_does() -> carom::Result {
    let mut play = play(&format!(
        "grid = {{ unit = 'px' }}\n{BALL}[[mark]]\nruler = [[0, 99], ['ball.x', 99]]\n\
         [[mark]]\nangle = {{ at = [300, 300], from = 10, to = '10 + 20 * time' }}\n\
         [[mark]]\ngraph = '400 + (x - 300)^2 / 1000'\nrange = [200, 400]\nstroke = '#0f0'\nline_width = 4\n\
         [[rule]]\nat = 2\nremove = 'ball'"
    ));
    assert_eq!(play.advance(1.5)?.texts(), ["250 px", "30°"]);
    let graph = spread(&mut play, Color::LIME).unwrap();
    close(
        [graph.min.x, graph.max.x, graph.min.y, graph.max.y],
        [200.0, 400.0, 398.5, 411.0],
        0.006,
    );
    assert_eq!(play.advance(1.0)?.texts(), ["50°"]);
    Ok(())
}

#[test]
fn a_themed_readout_has_a_true_minus_and_holds_still() -> carom::Result {
    let mut play = play(
        "theme = 'light'\n[[text]]\ntext = '{-111 - 777 * round(time):.0} m'\nanchor = 'top-left'\nsize = 60",
    );
    let first = spread(&mut play, LIGHT.ink).unwrap();
    assert_eq!(play.texts(), ["−111 m"]);
    assert_eq!(play.advance(1.0)?.texts(), ["−888 m"]);
    let second = spread(&mut play, LIGHT.ink).unwrap();
    assert!(first.max.x == second.max.x && first.min.x >= 16.0 && first.min.y >= 16.0);
    Ok(())
}

#[test]
fn a_half_rounds_up_whatever_its_last_bits() {
    let text = "{0.135 - 1e-16:.2} {0.135 + 1e-16:.2} {-1.125:.2} {0.1349:.2} {1 / 3:.15}";
    assert_eq!(shown("theme = 'light'", text, 0.0), "0.14 0.14 −1.13 0.13 0.333333333333333");
}

#[test]
fn a_table_lines_up_its_decimal_points() -> carom::Result {
    let point = |number: &str| {
        let rows = format!("[['a', '{number}'], ['b', '7.12345 kg']]");
        let svg = play(&format!("[[table]]\nrows = {rows}")).svg()?;
        let line = svg.lines().find(|line| line.contains(&format!(">{number}<"))).unwrap();
        let after = |key: &str| {
            line.split_once(key).unwrap().1.split(['"', ')']).next().unwrap().to_owned()
        };
        let left: f64 =
            after("transform=\"").split(['(', ' ', ',']).rev().nth(1).unwrap().parse().unwrap();
        Ok::<_, carom::Error>(left + after("textLength=\"").parse::<f64>().unwrap())
    };
    close([point("1.")?, point("-880.")?], [point("7.")?; 2], 1e-4);
    Ok(())
}

#[test]
fn plots_have_their_titles_ranges_and_kinds() -> carom::Result {
    let texts = |keys: &str| {
        play(&format!("{BALL}[[plot]]\n{keys}")).advance(1.0).unwrap().texts().join("|")
    };
    let lines = texts("values = ['ball.x']\ntitle = 'Place'\nunit = 'px'");
    assert!(lines.starts_with("Place (px)|Time (s)|100|150|200|0|"), "{lines}");
    let phase = texts(
        "values = ['ball.vx']\nrange = [-100, 100]\nx = { value = 'ball.x', title = 'x', unit = 'px' }",
    );
    assert!(phase.starts_with("ball.vx|x (px)|−100|0|100|100|"), "{phase}");

    let bars = "[[plot]]\nkind = 'bars'\nrange = [0, 4]\nvalues = [{ value = 1, stroke = '#0f0' }, { value = 3, stroke = '#0ff' }]";
    let [low, high] =
        [Color::LIME, Color::CYAN].map(|it| spread(&mut play(bars), it).unwrap().size().y);
    close([high / low], [3.0], 0.05);
    Ok(())
}

#[test]
fn a_histogram_goes_through_the_copies() {
    let mut play = play(
        "[[body]]\nname = 'row'\ncount = 4\ncircle = 1\nposition = { from = [10, 400], step = [10, 0] }\n[[plot]]\n\
         kind = 'histogram'\nvalues = [{ value = 'min(row.x, 20) / 10 - 0.5', label = 'x' }]\nrange = [0, 2]\nbins = 2",
    );
    let picture = play.picture().unwrap();
    let height = |x| {
        (50..170)
            .filter(|&y| {
                picture.pixel(x, y).is_some_and(|it| it.to_rgba()[0] < 120 && it.to_rgba()[2] > 170)
            })
            .count()
    };
    close([height(550) as f64 / height(440) as f64], [3.0], 0.08);
}

#[test]
fn maths_is_typeset_with_its_live_values() -> carom::Result {
    let picture =
        |tex: &str| play(&format!("{BALL}[[text]]\nmath = '{tex}'")).advance(1.0)?.picture();
    let live = picture(r"x = \frac{\val{-ball.x:.1}}{\val{ball.vx:.1e}}")?;
    assert!(live.rgba() == picture(r"x = \frac{-200.0}{1.0\times 10^2}")?.rgba());
    let in_words = picture(r"\text{at \val{-ball.vx:.0e}, \val{1 / 0}}")?;
    assert!(in_words.rgba() == picture(r"\text{at {$-1\times 10^2$}, {$\text{--}$}}")?.rgba());
    assert!(live.rgba() != picture(r"x = \frac{-100.0}{1.0\times 10^2}")?.rgba());
    Ok(())
}

#[test]
fn things_come_and_go_on_cue() -> carom::Result {
    let mut play = play(&format!(
        "{BALL}show = {{ from = 1, to = 3, fade = 1 }}\n[[text]]\ntext = 'far'\nfollow = 'ball'\nshow = {{ if = 'ball.x > 240' }}"
    ));
    let mut green = Vec::new();
    for x in (150..=550).step_by(50) {
        green.push(pixel(play.advance(0.5)?, x, 240).to_rgba()[1]);
        assert_eq!(play.texts().len(), usize::from(x > 240));
    }
    assert_eq!(
        green.iter().map(|it| (it / 100) * 50).collect::<Vec<_>>(),
        [100, 100, 50, 0, 0, 0, 50, 100, 100]
    );
    Ok(())
}

#[test]
fn shots_follow_zoom_slow_and_freeze_at_their_true_times() -> carom::Result {
    let mut play = play(&format!(
        "{BALL}[[text]]\ntext = '{{time:.4}}'\nanchor = 'top'\n[[text]]\ntext = 'still'\nanchor = 'bottom'\nshow = {{ shot = 'stop' }}\n\
         [[shot]]\nat = 1\nfollow = 'ball'\nzoom = 3\nspeed = 0.1\nease = 0\n\
         [[shot]]\nname = 'stop'\nat = 1.1234\nspeed = 0\nhold = 2\nease = 0"
    ));
    assert_eq!(play.advance(1.505)?.texts(), ["1.0505"]);
    let ball = spread(&mut play, MAGENTA).unwrap();
    near(ball.center(), (320, 240), 0.6);
    near(ball.size(), (119, 119), 2.0);
    assert_eq!(play.advance(1.495)?.texts(), ["1.1234", "still"]);
    near(spread(&mut play, MAGENTA).unwrap().center(), (212.34, 240.0), 0.6);
    assert_eq!(play.advance(2.234)?.texts()[0], "1.2234");
    Ok(())
}

#[test]
fn shots_never_change_the_motion() -> carom::Result {
    let pile = "[world]\ngravity = [0, 900]\nbounce = 0.3\narea = [0, 0, 200, 300]\n[[body]]\ncount = 60\ncircle = 9\nposition = 'scatter'\n";
    let shots = "[[shot]]\nat = 0.21\nspeed = 0.37\n[[shot]]\nat = 0.5\nspeed = 0\nhold = 0.31\n[[shot]]\nat = 0.9";
    let (mut plain, mut shot) = (play(pile), play(&format!("{pile}{shots}")));
    for _ in 0..120 {
        let time = plain.step()?.game().world().time();
        while shot.game().world().time() < time - 1e-9 {
            shot.step()?;
        }
        assert_eq!(shot.state_hash(), plain.state_hash());
    }
    Ok(())
}

#[test]
fn a_press_during_a_freeze_is_not_lost() -> carom::Result {
    let mut play = play(&format!(
        "{BALL}[[shot]]\nspeed = 0\nhold = 1\n[[rule]]\nkey = 'Space'\nset = {{ ball.vx = 7 }}"
    ));
    assert_eq!(body(play.advance(0.5)?.press(Key::Space).advance(1.0)?, 0).speed(), 7.0);
    Ok(())
}

#[test]
fn a_layout_is_worked_by_the_pointer_at_both_of_its_sizes() -> carom::Result {
    let scene = format!(
        "layout = 'auto'\nsize = [800, 400]\n{BALL}[[slider]]\nvalue = 'ball.vx'\nmin = 0\nmax = 50\n\
         [[rule]]\nclick = 'ball'\nset = {{ ball.y = 100 }}"
    );
    for (room, size, slider, ball) in [
        ((1920, 1080), (1192, 500), (835, 110), (116, 324)),
        ((390, 844), (400, 338), (10, 310), (50, 198)),
    ] {
        let mut play = play(&scene);
        play.send(Event::Resize(room.into())).click(slider).step()?.step()?;
        assert_eq!((play.picture()?.size(), body(&play, 0).speed()), (size.into(), 0.0));
        near(spread(&mut play, MAGENTA).unwrap().center(), ball, 2.5);
        assert_eq!(body(play.click(ball).step()?, 0).position().y, 100.0);
    }
    Ok(())
}

#[test]
fn mistakes_in_what_is_shown_are_named() {
    for (scene, words) in [
        ("theme = 'drak'", "did you mean `dark`?"),
        ("caption = 'a'", "layout"),
        ("layout = 'auto'\nresize = 'fill'", "`resize`"),
        ("[[mark]]\nlabel = 'a'", "shows nothing"),
        ("[[mark]]\nrular = [[0, 0], [1, 1]]", "did you mean `ruler`?"),
        ("[[mark]]\nruler = [[0, 0]]", "two points"),
        ("[[mark]]\nruler = [[0, 0], [1, 1]]\ngraph = 'x'", "second figure"),
        ("[[text]]\nmath = '\\frac{a'", "can't be typeset"),
        ("[[text]]\nmath = '\\text{猫}'", "no '猫'"),
        ("[[text]]\nmath = '\\val{nothing}'", "nothing"),
        ("[[text]]\nmath = 'a'\ntext = 'b'", "keep one"),
        ("[[text]]\nshow = { shot = 'a' }", "names no shot"),
        ("[[shot]]\nspeed = 0", "add `hold`"),
        ("[[shot]]\nat = 2\n[[shot]]\nat = 1", "in the order"),
        ("[[plot]]\nkind = 'histogram'\nvalues = ['time']", "`count`"),
        ("[[plot]]\nkind = 'bars'\nvalues = ['time']\nx = 'time'", "means nothing"),
        ("[[plot]]\nvalues = ['time']\nrange = [2, 1]", "lower end first"),
        ("[[body]]\ncircle = 9\nstrobe = 1e-9", "too often"),
        ("world = { solver = 'rigid' }\n[[body]]\ncircle = 9\narrows = ['applied']", "rigid"),
    ] {
        refuses(scene, &[words]);
    }
}
