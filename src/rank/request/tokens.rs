//! A request as words, numbers and signs, each of which remembers where it was typed.

use std::ops::Range;

use crate::catalog::plain;

/// The most tokens that one phrase, name or title may have.
const LONGEST: usize = 14;

pub(super) struct Token {
    /// A plain word, a number, or one of the signs `$ < > + - / &`.
    pub word: String,
    pub typed: Range<usize>,
    /// Whether a comma, a stop or the like is before it.
    pub follows_break: bool,
    pub is_capital: bool,
}

impl Token {
    pub fn number(&self) -> Option<f64> {
        let (whole, part) = self.word.split_once('.').unwrap_or((&self.word, "0"));
        let scale = part.bytes().fold(1.0, |scale, _| scale * 10.0);
        Some((f64::from(whole.parse::<u32>().ok()?) * scale + f64::from(part.parse::<u32>().ok()?)) / scale)
    }
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut follows_break, mut start) = (Vec::<Token>::new(), false, 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let mut length = first.len_utf8();
        let is_before_number = rest[length..].trim_start_matches([' ', '$', '£', '€']).starts_with(is_digit);
        let is_after_number = tokens.iter().rev().take(2).any(|token| token.word.starts_with(is_digit));
        let word = match first {
            '0'..='9' => {
                length = number_length(rest);
                number(&rest[..length])
            }
            // Read sign by sign, it would mean "with".
            'w' | 'W'
                if rest.split([' ', '.']).next().is_some_and(|word| ["/o", "/O", "/out"].contains(&&word[1..])) =>
            {
                length = rest.find([' ', '.']).unwrap_or(rest.len());
                "without".into()
            }
            '$' | '£' | '€' | '¥' | '₹' => "$".into(),
            '<' | '>' | '+' | '/' => first.into(),
            '&' => "and".into(),
            '-' | '–' if is_after_number && is_before_number => "-".into(),
            // A dash that touches only the word after it is a minus.
            '-' if text[..start].ends_with(' ') && rest[1..].starts_with(char::is_alphabetic) => "minus".into(),
            ':' if text[..start].ends_with(is_digit) && rest[1..].starts_with(is_digit) => "h".into(),
            ',' | ';' | '.' | '!' | '?' | '(' | ')' | '—' | '\n' => {
                follows_break = true;
                String::new()
            }
            _ if first.is_alphanumeric() => {
                let is_inner = |mark| matches!(mark, '\'' | '’' | '\u{300}'..='\u{36F}') || char::is_alphanumeric(mark);
                length = rest.find(|mark| !is_inner(mark) || is_digit(mark)).unwrap_or(rest.len());
                key(&rest[..length])
            }
            // Such as an emoji, which is not understood and must be shown so.
            '\u{2600}'..='\u{27BF}' | '\u{1F000}'.. => first.into(),
            _ => String::new(),
        };
        if !word.is_empty() {
            let (typed, follows_break) = (start..start + length, std::mem::take(&mut follows_break));
            tokens.push(Token { word, typed, follows_break, is_capital: first.is_uppercase() });
        }
        start += length;
    }
    tokens
}

fn is_digit(mark: char) -> bool {
    mark.is_ascii_digit()
}

/// The length of the number that `text` starts with, such as `2.5`, `1,5` or `1,000`, but not `1990,1991`.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    match text[whole..].strip_prefix(['.', ',']).map(digits) {
        Some(part @ 1..=3) if whole < 4 && !text[whole + 1 + part..].starts_with('s') => whole + 1 + part,
        _ => whole,
    }
}

fn number(typed: &str) -> String {
    match typed.split_once(',') {
        Some((whole, part)) => [whole, if part.len() == 3 { "" } else { "." }, part].concat(),
        None => typed.into(),
    }
}

/// What a name is looked up by: its letters and digits alone, so that "sci-fi", "sci fi" and "SciFi" are one.
#[inline(never)]
pub(super) fn key(name: &str) -> String {
    let mut key = plain(name);
    key.retain(|mark| mark != ' ');
    key
}

/// The key of the first token, of the first two, and so on.
#[inline(never)]
pub(super) fn keys(tokens: &[Token]) -> Vec<String> {
    let mut key = String::new();
    let longer = |token: &Token| {
        key.extend(token.word.chars().filter(|&mark| mark != '.'));
        key.clone()
    };
    tokens.iter().take(LONGEST).map(longer).collect()
}

/// The first of `tokens`, up to the next break.
pub(super) fn unbroken(tokens: &[Token]) -> &[Token] {
    &tokens[..tokens.iter().skip(1).position(|token| token.follows_break).map_or(tokens.len(), |at| at + 1)]
}

/// The words of `tokens`, with spaces between them.
pub(super) fn spaced(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ")
}

/// Whether `typed` is `known` with a slip or, if it is long, two.
pub(super) fn is_slip(typed: &str, known: &str) -> bool {
    let allowed = usize::from(typed.len() >= 5) + usize::from(typed.len() >= 9);
    typed.as_bytes().first() == known.as_bytes().first()
        && typed.len().abs_diff(known.len()) <= allowed
        && strsim::osa_distance(typed, known) <= allowed
}
