//! A first fight against the CPU teaches its buttons, with one short prompt at a time.

use clash_shared::{
    fight::{Event, EventKind, Fight, Phase},
    ruleset::Class,
    units::{TICKS_PER_SECOND, px},
};

use crate::{
    hud::{FIGHT_BANNER_SECONDS, tip_area},
    layout::Covered,
    parts::prelude::*,
    play::BoutBegan,
};

/// As it is listed among a player's completed courses.
const KEY: &str = "first_fight";
/// The shortest time that a prompt stays, so that it can be read, and the longest.
const PROMPT_TICKS: [u32; 2] = [3 * TICKS_PER_SECOND as u32 / 2, 8 * TICKS_PER_SECOND as u32];
const CLOSE: i32 = px(130);

#[derive(Clone, Copy, PartialEq)]
enum Prompt {
    Walk,
    Punch,
    Kick,
    Block,
    Special,
    Throw,
}

const PROMPTS: [Prompt; 6] =
    [Prompt::Walk, Prompt::Punch, Prompt::Kick, Prompt::Block, Prompt::Special, Prompt::Throw];

/// A rematch goes on from the prompt that the last fight reached.
#[derive(Resource, Default)]
struct Prompter {
    done: usize,
    shown_since: u32,
}

pub fn plugin(app: &mut App) {
    let is_wanted = |settings: Res<Settings>, bout: Res<Bout>| {
        bout.mode.is_contest()
            && !bout.is_online()
            && bout.versus_card.is_none()
            && ![KEY, Settings::LESSON].iter().any(|key| settings.has_completed(key))
    };
    let shown = is_playing.and_then(is_wanted);
    let rewind = |mut prompter: ResMut<Prompter>| prompter.shown_since = 0;
    app.init_resource::<Prompter>()
        .add_systems(Update, rewind.run_if(on_message::<BoutBegan>).in_set(Frame::Observe))
        .add_systems(Update, show_prompt.run_if(shown).in_set(Frame::DrawScreen));
}

fn show_prompt(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    labels: Labels,
    bout: Res<Bout>,
    mut prompter: ResMut<Prompter>,
    mut covered: ResMut<Covered>,
) {
    let fight = &bout.fight;
    let mut prompts =
        PROMPTS.into_iter().filter(|&prompt| bout.rules().buttons.contains(prompt.buttons()));
    let Some(prompt) = prompts.nth(prompter.done) else {
        return commands.queue(|world: &mut World| {
            world.resource_mut::<Settings>().completed.push(KEY.into())
        });
    };
    if bout.has_two_people() || fight.roof().is_some() || fight.round().phase() != Phase::Live {
        return;
    }
    // FIGHT! has a line of advice of its own.
    let live_ticks = fight.tick() - fight.phase_or_wave_began_tick();
    if (live_ticks as f32) < FIGHT_BANNER_SECONDS * TICKS_PER_SECOND as f32 {
        return prompter.shown_since = fight.tick();
    }
    let age = fight.tick().saturating_sub(prompter.shown_since);
    let is_done = prompt.is_done(bout.rules(), fight, prompter.shown_since);
    if age > PROMPT_TICKS[usize::from(!is_done)] {
        *prompter = Prompter { done: prompter.done + 1, shown_since: fight.tick() };
    }

    let words = prompt.words(&labels, layout.has_stick);
    let style =
        prose(layout.pick([21.0, 15.0, 16.0]), if is_done { theme::GREEN } else { theme::TEXT });
    let room = tip_area(&layout, layout.pick([40.0, 26.0, 46.0]));
    let width = (ui.picture.text_width(&words, style) + 36.0).min(room.width());
    let area = Rect::from_center_size(room.center(), room.size().with_x(width));
    covered.down_to = area.max.y;
    panel(&mut ui.picture, area, 10.0, 0.88);
    ui.picture.caption(&words, area.inflate(-4.0), style);
    ui.announce(words);
}

impl Prompt {
    fn buttons(self) -> Input {
        match self {
            Self::Walk => Input::DIRECTIONS,
            Self::Punch => Input::PUNCH,
            Self::Kick => Input::KICK,
            Self::Block => Input::BLOCK,
            Self::Special => Input::SPECIAL,
            Self::Throw => Input::THROW,
        }
    }

    fn words(self, labels: &Labels, has_stick: bool) -> String {
        let buttons = labels.spell(self.buttons());
        match self {
            Self::Walk if labels.is_on_touch() && has_stick => tr!("prompt-walk-by-stick").into(),
            Self::Walk => {
                tr!(
                    "prompt-walk",
                    left = labels.spell(Input::LEFT),
                    right = labels.spell(Input::RIGHT)
                )
            }
            Self::Punch => tr!("prompt-punch", buttons = buttons),
            Self::Kick => tr!("prompt-kick", buttons = buttons),
            Self::Block => tr!("prompt-block", buttons = buttons),
            Self::Special => tr!("prompt-special", buttons = buttons),
            Self::Throw => tr!("prompt-throw", buttons = buttons),
        }
    }

    fn is_done(self, rules: &Ruleset, fight: &Fight, since_tick: u32) -> bool {
        let [own, other] = [0, 1].map(|side| &fight.bodies()[side]);
        let has_hit = |is_it: &dyn Fn(&Event) -> bool| {
            let mut events = fight.events().since(since_tick);
            events.any(|event| event.kind() == EventKind::Hit && event.by() == 0 && is_it(event))
        };
        let has_landed = |class| has_hit(&|hit| rules[hit.move_index].on_hit.counts_as == class);
        match self {
            Self::Walk => (own.position.x - other.position.x).abs() <= CLOSE,
            Self::Punch => has_landed(Class::Punch),
            Self::Kick => has_landed(Class::Kick),
            Self::Block => own.held().contains(Input::BLOCK),
            Self::Special => has_landed(Class::Special),
            Self::Throw => has_hit(&Event::is_throw),
        }
    }
}
