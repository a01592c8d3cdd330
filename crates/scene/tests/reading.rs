//! What scene files mean, and how their mistakes are met.

use carom::prelude::*;
use carom_scene::{Diagnostic, Options, Scene};

fn read_with(text: &str, overrides: &[(&str, &str)]) -> Result<Scene, Diagnostic> {
    let mut options = Options::default();
    options.overrides = overrides.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    Scene::read(text, &options)
}

fn read(text: &str) -> Scene {
    read_with(text, &[]).unwrap()
}

fn positions(scene: &Scene) -> Vec<Vec2> {
    scene.bodies().map(|(_, id)| scene.world().body(id).position()).collect()
}

#[test]
fn a_body_needs_only_a_shape() {
    let scene = read(
        "[world]\narea = [0, 0, '50%', 100]\n[[body]]\ncircle = 5\n[[body]]\nrect = [4, 2.0]\ncount = 2",
    );
    let names: Vec<String> = scene.bodies().map(|(name, _)| name.to_string()).collect();
    assert_eq!(names, ["body1", "body2[0]", "body2[1]"]);
    assert_eq!(positions(&scene)[0], Vec2::new(160.0, 50.0));
    let (_, last) = scene.bodies().last().unwrap();
    assert_eq!(
        (scene.name(last).unwrap().to_string(), scene.world().body(last).mass()),
        (names[2].clone(), 8.0)
    );
}

#[test]
fn values_take_each_of_their_forms() {
    let scene = read(
        "[[body]]\ncircle = 0x10\nposition = ['25%', 1_00]\noffset = [1, -1]\nvelocity = { length = 180, angle = 90 }",
    );
    let body = scene.world().bodies().next().unwrap();
    assert_eq!(body.bounds(), Rect::centered((161, 99), (32, 32)));
    assert_eq!(body.velocity(), Vec2::new(0.0, 180.0));
}

#[test]
fn rows_are_laid_out_and_staggered() {
    let scene = read(
        "[[body]]\ncircle = 1\ncount = 5\nposition = { from = [10, 20], columns = 2, step = [30, 40], stagger = 15 }",
    );
    assert_eq!(
        positions(&scene),
        [(10, 20), (40, 20), (25, 60), (55, 60), (10, 100)].map(Vec2::from)
    );
}

#[test]
fn with_no_columns_an_upright_step_makes_a_column_and_any_other_a_row() {
    for (layout, spots) in [
        ("step = [0, 50]", [(100, 200), (100, 250), (100, 300)]),
        ("step = { length = 50, angle = -90 }", [(100, 200), (100, 150), (100, 100)]),
        ("step = [0, 50], stagger = 5", [(100, 200), (105, 250), (100, 300)]),
        ("step = [30, 0]", [(100, 200), (130, 200), (160, 200)]),
        ("step = [30, 50]", [(100, 200), (130, 200), (160, 200)]),
    ] {
        let body = "[[body]]\ncircle = 1\ncount = 3";
        let scene = read(&format!("{body}\nposition = {{ from = [100, 200], {layout} }}"));
        assert_eq!(positions(&scene), spots.map(Vec2::from), "{layout}");
    }
}

#[test]
fn scattered_bodies_are_apart_and_in_their_area() {
    let scene = read(
        "[[body]]\ncircle = 5\ncount = 150\nposition = { scatter = [100, 100, 200, 200] }\n[[body]]\ncircle = 30\nposition = [200, 200]",
    );
    let spots = positions(&scene);
    for (n, &spot) in spots[..150].iter().enumerate() {
        assert!(Rect::new(105.0, 105.0, 190.0, 190.0).contains(spot));
        assert!((spot - spots[150]).length() >= 35.0);
        assert!(spots[..n].iter().all(|&other| (spot - other).length() >= 10.0));
    }
    assert!(scene.world().bodies().all(|body| !body.is_paused()));
}

#[test]
fn random_values_fill_their_range_and_follow_the_seed() {
    let text = "[[body]]\ncount = 500\ncircle = { any = [50, { min = 5, max = 35 }] }";
    let radii = |seed| -> Vec<f64> {
        let scene = read_with(text, &[("seed", seed)]).unwrap();
        scene.world().bodies().map(|body| body.shape().half_size().x).collect()
    };
    let (chosen, ranged): (Vec<f64>, Vec<f64>) = radii("1").into_iter().partition(|&r| r == 50.0);
    assert!((210..290).contains(&chosen.len()) && ranged.iter().all(|r| (5.0..35.0).contains(r)));
    assert!((ranged.iter().sum::<f64>() / ranged.len() as f64 - 20.0).abs() < 2.0);
    assert!(radii("1") == radii("1") && radii("1") != radii("2"));
}

#[test]
fn editing_one_value_reshuffles_no_other() {
    let body = "[[body]]\nname = 'a'\ncircle = 1\nposition = [{ min = 9, max = 99 }, 9]\n";
    let before = positions(&read(&format!("{body}count = 3")));
    let edited = format!(
        "[[body]]\ncircle = {{ min = 1, max = 2 }}\n{body}count = 4\nalpha = {{ min = 0, max = 1 }}"
    );
    assert_eq!(positions(&read(&edited))[1..4], before);
}

#[test]
fn overrides_replace_and_add_values() {
    let text = "[[body]]\nname = 'ball'\ncircle = 5";
    let changes = [("world.bounce", "0.5"), ("ball.circle", "7"), ("background", "#123")];
    let scene = read_with(text, &changes).unwrap();
    let body = scene.world().bodies().next().unwrap();
    assert_eq!((body.bounce(), body.shape().half_size().x), (0.5, 7.0));
    assert_eq!(scene.settings().background, Color::hex(0x112233));
    assert!(read_with(text, &[("bal.circle", "7")]).unwrap_err().remedy.contains("`ball`"));
    assert_eq!(read_with(text, &[("ball.velocity", "[1, 'x']")]).unwrap_err().span, None);
}

#[test]
fn files_from_windows_read_the_same() {
    let text = "size = [90, 90]\n[[body]]\ncircle = 5\nposition = [20, 30]\n";
    assert_eq!(
        positions(&read(&format!("\u{feff}{}", text.replace('\n', "\r\n")))),
        [(20, 30).into()]
    );
}

#[test]
fn a_mistake_points_at_its_place_and_gives_the_remedy() {
    let cases = [
        ("[world]\ngravty = [0, 9]", "gravty", "did you mean `gravity`"),
        ("[world]\nwalls = 'warp'", "'warp'", "`wrap`"),
        ("[world]\narea = [0, 0, -5, 9]", "[0, 0, -5, 9]", "width"),
        ("[world]\ngravity = 720", "720", "[x, y]"),
        ("[world]\nbounce = { min = 0, max = 1 }", "{ min = 0, max = 1 }", "only a body's"),
        ("format = 99\nnew_key = 1", "99", "upgrade"),
        ("size = [1000000, 9]", "1000000", "from 1 to 16384"),
        ("[body]\ncircle = 5", "[body]", "[[body]]"),
        ("[[body]]\nfill = 'red'", "[[body]]", "no shape"),
        ("[[body]]\ncirle = 5", "cirle", "`circle`"),
        ("[[body]]\ncircle = 5\ncolor = 'red'", "color", "`fill`"),
        ("[[body]]\ncircle = 5\nrect = [1, 1]", "[1, 1]", "second shape"),
        ("[[body]]\ncircle = 0", "0", "`body1.circle` is 0"),
        ("[[body]]\ncircle = 400", "400", "doesn't fit"),
        ("[[body]]\nrect = [9, 9]\nangle = 5\nsensor = true", "[9, 9]", "rigid"),
        ("[[body]]\nname = 'ball'\ncircle = 5\nbounce = 8", "8", "`ball.bounce` is 8"),
        ("[[body]]\ncircle = 5\nalpha = { min = 0, max = 8 }", "8", "from 0 to 1"),
        ("[[body]]\ncircle = 5\nfill = { any = ['red', 'redd'] }", "'redd'", "CSS colour"),
        ("[[body]]\ncircle = 5\nfill = { any = [] }", "[]", "at least one"),
        ("[[body]]\ncircle = 5\nvelocity = [nan, 0]", "nan", "velocity"),
        ("[[body]]\ncircle = 5\nname = 'wall'", "'wall'", "taken"),
        ("[[body]]\ncircle = 5\n[[body]]\ncircle = 5\nname = 'body1'", "'body1'", "another body"),
        ("[[body]]\ncircle = 1\ncount = 1000000000000", "1000000000000", "2000000"),
        ("[[body]]\ncircle = 40\ncount = 500\nposition = 'scatter'", "'scatter'", "fewer"),
        ("[[text]]\nanchor = 'centre'", "'centre'", "`center`"),
        ("[[body]]\ncircle = 5\ngroup = 'ghosts'\nignore = ['gosts']", "['gosts']", "`ghosts`"),
        (
            "[[body]]\npolygon = [[0, 0], [9, 0], [2, 2], [0, 9]]",
            "[[0, 0], [9, 0], [2, 2], [0, 9]]",
            "rigid",
        ),
        ("[[body]]\nline = [[0, 0]]", "[[0, 0]]", "points"),
        ("title = oops", "oops", "TOML"),
    ];
    for (text, place, words) in cases {
        let diagnostic = read_with(text, &[]).unwrap_err();
        assert_eq!(&text[diagnostic.span.clone().unwrap()], place, "{diagnostic}");
        assert!(diagnostic.to_string().contains(words), "{diagnostic}");
    }
}

#[test]
fn contact_keys_reach_the_world() {
    let last_x = |ball: &str, block: &str| {
        let ball = format!("[[body]]\ncircle = 10\nposition = [0, 0]\nvelocity = [100, 0]\n{ball}");
        let block = format!("[[body]]\nrect = [20, 20]\nposition = [70, 0]\n{block}");
        let mut world = read(&format!("world.walls = 'none'\n{ball}\n{block}")).world().clone();
        (0..60).for_each(|_| world.step(1.0 / 60.0).unwrap());
        world.bodies().next().unwrap().position().x.round()
    };
    assert_eq!(last_x("mass = 400", ""), 50.0);
    assert_eq!(last_x("", "fixed = true"), 0.0);
    assert_eq!(last_x("", "driven = true\nbounce = 2"), -50.0);
    assert_eq!(last_x("", "fixed = true\nsensor = true"), 100.0);
    assert_eq!(last_x("", "fixed = true\none_way = true"), 100.0);
    assert_eq!(last_x("ignore = ['mist']", "group = 'mist'"), 100.0);
    assert_eq!(last_x("drag = 4", ""), 25.0);
}
