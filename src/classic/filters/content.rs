//! Filters that use what items are about.

use super::genres::Genres;
use super::predicts;
use super::users::with_bots;
use crate::classic::parts::{Group, borrowed, inner, map, ratio, rows_of};
use crate::classic::settings::{ADVISORS, NEIGHBOURS, PREDICTOR, advice};
use crate::classic::{Algorithm, Setting};

const AGENTS: Setting =
    Setting::whole("agents", "50", 1, 1000).help("How many of the users with the longest histories have an agent");

pub(super) const FILTERS: &[Algorithm] = &[
    Algorithm::new(
        "genre-bots",
        "CorrCF with a bot for each genre (2.3.4)",
        &[&advice("pearson", "deviation", "0")],
        |settings, data| with_bots(settings, data, Genres::new(data).bots().map(Into::into).collect()),
    )
    .by_genre(),
    Algorithm::new(
        "tfidf-agents",
        "CorrCF with the genre bots and with users' TF-IDF agents (2.3.4)",
        &[&[AGENTS], &advice("pearson", "deviation", "0")],
        |settings, data| {
            let (genres, owners) = (Genres::new(data), 0..settings.get(AGENTS).min(data.matrix().user_count()) as u32);
            let agents = owners.filter_map(|user| genres.agent(data.matrix().history(user).ratings()));
            with_bots(settings, data, genres.bots().chain(agents).map(Into::into).collect())
        },
    )
    .by_genre(),
    Algorithm::new("own-agent", "A person's own TF-IDF agent, alone (2.3.4)", &[], |_, data| {
        let genres = Genres::new(data);
        predicts(move |history, items| {
            let agent = genres.agent(history.ratings());
            items.iter().map(|&item| Some(agent.as_ref()?[item as usize].value)).collect()
        })
    })
    .by_genre(),
    Algorithm::new(
        "fab",
        "Fab: advisors weighed by the cosine of their content profiles (2.3.5)",
        &[&[PREDICTOR, NEIGHBOURS, ADVISORS.or("positive")]],
        |settings, data| {
            let (genres, rows, predictor) = (Genres::new(data), rows_of(data.matrix()), settings.predictor(data));
            let (profiles, group) =
                (map(rows.len(), 256, |user| genres.profile(&rows[user])), Group::new(&borrowed(&rows)));
            predicts(move |history, items| {
                let own = genres.profile(history.ratings());
                let cosine = |profile: &Vec<f64>| ratio(inner(profile, &own), 1.0);
                let mut weights: Vec<f64> = profiles.iter().map(cosine).collect();
                history.member().inspect(|&user| weights[user as usize] = 0.0);
                predictor.predict(&group, weights, history.ratings(), items)
            })
        },
    )
    .by_genre(),
];
