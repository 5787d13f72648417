//! The tables of requests, in the notation of `README.md`.

use rectree::{Engine, Sort, Term, Understanding};

use crate::ENGINE;

fn parts(engine: &Engine, Understanding { options, unknown, .. }: &Understanding) -> Vec<String> {
    let range = |ends: &[Option<f64>; 2]| ends.map(|end| end.map(|end| end.to_string()).unwrap_or_default()).join("..");
    let term = |term: &Term| match term {
        Term::Year(ends) => format!("year:{}", range(ends)),
        Term::Minutes(ends) => format!("minutes:{}", range(ends)),
        Term::Price(ends) => format!("price:{}", range(ends)),
        named => serde_json::to_string(named).unwrap().replace(['{', '}', '"'], ""),
    };
    let conditions = options.conditions.iter().map(|condition| {
        let terms: Vec<String> = condition.terms().iter().map(term).collect();
        format!("{}{}", if condition.is_negative() { "!" } else { "" }, terms.join("|"))
    });
    let liked = options.like.iter().map(|id| engine.item(id).unwrap());
    conditions
        .chain(liked.map(|item| format!("like:{} {}", item.title, item.year.unwrap())))
        .chain((options.sort == Some(Sort::Predicted)).then(|| "sort:predicted".into()))
        .chain(options.discovery.map(|amount| format!("discovery:{}", if amount > 0.0 { '+' } else { '-' })))
        .chain(unknown.iter().map(|words| format!("?{words}")))
        .collect()
}

fn fits(wanted: &str, found: &str) -> bool {
    let is_term = |wanted: &str, found: &str| match wanted.split_once('*') {
        Some((before, after)) => found
            .strip_prefix(before)
            .and_then(|rest| rest.strip_suffix(after))
            .is_some_and(|end| end.parse::<u32>().is_ok()),
        None => {
            wanted == found || wanted.starts_with("like:") && found.rsplit_once(' ').unwrap_or_default().0 == wanted
        }
    };
    let terms = |part: &str| part.trim_start_matches('!').split('|').map(String::from).collect::<Vec<_>>();
    wanted.starts_with('!') == found.starts_with('!')
        && terms(wanted).iter().all(|wanted| terms(found).iter().any(|found| is_term(wanted, found)))
}

/// The rows that are not understood rightly, each with what was made of it.
pub fn misses(engine: &Engine, table: &str) -> Vec<String> {
    let miss = |(request, meaning): (&str, &str)| {
        let all = parts(engine, &engine.understand(request));
        let mut left = all.clone();
        let mut take = |wanted| left.iter().position(|found| fits(wanted, found)).map(|at| left.remove(at)).is_some();
        let is_right = meaning.split_terminator("; ").all(&mut take) && left.is_empty();
        (!is_right).then(|| format!("{request} => {}", all.join("; ")))
    };
    table.lines().skip(1).map(|row| row.split_once('\t').unwrap_or((row, ""))).filter_map(miss).collect()
}

#[test]
fn the_requests_written_before_the_parser_are_understood() {
    assert_eq!(misses(&ENGINE, include_str!("before.tsv")).join("\n"), "");
}

#[test]
fn the_requests_written_beside_the_parser_are_understood() {
    assert_eq!(misses(&ENGINE, include_str!("beside.tsv")).join("\n"), "");
}

#[test]
fn most_requests_written_after_the_parser_are_understood() {
    let misses = misses(&ENGINE, include_str!("after.tsv"));
    println!("{} of 40 are missed:\n{}", misses.len(), misses.join("\n"));
    assert!(misses.len() <= 4);
}

#[test]
fn a_wrong_meaning_is_a_miss() {
    let table = "\nfunny\t!genre:Comedy\nfunny heist\ttag:heist\nheist\ttag:heist; tag:funny\nshort\tminutes:*..";
    assert_eq!(misses(&ENGINE, table).len(), 4);
}

#[test]
fn a_title_or_a_name_is_not_a_request() {
    for text in ["alien", "the dark knight", "dark kni", "scary movie", "tom hanks", "kubrick", "zzqq", "", "the"] {
        assert!(!ENGINE.understand(text).is_request, "{text}");
    }
    for text in ["comedy", "like alien", "with tom hanks", "korean thriller", "a flibbertigibbet western"] {
        assert!(ENGINE.understand(text).is_request, "{text}");
    }
}

#[test]
fn words_past_the_limit_are_reported() {
    let understood = ENGINE.understand(&format!("{}heist film", "a ".repeat(60)));
    assert_eq!(understood.unknown, ["heist film"]);
}

proptest::proptest! {
    #[test]
    fn any_text_gives_options_that_a_list_takes(words in proptest::collection::vec(proptest::sample::select(WORDS.split(' ').collect::<Vec<_>>()), 0..9), joint in "[ ,.-]| | ") {
        let text = words.join(&joint);
        let understood = ENGINE.understand(&text);
        assert!(understood.unknown.iter().all(|words| !words.is_empty() && text.contains(words)));
        ENGINE.search("", &crate::asking(&text, 1)).unwrap();
    }
}

const WORDS: &str = "not no or and but like the by with set in about free fine dont mind under 2 90 s 1999 hours $ - + 1:30 \
    1,5 4294967296 funny french horror nolan de niro alien star wars films shorter gem best zzq é 千 🙂 ' year old between ,";
