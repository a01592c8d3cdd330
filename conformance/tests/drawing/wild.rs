//! No number, however wild, makes a back end panic or write a broken document.

use carom_base::Random;
use serde_json::{Value, json};

use crate::random::{drawing, seeds};

const WILD: [f64; 16] = [
    0.0,
    -1.0,
    1e-320,
    1e-30,
    1e-9,
    1e-3,
    1e4,
    -1e6,
    1e9,
    3e11,
    -1e19,
    1e38,
    1e150,
    f64::MAX,
    f64::NAN,
    f64::NEG_INFINITY,
];

pub fn spoil(value: &mut Value, random: &mut Random) {
    match value {
        Value::Number(_) if random.chance(0.08) => {
            *value = json!(WILD[random.bits() as usize % WILD.len()].to_string());
        }
        Value::Array(values) => values.iter_mut().for_each(|value| spoil(value, random)),
        Value::Object(paint) => {
            paint.get_mut("args").into_iter().for_each(|args| spoil(args, random));
        }
        _ => {}
    }
}

#[test]
fn wild_numbers_do_no_harm() {
    for seed in seeds(400) {
        let (mut case, mut random) = (drawing(seed), Random::new(seed));
        let calls = case["calls"].as_array_mut().unwrap();
        // The last styles stay in force for some text.
        calls.pop();
        let size = WILD[seed as usize % WILD.len()].abs() + 20.0 * f64::from(seed % 3 == 0);
        calls.extend([
            json!(["font", format!("{size}px serif")]),
            json!(["strokeText", "Qg", 9, 60, 99]),
        ]);
        spoil(&mut case["calls"], &mut random);
        // The test runner shows this only if the test fails.
        println!("seed {seed}");
        conformance::raster(&case).unwrap();
        let svg = conformance::svg(&case).unwrap();
        let mut words = svg.split([' ', '"', '(', ')']).filter(|word| !word.starts_with("data:"));
        assert_eq!(words.find(|word| word.contains("NaN") || word.contains("inf")), None);
    }
}
