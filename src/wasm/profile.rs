//! The engine's calls for a stored profile.

use wasm_bindgen::prelude::*;

use super::engine::Engine;
use super::from_js;
use super::json::to_js;
use crate::ErrorCode::{BadOption, BadRating};
use crate::Result;
use crate::identity::{Mention, fingerprint, identify};
use crate::ratings::{GivenRating, Scale};
use crate::wasm_views::engine::{Conversion, IdentitiesView, IdentityView, ItemName};

#[wasm_bindgen]
impl Engine {
    pub fn identify(&self, mentions: JsValue) -> Result<JsValue> {
        let catalog = self.0.data().catalog();
        let found = identify(&from_js::<Vec<Mention>>(mentions, BadOption, "the mentions")?, self.0.data());
        let name = |at: u32| {
            let item = catalog.item(at);
            ItemName { item: &item.id, imdb: item.imdb.map(|id| id.to_string()), title: item.name(), year: item.year }
        };
        let views = found.iter().map(|identity| IdentityView {
            group: identity.group,
            item: identity.item.map(name),
            is_by_id: identity.is_by_id,
            candidates: identity.candidates.iter().map(|&at| catalog.item(at).id.as_str()).collect(),
            is_displaced: identity.is_displaced,
        });
        to_js(&IdentitiesView { mentions: views.collect(), fingerprint: fingerprint(self.0.data()) })
    }

    pub fn convert(&self, ratings: JsValue) -> Result<JsValue> {
        let convert = |given: GivenRating| Conversion {
            rating: given.counted(self.0.data().scale()),
            share: given.share(),
            stars: given.converted(Scale::HALF_STARS),
        };
        let ratings: Vec<GivenRating> = from_js(ratings, BadRating, "the ratings")?;
        to_js(&ratings.into_iter().map(convert).collect::<Vec<_>>())
    }
}
