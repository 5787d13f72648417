//! The options that say what a list's items must be, typed or in words.

use rectree::catalog::Audience;
use rectree::{Condition, Engine, ErrorCode, RecommendOptions, Sort, Term, Understanding};

use crate::browse::meant;
use crate::output::note;

/// An alias, so that clap takes the list for one value.
type Alternatives = Vec<Term>;

#[derive(clap::Args)]
#[command(next_help_heading = "Conditions (names may be repeated, and bars between them mean \"or\")")]
pub struct ConditionArgs {
    /// A request in words, such as "a funny heist under two hours"
    #[arg(short, long, value_name = "TEXT")]
    query: Option<String>,
    /// Items like this one: an id, an IMDb id, or a title to search for
    #[arg(long, value_name = "ITEM")]
    like: Vec<String>,
    /// Only items of this genre
    #[arg(long)]
    genre: Vec<String>,
    /// No item of this genre
    #[arg(long, value_name = "GENRE")]
    exclude_genre: Vec<String>,
    /// Only items with this tag, or likely to have it
    #[arg(long)]
    tag: Vec<String>,
    /// No item with this tag, or that may well have it
    #[arg(long, value_name = "TAG")]
    exclude_tag: Vec<String>,
    /// Only items with this person as a creator or in the cast
    #[arg(long, value_name = "NAME")]
    person: Vec<String>,
    /// No item with this person
    #[arg(long, value_name = "NAME")]
    exclude_person: Vec<String>,
    /// Only items by this director or author
    #[arg(long, value_name = "NAME")]
    creator: Vec<String>,
    /// Only items with this actor
    #[arg(long, value_name = "NAME")]
    cast: Vec<String>,
    /// Only items by people who have worked with this person
    #[arg(long, value_name = "NAME")]
    worked_with: Vec<String>,
    /// Only items in this language
    #[arg(long)]
    language: Vec<String>,
    /// Only items known to be in another language
    #[arg(long, value_name = "LANGUAGE")]
    exclude_language: Vec<String>,
    /// Only items whose title or summary has these words
    #[arg(long, value_name = "WORDS")]
    mentions: Vec<String>,
    /// Only items for this audience: kids, family, teen or adult
    #[arg(long, value_delimiter = '|', value_parser = audience)]
    audience: Vec<Audience>,
    /// Only items at least this long
    #[arg(long, value_name = "MINUTES")]
    min_minutes: Option<f64>,
    /// Only items at most this long
    #[arg(long, value_name = "MINUTES")]
    max_minutes: Option<f64>,
    /// Only items that cost at least this
    #[arg(long, value_name = "PRICE")]
    min_price: Option<f64>,
    /// Only items that cost at most this
    #[arg(long, value_name = "PRICE")]
    max_price: Option<f64>,
    /// Only items with this in a field of the owner's: colour=red, or a range such as weight=100..250
    #[arg(long = "where", value_name = "FIELD=VALUE", value_parser = field_terms)]
    having: Vec<Alternatives>,
    /// No item with this in a field of the owner's
    #[arg(long = "where-not", value_name = "FIELD=VALUE", value_parser = field_terms)]
    lacking: Vec<Alternatives>,
}

impl ConditionArgs {
    /// Adds them to `options`, and says on standard error how a request was understood.
    pub fn add_to(&self, options: &mut RecommendOptions, engine: &Engine) -> anyhow::Result<()> {
        let each = |values: &[String], kind: fn(Vec<Term>) -> Condition, term: fn(String) -> Term| {
            values.iter().map(|names| kind(names.split('|').map(|name| term(name.into())).collect())).collect()
        };
        let (wanted, refused) = (Condition::AnyOf, Condition::NoneOf);
        let named: [Vec<Condition>; _] = [
            each(&self.genre, wanted, Term::Genre),
            each(&self.exclude_genre, refused, Term::Genre),
            each(&self.tag, wanted, Term::Tag),
            each(&self.exclude_tag, refused, Term::Tag),
            each(&self.person, wanted, Term::Person),
            each(&self.exclude_person, refused, Term::Person),
            each(&self.creator, wanted, Term::Creator),
            each(&self.cast, wanted, Term::Cast),
            each(&self.worked_with, wanted, Term::WorkedWith),
            each(&self.language, wanted, Term::Language),
            each(&self.exclude_language, refused, Term::Language),
            each(&self.mentions, wanted, Term::Mentions),
        ];
        let range =
            |ends: [Option<f64>; 2], term: fn(_) -> Term| Vec::from_iter((ends != [None; 2]).then(|| term(ends)));
        let others = [
            self.audience.iter().copied().map(Term::Audience).collect(),
            range([self.min_minutes, self.max_minutes], Term::Minutes),
            range([self.min_price, self.max_price], Term::Price),
        ];
        options.conditions.extend(named.concat());
        options.conditions.extend(others.into_iter().filter(|terms| !terms.is_empty()).map(wanted));
        options
            .conditions
            .extend(self.having.iter().cloned().map(wanted).chain(self.lacking.iter().cloned().map(refused)));
        for text in &self.like {
            options.like.push(meant(engine.data(), text)?);
        }
        if let Some(text) = &self.query {
            let understood = engine.understand(text);
            report(&understood, engine)?;
            options.add(understood.options);
        }
        Ok(())
    }
}

fn audience(word: &str) -> Result<Audience, &'static str> {
    let found = Audience::ALL.into_iter().find(|audience| word.eq_ignore_ascii_case(audience.as_str()));
    found.ok_or("it is kids, family, teen or adult")
}

fn field_terms(text: &str) -> Result<Alternatives, &'static str> {
    let (name, values) = text.split_once('=').ok_or("give a field and a value, such as colour=red or weight=..250")?;
    let end = |text: &str| if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) };
    let term = |value: &str| match value.split_once("..").and_then(|(least, most)| Some([end(least)?, end(most)?])) {
        Some(range) => Term::FieldRange(name.into(), range),
        None => Term::Field(name.into(), value.into()),
    };
    Ok(values.split('|').map(term).collect())
}

fn report(Understanding { options, unknown, .. }: &Understanding, engine: &Engine) -> rectree::Result<()> {
    let liked = options.like.iter().filter_map(|id| engine.item(id));
    let parts: Vec<String> = liked
        .map(|liked| format!("like {}", crate::output::titled(&liked.title, liked.year)))
        .chain(options.conditions.iter().map(worded))
        .chain(options.discovery.map(|amount| if amount > 0.0 { "hidden gems" } else { "crowd favourites" }.into()))
        .chain((options.sort == Some(Sort::Predicted)).then(|| "by predicted rating".into()))
        .collect();
    let strangers = unknown.iter().map(|words| format!("\"{words}\"")).collect::<Vec<_>>().join(", ");
    match (parts.is_empty(), unknown.is_empty()) {
        (true, false) => return Err(ErrorCode::BadOption.because(format!("not understood: {strangers}"))),
        (true, true) => note("understood: anything"),
        (false, _) => note(format!("understood: {}", parts.join("; "))),
    }
    if !unknown.is_empty() {
        note(format!("not understood: {strangers}"));
    }
    Ok(())
}

fn worded(condition: &Condition) -> String {
    let range = |field: &str, ends: &[Option<f64>; 2]| match ends {
        [Some(least), Some(most)] => format!("{field} {least} to {most}"),
        [Some(least), None] => format!("{field} from {least}"),
        [None, most] => format!("{field} up to {}", crate::output::cell(*most)),
    };
    let term = |term: &Term| match term {
        Term::Genre(name) | Term::Tag(name) | Term::Person(name) => name.clone(),
        Term::Creator(name) => format!("by {name}"),
        Term::Cast(name) => format!("with {name}"),
        Term::WorkedWith(name) => format!("by people who have worked with {name}"),
        Term::Language(name) => format!("in {name}"),
        Term::Mentions(words) => format!("mentioning \"{words}\""),
        Term::Audience(audience) => format!("for {}", audience.as_str()),
        Term::Year(ends) => range("year", ends),
        Term::Minutes(ends) => range("minutes", ends),
        Term::Price(ends) => range("price", ends),
        other => format!("{other:?}"),
    };
    let terms: Vec<String> = condition.terms().iter().map(term).collect();
    format!("{}{}", if condition.is_negative() { "not " } else { "" }, terms.join(" or "))
}
