//! Visitors' own sheets and lists, as they type them.

use crate::*;

/// Each row as "Title 4.5" or "Title Watchlist".
fn read(text: &str) -> String {
    let import = history("films.csv", text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let rows = import.rows.iter().map(|row| {
        let name = row.item.map_or("?", |item| FILMS.catalog().item(item).name());
        format!("{name} {}", row.rating.map_or(format!("{:?}", row.verdict), |rating| rating.to_string()))
    });
    rows.collect::<Vec<_>>().join(", ")
}

#[test]
fn ratings_are_read_however_they_are_laid_out() {
    for text in [
        "Arvosana,Elokuva,Vuosi\n4,Fargo,1996\n1,Alien,1979\n",
        "Sija,Elokuva,Ohjaaja,Vuosi,Arvosana\n1,Fargo,Coen,1996,4\n2,Alien,Scott,1979,1\n3,,,,\n",
        "Const,Title,Year,Your Rating\ntt0000000,Fargo,1996,8\ntt0000000,Alien,1979,2\n",
        "Fargo - 8/10\nAlien - 2/10\n",
        "1. Fargo (1996) - 4\n2. Alien (1979) - 1\n",
        "Movie,Verdict\nFargo,👍\nAlien,👎\n",
        "Title,Year,Rating\nFargo,1996,thumbs up\nAlien,1979,thumbs down\n",
        "Const,Deine Bewertung,Titel,Jahr\ntt0116282,8,Fargo,1996\ntt0078748,2,Alien,1979\n",
        "\"Name,Year,Rating\"\n\"Fargo,1996,4\"\n\"\"\"Alien\"\",1979,1\"\n",
        "Name,Year,Rating;;\nFargo,1996,4;;\n\"\"\"Alien\"\",1979,1\";;\n",
    ] {
        assert_eq!(read(text).trim_end_matches(", ? NotARow"), "Fargo 4, Alien 1", "{text}");
    }
}

#[test]
fn a_code_for_not_rated_does_not_set_the_scale() {
    for code in ["0", "-1", "99", "999"] {
        let text = format!("Title,Year,Rating\nFargo,1996,4\nAlien,1979,{code}\nJaws,1975,{code}\n");
        assert_eq!(read(&text), "Fargo 4, Alien NoRating, Jaws NoRating");
    }
    assert_eq!(read("Title,Year,Rating\nFargo,1996,80\nAlien,1979,99\n"), "Fargo 4, Alien 5");
    assert_eq!(read("Title,Year,Score /100\nFargo,1996,10\nAlien,1979,99\n"), "Fargo 0.5, Alien 5");
}

#[test]
fn a_status_is_known_by_its_cells() {
    for text in [
        "Title,Year,List,Rating\nFargo,1996,watchlist,\nAlien,1979,watched,\n",
        "Titel;Jahr;Gesehen;Bewertung\nFargo;1996;nein;\nAlien;1979;ja;\n",
        "Titre;Année;État\nFargo;1996;À voir\nAlien;1979;Vu\n",
        "Name,ProductionYear,CommunityRating,CriticRating,Played\nFargo,1996,7.8,94,False\nAlien,1979,8.1,93,True\n",
    ] {
        assert_eq!(read(text), "Fargo Watchlist, Alien Watched", "{text}");
    }
}

#[test]
fn a_list_may_be_numbered_and_its_titles_may_have_dashes() {
    assert_eq!(
        read("1. Fargo\n2. Alien\n10) Pulp Fiction\n"),
        "Fargo Watchlist, Alien Watchlist, Pulp Fiction Watchlist"
    );
    assert!(!read("Mission: Impossible - Ghost Protocol\nKill Bill - Vol. 1\n").contains('?'));
}

#[test]
fn douban_s_original_title_is_found_however_it_is_joined() {
    assert_eq!(read("标题,个人评分,上映日期\n300/300,4,2007/03/09\n"), "300 4");
    for title in
        ["变脸/Face/Off", "变脸/Face/Off/夺面双雄", "变脸 / Face/Off / Volte-face", "变脸 Face/Off", "Face/Off"]
    {
        assert_eq!(read(&format!("标题,个人评分,上映日期\n{title},4,1997/06/27\n")), "Face/Off 4", "{title}");
    }
}

#[test]
fn json_may_have_a_number_for_a_title() {
    assert_eq!(read(r#"[{"rating":8,"movie":{"title":300,"year":2007}}]"#), "300 4");
    assert_refused(history("films.json", r#"[{"title":"Heat","rating":9}]"#), "is JSON, but not an export");
}
