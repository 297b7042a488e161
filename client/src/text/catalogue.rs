//! One language's messages.

use std::sync::OnceLock;

use bevy::platform::collections::HashMap;
use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use fluent_syntax::ast::Entry;

use super::Language;

pub struct Catalogue {
    pub language: Language,
    /// In a browser it arrives after the messages.
    pub font: OnceLock<Vec<u8>>,
    bundle: FluentBundle<FluentResource>,
    /// A message with no variables is formatted only once, since most are asked for in every frame.
    plain: HashMap<String, OnceLock<Option<String>>>,
}

impl Catalogue {
    /// A message that cannot be parsed is left out, and the rest are kept.
    pub fn new(language: Language, source: String) -> Self {
        let resource = FluentResource::try_new(source).unwrap_or_else(|(readable, _)| readable);
        let unformatted = |entry: &Entry<&str>| match entry {
            Entry::Message(message) => Some((message.id.name.to_owned(), OnceLock::new())),
            _ => None,
        };
        let plain = resource.entries().filter_map(unformatted).collect();
        let mut bundle =
            FluentBundle::new_concurrent(vec![language.tag().parse().expect("the tags are valid")]);
        // No language here runs right to left, and the typefaces have no isolation marks.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        Self { language, font: OnceLock::new(), bundle, plain }
    }

    pub fn plain(&self, id: &str) -> Option<&str> {
        self.plain.get(id)?.get_or_init(|| self.formatted(id, &FluentArgs::new())).as_deref()
    }

    /// `None` if there is no such message, or it needs a variable that is not given.
    pub fn formatted(&self, id: &str, variables: &FluentArgs) -> Option<String> {
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(
            self.bundle.get_message(id)?.value()?,
            Some(variables),
            &mut errors,
        );
        errors.is_empty().then(|| text.into_owned())
    }
}
