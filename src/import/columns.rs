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
    /// A word that may as well mean a remark, and so is a rating only above numbers.
    Mark,
    RatingOfTen,
    /// Thumbs, which are numbered 1 for down, 2 for up and 3 for two up.
    Thumbs,
    /// Yes or no to an item.
    Approval,
    Email,
    /// What the lines of one order share.
    Order,
    /// Of an order, or of a film on someone's lists.
    Status,
    /// Whether, or when, an order was cancelled.
    Cancelled,
    /// What a visitor did: viewed, bought, removed.
    Event,
    /// Whether, or when, a film was seen.
    Seen,
    /// One of the people who share an account.
    Profile,
    /// Filled where a trailer was played, and not the film.
    Trailer,
    /// What the variants of one product share.
    Family,
    /// Whether a product is on show, or else a date.
    Published,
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
    Image,
    /// The image of one variant of a product.
    VariantImage,
    Price,
    Currency,
    Available,
    /// Known to say nothing that a recommender uses.
    Unused,
}

/// Each field's names in the form that [`plain_name`] gives. Where a file has several, the first one here counts.
const NAMES: &[(Field, &str)] = &[
    (
        Field::User,
        "userid user uid customerid customer memberid member visitorid visitor readerid reader reviewerid reviewer \
         accountid account clientid client personid person profileid listenerid listener playerid player raterid rater \
         customeruser customernumber customerno kundennummer kundenid benutzer nutzer utilisateur usuario usuário \
         idusuario cliente idcliente utente пользователь 用户 用户id username userlogin login email useremail \
         customeremail emailaddress billingemail buyeremail sessionid session usersession",
    ),
    (Field::Email, "email useremail customeremail emailaddress billingemail buyeremail"),
    (Field::Order, "orderid ordernumber orderno order invoiceno invoice invoiceid invoicenumber transactionid"),
    (Field::Status, "financialstatus orderstatus paymentstatus watchstatus exclusiveshelf status watchlist shelf"),
    (Field::Cancelled, "cancelledat canceledat cancelled canceled iscancelled refunded isrefunded"),
    (Field::Event, "eventtype event eventname action actiontype interaction interactiontype behavior feedback type"),
    (Field::Approval, "isrecommended recommended recommend votedup thumbsup thumbs thumb isliked liked"),
    (Field::Mark, "note nota notes voto"),
    (Field::Thumbs, "thumbsvalue"),
    (Field::Seen, "checked watched seen"),
    (Field::Profile, "profilename"),
    (Field::Trailer, "supplementalvideotype"),
    (Field::Published, "published"),
    (Field::Family, "handle urlhandle"),
    (
        Field::Item,
        "itemid item iid movieid filmid bookid productid artistid songid trackid albumid jokeid gameid animeid showid \
         recipeid articleid videoid titleid isbn isbn13 asin sku lineitemsku variantsku productsku itemsku stockcode \
         productcode itemcode appid businessid parentasin artikelnummer produktid idproducto idproduit",
    ),
    (Field::Thing, "movie film book product song track album joke game anime show recipe article artist movies films"),
    (Field::Key, "id"),
    (
        Field::Rating,
        "yourrating yourated myrating userrating rating ratings yourscore myscore score stars starrating bookrating \
         movierating ratingvalue overall grade vote starvalue personalrating meinebewertung bewertung wertung \
         manote votrenote minota puntuación puntuacion calificación valoración avaliação valutazione ocena betyg \
         beoordeling мояоценка оценка 个人评分 我的评分 评分 評価 평점",
    ),
    (Field::RatingOfTen, "rating10 ratings10"),
    (Field::ExactRating, "exactrating"),
    (
        Field::Count,
        "playcount plays count weight quantity qty purchases listens listencount views clicks downloads playtime hours \
         like likes purchased lineitemquantity itemquantity menge anzahl quantité cantidad",
    ),
    (
        Field::Time,
        "watcheddate daterated ratedat timestamp updatedat datetime date time dateadded datewatched ratingdate \
         reviewdate createdat created purchasedat purchasedate orderdate unixtime ts invoicedate eventtime \
         unixreviewtime eventutcts starttime datum fecha дата датаивремя 打分日期",
    ),
    (
        Field::Title,
        "title movietitle filmtitle booktitle itemtitle filmname moviename itemname productname titlename \
         lineitemname producttitle name titel filmtitel titre título titulo titolo tytuł \
         русскоязычноеназвание название 标题 片名 タイトル 제목",
    ),
    (
        Field::OriginalTitle,
        "originaltitle originaltitel titreoriginal títulooriginal titolooriginale tytułoryginalny \
         оригинальноеназвание 原名 原題",
    ),
    (Field::OtherTitles, "othertitles aliases alternatetitles alternativetitles alsoknownas"),
    (
        Field::Year,
        "year releaseyear yearreleased yearofpublication publicationyear releasedate released published jahr \
         erscheinungsjahr année annee año ano anno rok jaar år год 年份 年 上映日期 연도",
    ),
    (Field::Imdb, "imdbid const tconst imdb imdburl imdblink"),
    (Field::Tmdb, "tmdbid tmdb"),
    (Field::Letterboxd, "letterboxduri"),
    (Field::Kind, "titletype type mediatype"),
    (Field::Genres, "genres genre categories category"),
    (Field::Creator, "creator creators author authors bookauthor director directors artist artistname brand vendor"),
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
    (Field::Image, "image imageurl imagesrc imagelink productimageurl images"),
    (Field::VariantImage, "variantimage variantimageurl"),
    (Field::Currency, "currency"),
    (Field::Price, "price variantprice regularprice"),
    (Field::Available, "available isavailable availability instock stock active"),
    (
        Field::Unused,
        "position index row rank amount total age averagerating imdbrating numvotes seasonnumber episodenumber \
         traktrating episodetraktrating unitprice lineitemprice subtotal shipping taxes discount \
         checkedcount favouritecount officialtoplistcount usertoplistcount readcount ownedcopies",
    ),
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
