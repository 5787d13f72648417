//! What is left of a title without the things that services spell differently.

use super::articles::without_article;
use super::words::numeral;

/// Endings that say nothing about which film it is.
const EMPTY_ENDINGS: [&str; 5] = [" the movie", " the motion picture", " directors cut", " in 3d", " 3d"];

/// The key of a `title`, whose words are `plain`.
pub(super) fn key_of(title: &str, plain: &str) -> String {
    let words = without_article(EMPTY_ENDINGS.iter().find_map(|ending| plain.strip_suffix(ending)).unwrap_or(plain));
    // "Nine" is not "9", and "$" has no words at all.
    if !words.bytes().any(|byte| byte == b' ') {
        return if words.is_empty() { title } else { words }.into();
    }
    let (mut key, mut words) = (String::with_capacity(words.len()), words.split_ascii_whitespace());
    while let Some(word) = words.next() {
        if let Some(number) = number(word) {
            key += &number.to_string();
            continue;
        }
        key += match word {
            "part" | "pt" | "vol" | "volume" | "chapter" | "episode"
                if words.clone().next().and_then(number).is_some() =>
            {
                ""
            }
            "and" | "the" => "",
            "mister" => "mr",
            "doctor" => "dr",
            "saint" => "st",
            "versus" => "vs",
            "brothers" => "bros",
            "colour" => "color",
            _ => word,
        };
    }
    key
}

fn number(word: &str) -> Option<u8> {
    Some(match word {
        "twenty" => 20,
        "thirty" => 30,
        "forty" => 40,
        "fifty" => 50,
        "sixty" => 60,
        "seventy" => 70,
        "eighty" => 80,
        "ninety" => 90,
        _ => return numeral(word),
    })
}
