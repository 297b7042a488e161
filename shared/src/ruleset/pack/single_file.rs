//! A pack's single file: a heading, and then its folder's files in a row. A pack's id is a hash of this text.

use super::{Pack, refusal, too_much_text};
use crate::ruleset::{BadRules, FIGHTER_FILES};

/// The first line of a pack's single file, before the version of its format.
const HEADING: &str = "# Clash Circuit fighter, format ";
const FORMAT: &str = "1";
/// In the single file, each of the folder's files comes after a line of this and its name.
const FILE_MARK: &str = "#### ";

/// Makes the single file. It is the same whatever the files' order, and whichever way their lines end.
pub fn join<'a>(parts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<String, BadRules> {
    let mut parts = Vec::from_iter(parts);
    parts.sort_unstable();
    let mut joined = format!("{HEADING}{FORMAT}\n");
    for (name, text) in parts {
        joined.extend([FILE_MARK, name, "\n"]);
        // Pasting files together leaves the byte order mark of each where its text begins.
        joined.extend(text.trim_start_matches('\u{feff}').lines().flat_map(|line| [line, "\n"]));
    }
    if joined.len() > Pack::MAX_BYTES { Err(too_much_text()) } else { Ok(joined) }
}

pub fn not_a_pack() -> BadRules {
    refusal(format_args!(
        "a pack is a whole folder, a zip, or a file whose first line is `{HEADING}{FORMAT}`"
    ))
}

/// One file of the folder, inside the single file.
pub struct Section<'a> {
    pub name: &'a str,
    pub mark_line: usize,
    pub text: &'a str,
}

pub fn split(text: &str) -> Result<Vec<Section<'_>>, BadRules> {
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    match first_line.strip_prefix(HEADING).map(str::trim) {
        Some(FORMAT) => {}
        Some(format) if format.parse::<u32>().is_ok() => {
            return Err(refusal("it is from a newer version of the game"));
        }
        _ => return Err(not_a_pack()),
    }
    let first_mark = format!("{FILE_MARK}{}", FIGHTER_FILES[0]);
    let (mut sections, mut start, mut end) = (Vec::<Section>::new(), 0, 0);
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        end += line.len();
        let at_line = |cause| BadRules { line: Some(number), ..refusal(cause) };
        let name =
            line.strip_prefix(FILE_MARK).map(str::trim).filter(|name| FIGHTER_FILES.contains(name));
        if let Some(name) = name {
            if sections.iter().any(|section| section.name == name) {
                return Err(at_line(format!("{name} is here twice")));
            }
            sections.push(Section { name, mark_line: number, text: "" });
            start = end;
        } else if let Some(section) = sections.last_mut() {
            section.text = &text[start..end];
        } else if !(line.trim().is_empty() || line.trim().starts_with('#')) {
            return Err(at_line(format!("this comes before the line `{first_mark}`")));
        }
    }
    if sections.is_empty() {
        return Err(refusal(format_args!("it has no line `{first_mark}`")));
    }
    Ok(sections)
}
