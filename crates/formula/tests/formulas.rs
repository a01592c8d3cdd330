//! Formulas against arithmetic done by hand, and against text made at random.

use carom_base::Random;
use carom_formula::{Column, DEEPEST, LONGEST, Plain, Probe, Program, Search};

/// `x` is 3, and each `dot` has 1, 2 and 4.
fn value(text: &str) -> f64 {
    let program = Program::parse(text, &["red-ball"]).unwrap_or_else(|it| panic!("{text}: {it:?}"));
    let read = |place| match program.names().nth(place).unwrap() {
        ("dot", name) if name.reduction.is_some() => Column::Each(vec![1.0, 2.0, 4.0]),
        ("none", name) if name.reduction.is_some() => Column::Each(vec![]),
        _ => Column::One(3.0),
    };
    program.evaluate(&mut Plain, &read)
}

#[test]
fn operators_bind_as_in_mathematics() {
    #[rustfmt::skip]
    let cases = [
        ("-x^2", -9.0), ("2^3^2", 512.0), ("2^-1", 0.5), ("2^-1*4", 2.0), ("x - 1 - 1", 1.0), ("12 / x / 2", 2.0),
        ("1 + 2 * x", 7.0), ("(1 + 2) * x", 9.0), ("- -x", 3.0), ("-7 % x", 2.0), ("7.5 % 2", 1.5), ("1e3 + .5", 1000.5),
        ("not x > 9 and x > 1", 1.0), ("1 or 0 and 0", 1.0), ("x = 3", 1.0), ("x <> 3", 0.0), ("2 × x − 1", 5.0),
        ("x >= 3 AND x <= 3", 1.0), ("red-ball.x-1", 2.0), ("θ₀ * true", 3.0), ("x**2", 9.0),
    ];
    cases.into_iter().for_each(|(text, wanted)| assert_eq!(value(text), wanted, "{text}"));
}

#[test]
fn functions_give_their_values() {
    #[rustfmt::skip]
    let cases = [
        ("sin(radians(30))", 0.5), ("degrees(atan2(1, -1))", 135.0), ("ln(exp(2))", 2.0), ("log10(1000)", 3.0),
        ("hypot(x, 4)", 5.0), ("max(1, x, 2)", 3.0), ("min(5, 4, x, 9)", 3.0), ("round(-2.5)", -3.0),
        ("round(pi, 2)", 314.0 / 100.0), ("floor(-0.5) + ceil(0.5)", 0.0), ("sign(-x) * abs(-2)", -2.0),
        ("cosh(1)^2 - sinh(1)^2", 1.0), ("if(x < 0, sqrt(-x), 7)", 7.0), ("x < 0 and sqrt(-x) > 1", 0.0),
        ("sum(dot^2)", 21.0), ("count(dot < x)", 2.0), ("max(dot) - min(dot)", 3.0), ("sum(none)", 0.0),
        ("sum((dot - mean(dot))^2)", 14.0 / 3.0), ("sum(if(dot > 1, x, dot))", 7.0), ("SQRT(4)", 2.0),
    ];
    for (text, wanted) in cases {
        assert!((value(text) - wanted).abs() < 1e-14, "{text} is {}", value(text));
    }
    for text in ["sqrt(-1) > 0", "if(0 / 0, 1, 2)", "max(0 / 0, 1)", "mean(none)", "not 0 / 0"] {
        assert!(value(text).is_nan(), "{text}");
    }
}

#[test]
fn a_mistake_is_found_at_its_place() {
    #[rustfmt::skip]
    let cases = [
        ("2 * (x + 1", "(", "no `)`"), ("2 x", "x", "`*`"), ("1 + sqr(2)", "sqr", "`sqrt`"), ("x +", "", "lacks a value"),
        ("0 < x < 5", "<", "and"), ("9,8", ",", "9.8"), ("x²", "²", "x^2"), ("atan2(1)", "atan2", "takes 2"),
        ("x && 1", "&", "and"), ("1.2.3", "1.2.3", "can't hold"), ("k(x - 1)", "k", "multiply"), ("x)", ")", "no `(`"),
    ];
    for (text, place, words) in cases {
        let error = Program::parse(text, &[]).unwrap_err();
        assert_eq!(&text[error.span.clone()], place, "{text}");
        assert!(format!("{} {}", error.problem, error.remedy).contains(words), "{text}: {error:?}");
    }
}

#[test]
fn length_and_depth_have_limits() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(value(&nested(DEEPEST - 1)), 1.0);
    assert_eq!(value(&format!("{}1", "1+".repeat(LONGEST / 2 - 1))), (LONGEST / 2) as f64);
    for text in [nested(DEEPEST), nested(50_000), "-".repeat(9000) + "1", "2^".repeat(4000) + "1"] {
        assert!(Program::parse(&text, &[]).unwrap_err().remedy.contains("a formula may"));
    }
}

fn seeds() -> u64 {
    std::env::var("CAROM_SEEDS").map_or(200, |seeds| seeds.parse().unwrap()) * 100
}

#[test]
fn fuzz_any_text_gives_a_value_or_a_place() {
    let pieces: Vec<&str> = "1|2.5|1e|1e9|.|x|dot|none|red-ball.x|[|]|(|(|)|)|,|+|-|*|/|^|%|<|=|!|and|not| | |min(|if(|sum(|round(|sin(|é|−|²|\0|\u{a0}|😀".split('|').collect();
    let mut valid = 0;
    for seed in 0..seeds() {
        let mut random = Random::new(seed);
        let text: String = (0..1 + seed % 9).map(|_| *random.pick(&pieces).unwrap()).collect();
        match Program::parse(&text, &["red-ball"]) {
            Ok(_) => {
                valid += u64::from(value(&text).to_bits() == value(&format!("({text})")).to_bits());
            }
            Err(error) => assert!(text.get(error.span).is_some(), "{text}"),
        }
    }
    assert!(valid > seeds() / 50);
}

/// A random formula with only the brackets that it needs, how tightly its top binds, and its value.
fn tree(random: &mut Random, depth: u32) -> (String, u8, f64) {
    let kind = random.range(0.0..7.0) as u8;
    if depth == 0 || kind == 6 {
        let number = random.range(1.0..4.0).floor();
        return (number.to_string(), 9, number);
    }
    let mut side = |least: u8| {
        let (text, binds, value) = tree(random, depth - 1);
        (if binds < least { format!("({text})") } else { text }, value)
    };
    let (symbol, binds, apply): (_, _, fn(f64, f64) -> f64) = match kind {
        0 => ("+", 1, |a, b| a + b),
        1 => ("-", 1, |a, b| a - b),
        2 => ("*", 2, |a, b| a * b),
        3 => ("/", 2, |a, b| a / b),
        4 => ("^", 4, |a, b| if b == 2.0 { a * a } else { carom_base::math::pow(a, b) }),
        _ => {
            let (text, value) = side(3);
            return (format!("-{text}"), 3, -value);
        }
    };
    let (a, b) = if symbol == "^" { (side(5), side(3)) } else { (side(binds), side(binds + 1)) };
    (format!("{} {symbol} {}", a.0, b.0), binds, apply(a.1, b.1))
}

#[test]
fn fuzz_a_printed_tree_reads_back_to_its_value() {
    for seed in 0..seeds() / 10 {
        let (text, _, wanted) = tree(&mut Random::new(seed), 5);
        assert!(value(&text) == wanted || value(&text).is_nan() && wanted.is_nan(), "{text}");
    }
}

fn first_rise(text: &str) -> Option<f64> {
    let program = Program::parse(text, &[]).unwrap();
    let evaluate = |time, probe: &mut Probe| program.evaluate(probe, &|_| Column::One(time));
    let mut search = Search::new(&evaluate, 4000);
    let (found, _) = search.first_rise(&[0.0, 1.0]);
    assert!(!search.is_spent(), "{text}");
    found
}

#[test]
fn the_first_rise_is_found_however_brief() {
    #[rustfmt::skip]
    let cases = [
        ("t^2 > 0.5", 0.5f64.sqrt()), ("abs(5000 * t - 1500) < 1", 0.2998), ("(t - 0.7)^2 < 1e-10", 0.69999),
        ("3 * t == 1", 1.0 / 3.0), ("t < 0.1 or t > 0.9", 0.9), ("sin(200 * t) > 0.9999", 0.9999f64.asin() / 200.0),
        ("t % 0.25 > 0.2499 and t > 0.5", 0.7499), ("sqrt(0.4 - t) > 5", 0.4), ("t > 0", 0.0), ("sin(1e6 * t) > 0.5", 0.5f64.asin() / 1e6), ("t % 1e-5 > 9e-6", 9e-6),
    ];
    for (text, wanted) in cases {
        assert!(
            first_rise(text).is_some_and(|time| (time - wanted).abs() < 1e-12),
            "{text}: {:?}",
            first_rise(text)
        );
    }
    for text in
        ["t < 0.5", "(t - 0.7)^2 < -1e-10", "2 * floor(3 * t) == 1", "sin(t)^2 + cos(t)^2 > 1.1"]
    {
        assert_eq!(first_rise(text), None, "{text}");
    }
}
