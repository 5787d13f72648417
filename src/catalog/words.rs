//! Titles as plain words: no case, accents or punctuation.

/// The plain letter for each character from U+00C0 to U+017F. A space stands for a sign that is no letter.
const LATIN: &[u8; 192] = b"aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo ouuuuyty\
    aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkkllllllllllnnnnnnnnnoooooooo\
    rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
/// Words that titles shorten, each with its short form.
const SHORTENED: [[&str; 2]; 11] = [
    ["volume", "vol"],
    ["part", "pt"],
    ["episode", "ep"],
    ["doctor", "dr"],
    ["mister", "mr"],
    ["missus", "mrs"],
    ["saint", "st"],
    ["versus", "vs"],
    ["brothers", "bros"],
    ["junior", "jr"],
    ["and", "n"],
];

/// The words of `text`, with one space between them.
pub(crate) fn plain(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    for mark in text.chars() {
        if mark.is_ascii_alphanumeric() {
            words.push(mark.to_ascii_lowercase());
            continue;
        }
        let mut push = |mark: char| {
            if mark != ' ' || words.as_bytes().last().is_some_and(|&last| last != b' ') {
                words.push(mark);
            }
        };
        let spelt = match mark {
            '\'' | '’' | '‘' | '`' | '´' | '\u{300}'..='\u{36F}' => "",
            '&' => " and ",
            'ß' => "ss",
            'æ' | 'Æ' => "ae",
            'œ' | 'Œ' => "oe",
            'þ' | 'Þ' => "th",
            'ș' | 'Ș' => "s",
            'ț' | 'Ț' => "t",
            '²' => " 2 ",
            '³' => " 3 ",
            '½' => " 1 2 ",
            '⅓' => " 1 3 ",
            _ => {
                match mark {
                    '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => {
                        push(char::from((mark as u32 - 0xFEE0) as u8).to_ascii_lowercase())
                    }
                    'À'..='ſ' => push(char::from(LATIN[mark as usize - 0xC0])),
                    _ if mark.is_alphanumeric() => mark.to_lowercase().for_each(&mut push),
                    _ => push(' '),
                }
                continue;
            }
        };
        spelt.chars().for_each(&mut push);
    }
    if words.ends_with(' ') {
        words.pop();
    }
    words
}

/// Plain words, one by one.
#[inline(never)]
pub(crate) fn words_of(words: &str) -> Vec<&str> {
    words.split(' ').collect()
}

/// The small number that a plain word is, in digits, in Roman numerals or spelt out.
pub(super) fn numeral(word: &str) -> Option<u8> {
    Some(match word {
        "i" | "one" => 1,
        "ii" | "two" => 2,
        "iii" | "three" => 3,
        "iv" | "four" => 4,
        "v" | "five" => 5,
        "vi" | "six" => 6,
        "vii" | "seven" => 7,
        "viii" | "eight" => 8,
        "ix" | "nine" => 9,
        "x" | "ten" => 10,
        "xi" | "eleven" => 11,
        "xii" | "twelve" => 12,
        "xiii" | "thirteen" => 13,
        _ => {
            return word
                .as_bytes()
                .first()
                .filter(|first| matches!(first, b'1'..=b'9'))
                .and_then(|_| word.parse().ok());
        }
    })
}

/// A number that a plain word shares with its other spellings: "2", "ii" and "two", or "doctor" and "dr".
pub(super) fn sense(word: &str) -> Option<u16> {
    let shortened = || SHORTENED.iter().position(|both| both.contains(&word)).map(|at| 256 + at as u16);
    numeral(word).map(u16::from).or_else(shortened)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_punctuation_go() {
        assert_eq!(plain("  Léon: L’Été, Łódź & Žižek!"), "leon lete lodz and zizek");
        assert_eq!(plain("Alien³ WALL·E Ame\u{301}lie Œuf Ōkami"), "alien 3 wall e amelie oeuf okami");
        assert_eq!(plain("БРАТ 千と千尋"), "брат 千と千尋");
    }
}
