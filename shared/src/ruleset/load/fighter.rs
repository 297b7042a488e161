//! Reads `fighter.toml`, and puts each fighter together from its folder.

use std::{cmp::Reverse, sync::Arc};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    BadRules, Encoded, Folder, Names, Source, Spanned,
    folder::{BOSSES, ENEMIES, HEROES},
    look::{self, CommonPoses, Looks, Wearer},
    moves::{MoveContext, MoveEntry},
    pack_limits, tactics,
};
use crate::{
    fight::MAX_HP,
    ruleset::{
        Command, Counter, Enemy, Fighter, FighterIndex, Id, MAX_COUNTERS, Move, Reset, Ruleset,
        Tuning,
        within::{self, List, Within},
    },
};

const MAX_MOVES: usize = 64;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FighterFile {
    #[serde(with = "within::Name")]
    name: String,
    #[serde(with = "within::Sentence")]
    plays_as: String,
    author: Option<within::Name>,
    order: Within<0, 9999>,
    rival: Option<Spanned<Id>>,
    body: Spanned<BodyEntry>,
    enemy: Option<Spanned<Enemy>>,
    #[serde(default)]
    counters: List<CounterEntry, 0, MAX_COUNTERS>,
    moves: List<MoveEntry, 1, MAX_MOVES>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BodyEntry {
    hp: Within<1, MAX_HP>,
    walk_px_per_s: Within<10, 1500>,
    jump_px_per_s: Within<1, 1500>,
    gravity_px_per_s2: Within<300, 10_000>,
    weight_percent: Within<10, 200>,
    size_percent: Within<50, 200>,
    #[serde(default)]
    armour_tier: Within<0, 3>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CounterEntry {
    id: Spanned<Id>,
    start: Spanned<Within<0, 100>>,
    most: Within<1, 100>,
    #[serde(default)]
    resets_on: List<Reset, 0, 2>,
}

/// A fighter whose file has been read, but whose references have not been resolved.
struct Unresolved<'a> {
    id: Id,
    /// Its folder's path.
    path: String,
    source: Source<'a>,
    file: FighterFile,
    encoded: Encoded,
}

/// The heroes, the enemies and then the bosses, each by their `order`.
pub fn load_all(
    folder: &Folder,
    tuning: &Tuning,
    poses: &Arc<CommonPoses>,
    looks: Looks,
) -> Result<Vec<Fighter>, BadRules> {
    let mut fighters = read_group(folder, HEROES)?;
    let rivals =
        Names::new("fighter", fighters.iter().map(|hero| hero.id).filter(|id| !id.is_pack()));
    for other in read_group(folder, ENEMIES)?.into_iter().chain(read_group(folder, BOSSES)?) {
        if fighters.iter().any(|earlier| earlier.id == other.id) {
            return Err(BadRules::of_file(&other.path, "a fighter already has this id"));
        }
        fighters.push(other);
    }
    let indexed = fighters.into_iter().zip((0..).map(FighterIndex));
    indexed.map(|(it, index)| it.resolve(index, folder, tuning, &rivals, poses, looks)).collect()
}

/// The only fighter in `folder`, as it would be beside those of `rules`.
pub fn load_alone(folder: &Folder, rules: &Ruleset) -> Result<Fighter, BadRules> {
    let heroes = rules.heroes().iter().map(|hero| hero.id);
    let rivals = Names::new("fighter", heroes.filter(|id| !id.is_pack()));
    let fighter = read_group(folder, HEROES)?.remove(0);
    fighter.resolve(
        FighterIndex(0),
        folder,
        &rules.tuning,
        &rivals,
        &rules.common.poses,
        Looks::ReadNow,
    )
}

fn read_group<'a>(folder: &Folder<'a>, group: &str) -> Result<Vec<Unresolved<'a>>, BadRules> {
    let mut fighters = Vec::new();
    for id in folder.fighter_ids(group)? {
        let path = format!("{group}/{id}");
        let source = folder.required(&format!("{path}/fighter.toml"))?;
        let (file, encoded) = source.parse_and_encode::<FighterFile>()?;
        source.ensure(
            file.enemy.is_some() == (group == ENEMIES),
            file.enemy.as_ref().map(Spanned::span).unwrap_or_default(),
            format_args!("every fighter in {ENEMIES}/ has an [enemy] table, and no other does"),
        )?;
        fighters.push(Unresolved { id, path, source, file, encoded });
    }
    fighters.sort_by_cached_key(|it| listing_key(it.id, &it.file.name, it.file.order.0));
    Ok(fighters)
}

/// Sorts the fighters of one group. Packs come last, by name, so that an edit does not move one.
pub fn listing_key(id: Id, name: &str, order: i32) -> (Option<String>, i32, Id) {
    (id.is_pack().then(|| name.to_lowercase()), order, id)
}

impl Unresolved<'_> {
    fn resolve(
        self,
        index: FighterIndex,
        folder: &Folder,
        tuning: &Tuning,
        rivals: &Names,
        poses: &Arc<CommonPoses>,
        looks: Looks,
    ) -> Result<Fighter, BadRules> {
        let Self { id, path, source, file, encoded } = self;
        let counter_ids = file.counters.iter().map(|entry| &entry.id);
        let context = MoveContext {
            source,
            fighter: index,
            moves: Names::declared("move", source, file.moves.iter().map(|entry| &entry.id))?,
            counters: Names::declared("counter", source, counter_ids)?,
            half_width_px: tuning.body.half_width_px,
            is_pack: id.is_pack(),
        };
        let spans: Vec<_> = file.moves.iter().map(|entry| entry.id.span()).collect();
        let moves = file.moves.0.into_iter().map(|entry| entry.resolve(&context));
        let moves: Vec<_> = moves.collect::<Result<_, _>>()?;
        let (body_span, body) = (file.body.span(), file.body.into_inner());
        if context.is_pack {
            pack_limits::check_size(body.size_percent.0)
                .map_err(|cause| source.error(body_span, cause))?;
            for (attack, span) in moves.iter().zip(spans) {
                pack_limits::check_move(attack)
                    .and_then(|()| pack_limits::check_reachable(attack, &moves))
                    .map_err(|cause| source.error(span, cause))?;
            }
            pack_limits::check_basics(&moves)
                .map_err(|cause| BadRules::of_file(source.path, cause))?;
        }
        let counters = file.counters.0.into_iter().map(|entry| entry.resolve(source));
        let rival = file.rival.map(|rival| rivals.position(source, &rival)).transpose()?;
        let (cpu, trials) = match folder.optional(&format!("{path}/tactics.toml")) {
            Some(source) => tactics::load(source, index, &context.moves)?,
            None => Default::default(),
        };
        let look = folder.required(&format!("{path}/look.toml"))?;
        let MoveContext { moves: move_ids, counters: counter_ids, is_pack, .. } = context;
        let wearer = Wearer { moves: moves.clone(), move_ids, counter_ids, is_pack };
        Ok(Fighter {
            index,
            id,
            name: file.name,
            plays_as: file.plays_as,
            author: file.author.map(|author| author.0),
            rival: FighterIndex(rival.unwrap_or(0)),
            max_hp: body.hp.0,
            walk_px_per_s: body.walk_px_per_s.0,
            jump_px_per_s: body.jump_px_per_s.0,
            gravity_px_per_s2: body.gravity_px_per_s2.0,
            weight_percent: body.weight_percent.0,
            size_percent: body.size_percent.0,
            armour_tier: body.armour_tier.0,
            counters: counters.collect::<Result<_, _>>()?,
            enemy: file.enemy.map(Spanned::into_inner),
            cpu,
            trials,
            appearance: look::load(look, wearer, poses, looks)?,
            order: file.order.0,
            encoded: Arc::new(encoded),
            commands: commands_by_precedence(&moves),
            moves,
        })
    }
}

impl CounterEntry {
    fn resolve(self, source: Source) -> Result<Counter, BadRules> {
        let (start, most) = (self.start.get_ref().0 as u8, self.most.0 as u8);
        let cause = "a counter cannot start above its `most`";
        source.ensure(start <= most, self.start.span(), cause)?;
        Ok(Counter { start, most, resets_on: self.resets_on.0 })
    }
}

/// Between equal commands the later move is tried first, so that a stance's moves can follow the
/// plain ones that they replace.
fn commands_by_precedence(moves: &[Move]) -> Vec<(Command, u8)> {
    let mut commands = Vec::new();
    for attack in moves {
        commands.extend(attack.commands.iter().map(|&command| (command, attack.index.slot)));
    }
    commands.sort_by_key(|&(command, slot)| Reverse((command.precedence(), slot)));
    commands
}
