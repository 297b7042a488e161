//! Input scripts: each line is `TICK PLAYER BUTTONS`, and says what a player holds from that tick.

use std::{collections::BTreeMap, io::Read};

use anyhow::{Context, bail, ensure};
use clash_players::parse_buttons;
use clash_shared::input::Input;

const MAX_SCRIPT_BYTES: u64 = 16 << 20;

#[derive(Debug, Default)]
pub struct Script {
    /// For each player, the buttons and the line that set them, by tick.
    changes: [BTreeMap<u32, (Input, usize)>; 2],
}

impl Script {
    pub fn read(source: impl Read) -> anyhow::Result<Self> {
        let mut bytes = Vec::new();
        source.take(MAX_SCRIPT_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_SCRIPT_BYTES, "a script is at most 16 MiB");

        // This also reads UTF-16, which is what PowerShell redirects to. Only a comment can hold more than
        // ASCII, so letters that are lost do no harm.
        let (mut script, (text, ..)) = (Self::default(), encoding_rs::UTF_8.decode(&bytes));
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            script.add_line(line, number).with_context(|| format!("line {number}"))?;
        }
        Ok(script)
    }

    pub fn inputs_at(&self, tick: u32) -> [Input; 2] {
        self.changes.each_ref().map(|changes| {
            changes.range(..=tick).next_back().map_or(Input::NONE, |(_, &(input, _))| input)
        })
    }

    fn add_line(&mut self, line: &str, number: usize) -> anyhow::Result<()> {
        let uncommented = line.split('#').next().unwrap_or_default();
        // Joining files leaves a byte order mark at the start of a line.
        let words: Vec<_> = uncommented.trim_start_matches('\u{feff}').split_whitespace().collect();
        let (tick, player, buttons) = match words[..] {
            [] => return Ok(()),
            [tick, player, ref buttons @ ..] if !buttons.is_empty() => (tick, player, buttons),
            _ => {
                bail!("expected TICK PLAYER BUTTONS (with - for no buttons), found {uncommented:?}")
            }
        };
        let tick = tick.parse().ok().with_context(|| {
            format!("{tick:?} is not a tick: use a whole number from 0 to {}", u32::MAX)
        })?;
        let changes = match player {
            "1" => &mut self.changes[0],
            "2" => &mut self.changes[1],
            _ => bail!("{player:?} is not a player: use 1 or 2"),
        };
        let input = parse_buttons(buttons, &[])?;
        // The order of lines does not matter, so neither of two that disagree can win.
        match changes.insert(tick, (input, number)) {
            Some((other, line)) if other != input => {
                bail!("line {line} gives player {player} other buttons at tick {tick}")
            }
            _ => Ok(()),
        }
    }
}
