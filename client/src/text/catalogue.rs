//! One language's messages.

use bevy::platform::collections::HashMap;
use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use fluent_syntax::ast::Entry;

use super::Language;

pub struct Catalogue {
    pub language: Language,
    pub font: Option<Vec<u8>>,
    bundle: FluentBundle<FluentResource>,
    /// The messages that have no variables, formatted once, since most are asked for in every frame.
    plain: HashMap<String, String>,
}

impl Catalogue {
    /// A message that cannot be parsed is left out, and the rest are kept.
    pub fn new(language: Language, source: String, font: Option<Vec<u8>>) -> Self {
        let resource = FluentResource::try_new(source).unwrap_or_else(|(readable, _)| readable);
        let id_of = |entry: &Entry<&str>| match entry {
            Entry::Message(message) => Some(message.id.name.to_owned()),
            _ => None,
        };
        let ids: Vec<_> = resource.entries().filter_map(id_of).collect();
        let mut bundle =
            FluentBundle::new_concurrent(vec![language.tag().parse().expect("the tags are valid")]);
        // No language here runs right to left, and the typefaces have no isolation marks.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        let mut catalogue = Self { language, font, bundle, plain: HashMap::new() };
        let format =
            |id: String| catalogue.formatted(&id, &FluentArgs::new()).map(|text| (id, text));
        catalogue.plain = ids.into_iter().filter_map(format).collect();
        catalogue
    }

    pub fn plain(&self, id: &str) -> Option<&str> {
        self.plain.get(id).map(String::as_str)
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
