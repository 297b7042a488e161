//! A pack's three files as documents that keep their comments and order, and changes to them by path.

use clash_shared::ruleset::Pack;
use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, Item, Table, Value, ser::ValueSerializer};

use crate::Refusal;

const NAMES: [&str; 3] = ["fighter", "look", "tactics"];
pub const NO_SUCH_FIELD: &str = "there is no such field";

/// A path is a file's name, and then a step to each key or entry.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Step {
    Index(usize),
    Key(String),
}

#[derive(Clone)]
pub struct Files {
    pub fighter: DocumentMut,
    pub look: DocumentMut,
    /// It is empty if the pack has none.
    pub tactics: DocumentMut,
}

impl Files {
    pub fn of(pack: &Pack) -> Self {
        let folder = pack.to_folder();
        let [fighter, look, tactics] = NAMES.map(|name| {
            let file = folder.iter().find(|(file, _)| file.starts_with(name));
            file.map_or("", |(_, text)| text).parse().expect("a pack's files are TOML")
        });
        Self { fighter, look, tactics }
    }

    fn named(&self) -> impl Iterator<Item = (&str, &DocumentMut)> {
        NAMES.into_iter().zip([&self.fighter, &self.look, &self.tactics])
    }

    /// Gives `take` each file's name and text.
    pub fn as_parts<T>(&self, take: impl FnOnce(Vec<(&str, &str)>) -> T) -> T {
        let texts = self.named().map(|(name, file)| (format!("{name}.toml"), file.to_string()));
        let texts = Vec::from_iter(texts.filter(|(_, text)| !text.is_empty()));
        take(texts.iter().map(|(name, text)| (&**name, &**text)).collect())
    }

    pub fn to_json(&self) -> serde_json::Value {
        self.named().map(|(name, file)| (name, to_json(file.clone()))).collect()
    }

    /// A key that is missing is made, with nothing in it.
    pub fn at(&mut self, path: &[Step]) -> Result<&mut Item, Refusal> {
        let Some((Step::Key(name), steps)) = path.split_first() else {
            return Err(NO_SUCH_FIELD.into());
        };
        let files = NAMES.into_iter().zip([&mut self.fighter, &mut self.look, &mut self.tactics]);
        let file =
            files.into_iter().find(|(own, _)| own == name).map(|(_, file)| file.as_item_mut());
        let item = steps.iter().fold(file, |item, step| match step {
            Step::Index(index) => item?.get_mut(*index),
            Step::Key(key) => item?.get_mut(key),
        });
        item.ok_or(NO_SUCH_FIELD.into())
    }
}

pub fn to_json(file: DocumentMut) -> serde_json::Value {
    toml_edit::de::from_document(file).expect("a fighter's TOML is also JSON")
}

pub fn to_toml(value: &serde_json::Value) -> Result<Value, Refusal> {
    value.serialize(ValueSerializer::new()).map_err(|error| Refusal(error.to_string()))
}

/// Keeps the comment and the spacing round the old value.
pub fn set(item: &mut Item, value: impl Into<Value>) {
    let mut value = value.into();
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

/// A list's entries, whether it is written in brackets or as `[[tables]]`.
pub fn entries(list: &Item) -> impl Iterator<Item = &Item> {
    (0..).map_while(move |index| list.get(index))
}

pub fn for_each_entry(list: &mut Item, mut change: impl FnMut(&mut Item)) {
    for index in 0..entries(list).count() {
        change(&mut list[index]);
    }
}

pub fn text<'a>(item: &'a Item, key: &str) -> &'a str {
    item.get(key).and_then(Item::as_str).unwrap_or_default()
}

pub fn number(item: &Item) -> Option<f64> {
    item.as_float().or(item.as_integer().map(|whole| whole as f64))
}

/// Adds to, removes from or reorders a list. An entry's comments go with it.
pub fn rearrange(list: &mut Item, change: impl FnOnce(&mut Vec<Item>)) {
    let mut items = Vec::from_iter(entries(list).cloned());
    change(&mut items);
    if let Some(tables) = list.as_array_of_tables_mut() {
        // A table remembers its place in the file. One that has none follows the table before it.
        let mut place = tables.get(0).and_then(Table::position);
        let placed = |mut table: Table| {
            forget_place(&mut table);
            table.set_position(place.take());
            table
        };
        *tables = items.into_iter().filter_map(|item| item.into_table().ok()).map(placed).collect();
    } else {
        let mut array = list.as_array().cloned().unwrap_or_else(Array::new);
        array.clear();
        items
            .into_iter()
            .filter_map(|item| item.into_value().ok())
            .for_each(|value| array.push_formatted(value));
        set(list, array);
        tidy(list);
    }
}

pub fn forget_place(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => forget_place(inner),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(forget_place),
            _ => {}
        }
    }
}

/// Evens out the spaces in a list or a table of one line, which can hold no comment.
pub fn tidy(item: &mut Item) {
    let is_one_line = |value: &Value| !value.clone().decorated("", "").to_string().contains('\n');
    match item.as_value_mut().filter(|value| is_one_line(value)) {
        Some(Value::Array(array)) => array.fmt(),
        Some(Value::InlineTable(table)) => table.fmt(),
        _ => {}
    }
}
