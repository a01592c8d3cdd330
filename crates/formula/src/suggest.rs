/// Advice for a word that is none of `known`: the nearest if one is close, and otherwise the list.
pub fn suggest(word: &str, known: &[&str]) -> String {
    let word: String = word.chars().take(64).map(|letter| letter.to_ascii_lowercase()).collect();
    let likeness = |known: &str| {
        let longer = word.chars().count().max(known.chars().count()).max(1);
        1.0 - strsim::osa_distance(&word, known) as f64 / longer as f64
    };
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|nearest| likeness(nearest) >= 0.55) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use one of: {}", known.join(", ")),
    }
}
