//! Keeps the save in the browser's storage, which other tabs write too, and which may be blocked.

use super::{Save, Unreadable};
use crate::host;
use crate::text::cat;

/// Every event is handled between a [`pull`](Self::pull) and a [`push`](Self::push), so a tab only
/// ever writes its one change on top of the latest save.
#[derive(Default)]
pub struct Store {
    key: String,
    /// What storage held when last read or written.
    stored: String,
    /// Whether this tab has progress that storage would not take.
    unsaved: bool,
    /// Whether storage holds something that must not be written over.
    frozen: bool,
}

impl Store {
    /// The store of the game at `base`. Games in other folders of a site have other servers.
    pub fn new(base: &str) -> Self {
        Self {
            key: cat(&["onecave ", base]),
            ..Self::default()
        }
    }

    fn aside_key(&self) -> String {
        cat(&[&self.key, " damaged"])
    }

    /// The damaged saves that were kept aside.
    pub fn aside(&self) -> String {
        host::load(&self.aside_key())
    }

    pub fn delete_aside(&self) {
        host::store(&self.aside_key(), "");
    }

    /// Brings `save` up to date. Returns the key of what to tell the player, if anything.
    pub fn pull(&mut self, save: &mut Save) -> Option<&'static str> {
        let text = host::load(&self.key);
        if text == self.stored {
            return None;
        }
        self.stored = text;
        self.frozen = false;
        match Save::read(&self.stored) {
            Ok(stored) if self.unsaved => save.merge(stored),
            Ok(stored) => *save = stored,
            Err(_) if self.stored.is_empty() => *save = Save::default(),
            Err(Unreadable::Newer) => {
                self.frozen = true;
                return Some("error.newer");
            }
            Err(Unreadable::Damaged) => {
                let kept = cat(&[&self.aside(), &self.stored]);
                self.frozen = !host::store(&self.aside_key(), &kept);
                return Some("error.damaged");
            }
        }
        None
    }

    /// Writes `save` if it has changed. Returns the key of what to tell the player, if anything.
    pub fn push(&mut self, save: &Save) -> Option<&'static str> {
        let text = save.write();
        if self.frozen || text == self.stored {
            return None;
        }
        if host::store(&self.key, &text) {
            (self.stored, self.unsaved) = (text, false);
        } else if !self.unsaved && !save.records.is_empty() {
            self.unsaved = true;
            return Some("error.storage");
        }
        None
    }
}
