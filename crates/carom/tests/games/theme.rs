//! The themes' colours, as readers with each kind of colour blindness see them.

use carom::{Color, Theme};

type Matrix = [[f64; 3]; 3];

/// In linear RGB: full protanopia, deuteranopia and tritanopia, from Machado, Oliveira and Fernandes (2009).
const EYES: [Matrix; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
];
/// The two steps from linear RGB to Oklab.
const CONES: Matrix =
    [[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]];
const OKLAB: Matrix =
    [[0.21045, 0.79362, -0.00407], [1.97800, -2.42859, 0.45059], [0.02590, 0.78277, -0.80868]];

fn times(matrix: Matrix, vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
}

fn linear(color: Color) -> [f64; 3] {
    let [red, green, blue, _] = color.to_rgba().map(|it| f64::from(it) / 255.0);
    [red, green, blue]
        .map(|it| if it <= 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) })
}

/// The least distance between two of the colours, for any of the eyes.
fn closest(colors: [Color; 6]) -> f64 {
    let seen = |eye, color| {
        times(
            OKLAB,
            times(CONES, times(eye, linear(color)).map(|it| it.clamp(0.0, 1.0))).map(f64::cbrt),
        )
    };
    let pairs = EYES.into_iter().flat_map(|eye| {
        (0..6).flat_map(move |a| (0..a).map(move |b| [a, b].map(|n| seen(eye, colors[n]))))
    });
    pairs
        .map(|[a, b]| (0..3).map(|n| (a[n] - b[n]).powi(2)).sum::<f64>().sqrt())
        .fold(1.0, f64::min)
}

/// As WCAG 2 defines it.
fn contrast(a: Color, b: Color) -> f64 {
    let [a, b] = [a, b].map(|color| times([[0.2126, 0.7152, 0.0722]; 3], linear(color))[0] + 0.05);
    a.max(b) / a.min(b)
}

#[test]
fn hues_are_as_far_apart_as_okabe_and_ito_s_and_stand_out_from_the_paper() {
    let standard =
        closest([0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9].map(Color::hex));
    for theme in [Theme::LIGHT, Theme::DARK] {
        let hues = [0, 1, 2, 3, 4, 5].map(|n| theme.hue(n));
        assert!(closest(hues) > standard, "{} {standard}", closest(hues));
        assert!(hues.iter().all(|&hue| contrast(hue, theme.paper) >= 3.0));
        assert!([theme.ink, theme.muted].iter().all(|&text| contrast(text, theme.paper) >= 4.5));
    }
}
