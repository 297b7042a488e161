//! What the interface can ask for.

use serde::Deserialize;
use toml_edit::Item;

use crate::{
    Refusal,
    files::{Files, NO_SUCH_FIELD, Step, rearrange, set, tidy, to_toml},
    moves, pack_named, shelf,
};

/// An `index` past the end of its list means the end.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case")]
pub enum Edit {
    Set {
        path: Vec<Step>,
        value: serde_json::Value,
    },
    Remove {
        path: Vec<Step>,
    },
    Insert {
        path: Vec<Step>,
        index: usize,
        value: serde_json::Value,
    },
    Reorder {
        path: Vec<Step>,
        from: usize,
        to: usize,
    },
    /// Drags the boundary before tick `from` of a move, and with it all that comes later.
    Retime {
        id: String,
        from: i64,
        to: i64,
    },
    SetKind {
        id: String,
        kind: String,
    },
    /// `fighter` is as [`pack_named`] takes it.
    Borrow {
        fighter: String,
        id: String,
    },
    DeleteMove {
        id: String,
    },
    /// Takes a head, a weapon or a cloak from the shelf.
    Wear {
        shelf: String,
        item: String,
    },
}

impl Edit {
    pub(crate) fn make(&self, files: &mut Files) -> Result<(), Refusal> {
        match self {
            Self::Set { path, value } => {
                let item = files.at(path)?;
                let is_new = item.is_none();
                if path.len() < 2 || item.is_table() && matches!(path.last(), Some(Step::Index(_)))
                {
                    return Err("a whole table is changed one field at a time".into());
                }
                set(item, to_toml(value)?);
                if is_new {
                    tidy(files.at(&path[..path.len() - 1])?);
                }
            }
            Self::Remove { path } => {
                let (last, parent) = path.split_last().ok_or(NO_SUCH_FIELD)?;
                let parent = files.at(parent)?;
                match last {
                    Step::Index(index) => rearrange(parent, |list| drop(take(list, *index))),
                    Step::Key(key) => {
                        drop(parent.as_table_like_mut().ok_or(NO_SUCH_FIELD)?.remove(key))
                    }
                }
                tidy(parent);
            }
            Self::Insert { path, index, value } => {
                let entry = Item::Value(to_toml(value)?);
                rearrange(files.at(path)?, |list| list.insert(list.len().min(*index), entry));
            }
            Self::Reorder { path, from, to } => rearrange(files.at(path)?, |list| {
                if let Some(entry) = take(list, *from) {
                    list.insert(list.len().min(*to), entry);
                }
            }),
            Self::Retime { id, from, to } => moves::retime(files, id, *from, *to)?,
            Self::SetKind { id, kind } => moves::set_kind(files, id, kind)?,
            Self::Borrow { fighter, id } => {
                moves::borrow(files, &Files::of(&pack_named(fighter)?), id)?
            }
            Self::DeleteMove { id } => moves::delete(files, id),
            Self::Wear { shelf, item } => shelf::wear(files, shelf, item)?,
        }
        Ok(())
    }
}

fn take(list: &mut Vec<Item>, index: usize) -> Option<Item> {
    (index < list.len()).then(|| list.remove(index))
}
