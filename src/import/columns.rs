//! What a column means, by its name. Every reader is driven by this one table.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    User,
    /// The data's own id for an item.
    Item,
    /// A bare noun such as "film": an id beside a user column, and a title elsewhere.
    Thing,
    /// The row's own key: the item in a catalogue, and nothing in a table of ratings.
    Key,
    Rating,
    RatingOfTen,
    /// In our own export, a rating that half stars cannot hold.
    ExactRating,
    /// How often, or whether, something was played, bought or liked.
    Count,
    Time,
    Title,
    OriginalTitle,
    OtherTitles,
    Year,
    Imdb,
    Tmdb,
    Letterboxd,
    /// Film, series or episode.
    Kind,
    Genres,
    Creator,
    Cast,
    Tags,
    Minutes,
    Language,
    Audience,
    Summary,
    /// A text that is too long to publish, or not known to be meant for it.
    Description,
    Like,
    ExpectedRating,
    ExpectedPopularity,
    Link,
    Price,
    Available,
    /// Known to say nothing that a recommender uses.
    Unused,
}

/// Each field's names in the form that [`plain_name`] gives. Where a file has several, the first one here counts.
const NAMES: [(Field, &str); 33] = [
    (
        Field::User,
        "userid user uid customerid customer memberid member visitorid visitor readerid reader reviewerid reviewer \
         accountid account clientid client personid person profileid listenerid listener playerid player raterid rater \
         username userlogin login email useremail customeremail emailaddress sessionid session",
    ),
    (
        Field::Item,
        "itemid item iid movieid filmid bookid productid artistid songid trackid albumid jokeid gameid animeid showid \
         recipeid articleid videoid titleid isbn isbn13 asin sku",
    ),
    (Field::Thing, "movie film book product song track album joke game anime show recipe article artist movies films"),
    (Field::Key, "id"),
    (
        Field::Rating,
        "yourrating yourated myrating userrating rating ratings yourscore myscore score stars starrating bookrating \
         movierating ratingvalue overall grade vote",
    ),
    (Field::RatingOfTen, "rating10"),
    (Field::ExactRating, "exactrating"),
    (
        Field::Count,
        "playcount plays count weight quantity qty purchases listens listencount views clicks downloads playtime hours \
         liked like likes purchased",
    ),
    (
        Field::Time,
        "watcheddate daterated ratedat timestamp updatedat datetime date time dateadded datewatched ratingdate \
         reviewdate createdat created purchasedat purchasedate orderdate unixtime ts",
    ),
    (Field::Title, "title movietitle filmtitle booktitle itemtitle filmname moviename itemname productname name"),
    (Field::OriginalTitle, "originaltitle"),
    (Field::OtherTitles, "othertitles aliases alternatetitles alternativetitles alsoknownas"),
    (Field::Year, "year releaseyear yearreleased yearofpublication publicationyear releasedate released published"),
    (Field::Imdb, "imdbid const tconst imdb imdburl imdblink"),
    (Field::Tmdb, "tmdbid tmdb"),
    (Field::Letterboxd, "letterboxduri"),
    (Field::Kind, "titletype type mediatype"),
    (Field::Genres, "genres genre categories category"),
    (Field::Creator, "creator creators author authors bookauthor director directors artist artistname brand"),
    (Field::Cast, "cast actors starring"),
    (Field::Tags, "tags tag"),
    (Field::Minutes, "minutes runtimeminutes runtime runningtime"),
    (Field::Language, "language originallanguage"),
    (Field::Audience, "audience"),
    (Field::Summary, "summary"),
    (Field::Description, "description overview plot synopsis keywords"),
    (Field::Like, "like"),
    (Field::ExpectedRating, "expectedrating"),
    (Field::ExpectedPopularity, "expectedpopularity"),
    (Field::Link, "link url producturl permalink homepage"),
    (Field::Price, "price"),
    (Field::Available, "available isavailable availability instock stock active"),
    (Field::Unused, "position index row rank amount total orderid age averagerating imdbrating"),
];

impl Field {
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        NAMES.iter().filter(move |(field, _)| *field == self).flat_map(|(_, names)| names.split(' '))
    }
}

pub(super) fn is_known(plain_name: &str) -> bool {
    NAMES.iter().any(|(_, names)| names.split(' ').any(|name| name == plain_name))
}

/// A header cell without case, spaces, punctuation or a remark such as "(1-5)".
pub(super) fn plain_name(cell: &str) -> String {
    let lower = cell.to_lowercase();
    let name = lower.split(['(', '[', '/']).next().and_then(|name| name.split("out of").next()).unwrap_or_default();
    name.chars().filter(|letter| letter.is_alphanumeric()).collect()
}
