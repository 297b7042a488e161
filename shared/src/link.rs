//! Finds what a link carries, in the message that it was pasted from.

const MAX_WORDS_AFTER: usize = 64;

/// Gives `parse` the letters that follow `mark`, or is `None` if there is no mark.
///
/// Chat programs put punctuation or markup after a link, so the letters end at the first character that
/// cannot be one of them. A space may be a wrapped line, or the start of the sender's own words: those are
/// taken off one at a time until what is left passes its checksum.
pub fn read<T, E>(
    link: &str,
    mark: &str,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Option<Result<T, E>> {
    let ends_it = |letter: char| {
        !(letter.is_ascii_alphanumeric() || letter.is_whitespace() || "-_".contains(letter))
    };
    let pieces: Vec<_> =
        link.split_once(mark)?.1.split(ends_it).next()?.split_whitespace().collect();
    let read = |count: usize| parse(&pieces[..count].concat());
    let mut shorter = (1..pieces.len()).rev().take(MAX_WORDS_AFTER);
    let whole = read(pieces.len());
    Some(whole.or_else(|refusal| shorter.find_map(|count| read(count).ok()).ok_or(refusal)))
}
