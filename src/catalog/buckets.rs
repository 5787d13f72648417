use foldhash::HashMap;

/// Lists of numbers by a key, in the order in which the keys first came. Every index of titles is one of these, so the
/// wasm holds the code of one hash table.
#[derive(Default)]
pub(crate) struct Buckets {
    places: HashMap<String, u32>,
    lists: Vec<Vec<u32>>,
}

impl Buckets {
    /// The list under `key`, which starts empty.
    #[inline(never)]
    pub fn entry(&mut self, key: String) -> &mut Vec<u32> {
        let place = *self.places.entry(key).or_insert(self.lists.len() as u32) as usize;
        if place == self.lists.len() {
            self.lists.push(Vec::new());
        }
        &mut self.lists[place]
    }

    #[inline(never)]
    pub fn get(&self, key: &str) -> &[u32] {
        self.places.get(key).map_or(&[], |&place| &self.lists[place as usize])
    }

    pub fn all(&self) -> &[Vec<u32>] {
        &self.lists
    }
}
