//! How sliders and buttons set their text.

use std::rc::Rc;

use carom::Theme;
use carom_canvas::list::{Command, Figure};
use carom_canvas::{Frame, Measure, Recorder};
use carom_text::Typesetter;

use crate::*;

/// Each line's font size, left end and right end, in a page at this scale or else in a film.
fn lines(css_scale: Option<f64>, draw: impl FnOnce(&mut Canvas)) -> Vec<[f64; 3]> {
    let typesetter = Rc::new(Typesetter::default());
    let mut recorder = Recorder::new(typesetter.clone());
    let frame = Frame { size: (400, 300).into(), scale: 1.0, css_scale, ..Frame::default() };
    let list = recorder.record(frame, draw);
    let line = |command: &Command| {
        let Command::Paint(Figure::Text(text, size, style), _, place) = command else {
            return None;
        };
        let width = typesetter.measure(&list.text[text.clone()], style).width * size;
        Some([*size, place.translation().x, place.translation().x + width])
    };
    list.commands.iter().filter_map(line).collect()
}

#[test]
fn a_themed_slider_writes_a_true_minus_and_its_unit() -> carom::Result {
    let slider = Slider::new("v", (0, 0, 200, 48), -5.0..=5.0).step(0.5);
    let themed = slider.clone().theme(Theme::DARK);
    let all = [slider.unit("m/s"), themed.clone().unit("m/s"), themed.unit("°")];
    let draw = |canvas: &mut Canvas| all.iter().for_each(|slider| slider.draw(canvas));
    assert_eq!(
        Headless::new(Sketch(draw))?.texts(),
        ["v", "-5.0 m/s", "v", "−5.0 m/s", "v", "−5.0°"]
    );
    Ok(())
}

#[test]
fn themed_widgets_take_the_accent_unless_they_have_a_color() -> carom::Result {
    let draw = |canvas: &mut Canvas| {
        Slider::new("", (0, 0, 200, 50), 0.0..=1.0).starting(1.0).theme(Theme::LIGHT).draw(canvas);
        Button::new("", (0, 60, 200, 40)).theme(Theme::DARK).draw(canvas);
        Button::new("", (0, 110, 200, 40)).color(Color::RED).theme(Theme::DARK).draw(canvas);
    };
    let picture = Headless::new(Sketch(draw))?.picture()?;
    let colors = [35, 80, 130].map(|y| picture.pixel(100, y).unwrap());
    assert_eq!(colors, [Theme::LIGHT.accent, Theme::DARK.accent, Color::RED]);
    Ok(())
}

#[test]
fn a_themed_label_never_meets_its_value_or_leaves_its_widget() {
    for label in ["g", "Launch speed", "The coefficient of restitution of the floor"] {
        for (width, scale) in [(150.0, None), (320.0, None), (150.0, Some(0.4)), (320.0, Some(0.4))]
        {
            let slider = Slider::new(label, (0, 0, width, 48), -100.0..=100.0).step(0.1);
            let found = lines(scale, |canvas| {
                slider.unit("m/s").theme(Theme::LIGHT).draw(canvas);
                Button::new(label, (0, 60, width, 48)).theme(Theme::LIGHT).draw(canvas);
            });
            let [name, value, button] = found[..] else { panic!("{found:?}") };
            assert!(name[2] + 7.9 < value[1] && value[2] < width, "{found:?}");
            assert!(name[0] <= value[0] && button[1] > 0.0, "{found:?}");
        }
    }
}

#[test]
fn text_grows_to_twelve_css_pixels_in_a_shrunken_page_if_it_has_room() {
    let sizes = |scale| {
        let found = lines(scale, |canvas| {
            let slider = Slider::new("g", (0, 0, 200, 48), 0.0..=9.0);
            slider.draw(canvas);
            slider.theme(Theme::LIGHT).draw(canvas);
            Button::new("Go", (0, 60, 100, 32)).draw(canvas);
            Button::new("Go", (0, 60, 100, 32)).theme(Theme::LIGHT).draw(canvas);
        });
        found.iter().map(|line| line[0]).collect::<Vec<_>>()
    };
    for scale in [None, Some(1.0), Some(2.5)] {
        assert_eq!(sizes(scale), [13.0, 13.0, 15.0, 15.0, 0.45 * 32.0, 15.0]);
    }
    assert_eq!(sizes(Some(0.75)), [16.0; 6]);
    assert!(sizes(Some(0.1)).iter().all(|size| (16.0..24.0).contains(size)));
}
