//! How a [`Player`] fights, as player 1 on the keyboard.

use super::*;

impl Player {
    /// Skips the card that opens a match, in a way that presses nothing in the fight.
    #[track_caller]
    pub fn skip_versus_card(&mut self) -> &mut Self {
        let at = self.find("VS").center();
        self.tap(at).until(|shown| !shown.has("VS"));
        self
    }

    /// Holds keys together for this many ticks.
    pub fn hold(&mut self, keys: &[KeyCode], ticks: u32) -> &mut Self {
        keys.iter().for_each(|&key| _ = self.key_down(key));
        self.advance(ticks);
        keys.iter().for_each(|&key| _ = self.key_up(key));
        self
    }

    /// Walks up to a standing opponent, and stops this many pixels from them.
    #[track_caller]
    pub fn close_in(&mut self, gap_px: f64) -> &mut Self {
        if self.shown.has("VS") {
            self.skip_versus_card();
        }
        self.until(|shown| (0..2).all(|index| shown.fighter(index)["state"] == "free"));
        self.advance(130);
        // The key stays down all the way, since a second press would be a dash.
        let key = toward(self.shown.x(1) - self.shown.x(0));
        self.key_down(key);
        for _ in 0..100 {
            let left_px = (self.shown.x(1) - self.shown.x(0)).abs() - gap_px;
            if left_px <= 0.0 {
                return self.key_up(key);
            }
            self.advance((left_px / 3.0).ceil() as u32);
        }
        panic!("the opponent is out of reach: {}", self.shown.fight);
    }

    /// Presses keys together, and stops on the tick that their attack hurts the opponent.
    #[track_caller]
    pub fn land(&mut self, keys: &[KeyCode]) -> &mut Self {
        let hp = self.shown.hp(1);
        self.hold(keys, 1);
        for _ in 0..150 {
            if self.advance(1).shown.hp(1) < hp {
                return self;
            }
        }
        panic!("{keys:?} missed");
    }

    /// Goes for the nearest opponent with one attack after another, until the screen meets a condition.
    #[track_caller]
    pub fn rush(&mut self, is_done: impl Fn(&Shown) -> bool) -> &Shown {
        for attack in [KeyJ, KeyK, KeyL, KeyI].into_iter().cycle().take(5000) {
            let shown = &self.shown;
            if is_done(shown) {
                return &self.shown;
            }
            let count = shown.fight["fighters"].as_array().map_or(0, Vec::len);
            let offsets = (1..count).filter(|&index| shown.hp(index) > 0);
            let offsets = offsets.map(|index| shown.x(index) - shown.x(0));
            match offsets.min_by(|first, second| first.abs().total_cmp(&second.abs())) {
                Some(offset) if offset.abs() < 110.0 => self.hold(&[toward(offset), attack], 16),
                Some(offset) => {
                    self.hold(&[toward(offset)], if offset.abs() < 200.0 { 16 } else { 28 })
                }
                None => self.advance(28),
            };
        }
        panic!("the rush never ended: {:?}", self.shown.words());
    }
}

/// The key that walks toward something this far to the right.
pub fn toward(offset: f64) -> KeyCode {
    if offset > 0.0 { KeyD } else { KeyA }
}
