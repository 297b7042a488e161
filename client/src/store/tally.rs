//! Counts what a restore adds.

/// What became of the things that only the backup had.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub added: usize,
    /// There was no room for them, or the device has something else in their place.
    pub left_out: usize,
}

impl Tally {
    /// Counts one thing, and gives `fits` back.
    pub fn count(&mut self, fits: bool) -> bool {
        self.added += usize::from(fits);
        self.left_out += usize::from(!fits);
        fits
    }

    /// Appends each of `offered` that `own` lacks, and that `fits` beside what is there by then.
    pub fn add_new<T: PartialEq>(
        &mut self,
        own: &mut Vec<T>,
        offered: impl IntoIterator<Item = T>,
        fits: impl Fn(&[T], &T) -> bool,
    ) {
        for thing in offered {
            if !own.contains(&thing) && self.count(fits(own, &thing)) {
                own.push(thing);
            }
        }
    }
}
