/// Each symbol as it may be written, and as the parser knows it. A longer one comes before its beginning.
#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("<=", "<="), (">=", ">="), ("==", "=="), ("!=", "!="), ("<>", "!="), ("**", "^"),
    ("≤", "<="), ("≥", ">="), ("≠", "!="), ("<", "<"), (">", ">"), ("=", "=="),
    ("+", "+"), ("-", "-"), ("−", "-"), ("–", "-"), ("*", "*"), ("×", "*"), ("·", "*"), ("/", "/"), ("÷", "/"),
    ("^", "^"), ("%", "%"), ("(", "("), (")", ")"), (",", ","),
];
/// The words that are no names.
const OPERATORS: [&str; 3] = ["and", "or", "not"];
const CONSTANTS: [(&str, f64); 4] =
    [("pi", std::f64::consts::PI), ("π", std::f64::consts::PI), ("true", 1.0), ("false", 0.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token {
    Number(f64),
    Name,
    Symbol(&'static str),
    Unknown,
    End,
}

/// Whether a formula would read this as a name with no parts.
pub fn is_name(word: &str) -> bool {
    token(word, &[]) == (Token::Name, word.len()) && !word.contains(['.', '['])
}

/// The token that the text starts with, and its length in bytes. `owners` are names that may hold any character, if a
/// `.` or a `[` follows.
pub(crate) fn token(text: &str, owners: &[&str]) -> (Token, usize) {
    let is_here =
        |owner: &&&str| text.strip_prefix(**owner).is_some_and(|it| it.starts_with(['.', '[']));
    if let Some(owner) = owners.iter().filter(is_here).max_by_key(|owner| owner.len()) {
        return (Token::Name, name_length(text, owner.len()));
    }
    if let Some((written, symbol)) = SYMBOLS.iter().find(|(written, _)| text.starts_with(written)) {
        return (Token::Symbol(symbol), written.len());
    }
    match text.chars().next() {
        None => (Token::End, 0),
        Some('0'..='9' | '.') => {
            let length = number_length(text.as_bytes());
            (text[..length].parse().map_or(Token::Unknown, Token::Number), length)
        }
        Some(first) if is_letter(first) => {
            let word = &text[..name_length(text, 0)];
            let operator = OPERATORS.into_iter().find(|known| known.eq_ignore_ascii_case(word));
            let constant = CONSTANTS.into_iter().find(|(known, _)| *known == word);
            let token = operator.map(Token::Symbol).or(constant.map(|(_, it)| Token::Number(it)));
            (token.unwrap_or(Token::Name), word.len())
        }
        Some(other) => (Token::Unknown, other.len_utf8()),
    }
}

/// The letters of every script count. Latin-1's signs, and the blocks of punctuation and symbols, don't.
fn is_letter(letter: char) -> bool {
    let is_sign = matches!(letter, '\0'..='\u{bf}' | '×' | '÷' | '\u{2000}'..='\u{206f}' | '\u{2190}'..='\u{3003}');
    !is_sign || letter.is_ascii_alphabetic() || matches!(letter, '_' | 'µ')
}

fn name_length(text: &str, from: usize) -> usize {
    let ends = |letter: char| !is_letter(letter) && !matches!(letter, '0'..='9' | '.' | '[' | ']');
    text[from..].find(ends).map_or(text.len(), |length| from + length)
}

fn number_length(text: &[u8]) -> usize {
    let digits = |from: usize| {
        from + text[from..].iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count()
    };
    let end = digits(0);
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(end + 2),
        _ => end,
    }
}
