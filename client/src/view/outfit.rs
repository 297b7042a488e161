//! A figure as layers of shapes, and the limbs and garments that follow its skeleton by themselves.

use super::prelude::*;

const HEAD_RADIUS: f32 = 13.0;
pub const DARK: Rgba = Rgba::hex(0x10152e).printed_as(Rgba::tone(0.62));
/// Blades are dangerous, and so print solid.
pub const STEEL: Rgba = Rgba::hex(0xe6efff).printed_as(Rgba::INK);
pub const DULL_STEEL: Rgba = Rgba::hex(0x8fa3cf).printed_as(Rgba::INK);
/// The line between two layers, in Ink.
const INNER_LINE_PX: f32 = 1.3;
/// An enemy's is also its outline.
const ENEMY_LINE_PX: f32 = 1.8;
/// A body that covers less than a quarter of WCAG's field of view is no flash however it moves. That is
/// 21,800 pixels of the standard's screen, and a little over this many of the arena's.
const MOST_PACK_SQUARE_PX: f32 = 19_000.0;
/// In Ink, the black line and the halo round a body change with it, and take up the difference.
const MOST_PACK_SQUARE_PX_IN_INK: f32 = 13_500.0;

/// A place on the body with its own forward and up, for drawing on.
#[derive(Clone, Copy)]
pub struct Mount {
    pub origin: Vec2,
    pub ahead: Vec2,
    pub up: Vec2,
}

impl Mount {
    pub fn at(self, ahead: f32, up: f32) -> Vec2 {
        self.origin + self.ahead * ahead + self.up * up
    }

    pub fn quad(self, corners: [(f32, f32); 4]) -> Shape {
        Shape::quad(corners.map(|(ahead, up)| self.at(ahead, up)))
    }

    pub fn line(self, start: (f32, f32), end: (f32, f32), width: f32) -> Shape {
        Shape::line(self.at(start.0, start.1), self.at(end.0, end.1), width)
    }

    /// For something that is held, and points `ahead`. Its top stays uppermost whichever way it faces.
    pub fn held(skeleton: &Skeleton, origin: Vec2, ahead: Vec2) -> Self {
        Self { origin, ahead, up: ahead.perp() * skeleton.facing }
    }

    fn upright(skeleton: &Skeleton, origin: Vec2, up: Vec2) -> Self {
        let up = up.normalize_or(Vec2::Y);
        Self { origin, ahead: skeleton.ahead_of(up), up }
    }

    pub fn head(skeleton: &Skeleton) -> Self {
        Self::upright(skeleton, skeleton.head(), skeleton.head() - skeleton.neck())
    }

    pub fn waist(skeleton: &Skeleton) -> Self {
        Self::upright(skeleton, skeleton.hip(), skeleton.neck() - skeleton.hip())
    }

    pub fn weapon(skeleton: &Skeleton) -> Self {
        Self::held(skeleton, skeleton.arm(Skeleton::NEAR)[2], skeleton.aim)
    }
}

/// A figure's solid parts from back to front, in layers. Ink draws a line round each layer.
pub struct Outfit<'a> {
    pub costume: Costume<'a>,
    pub skeleton: &'a Skeleton,
    pub cloth: &'a [Vec2],
    pub look: Look,
    /// It takes the place of every bone, for the parts of a projectile.
    pub only_mount: Option<Mount>,
    parts: Vec<(u16, Shape)>,
    layer: u16,
}

impl<'a> Outfit<'a> {
    pub fn new(
        costume: Costume<'a>,
        skeleton: &'a Skeleton,
        cloth: &'a [Vec2],
        look: Look,
    ) -> Self {
        Self {
            costume,
            skeleton,
            cloth,
            look,
            only_mount: None,
            parts: Vec::with_capacity(64),
            layer: 0,
        }
    }

    pub fn layer(&mut self, parts: impl IntoIterator<Item = Shape>) {
        self.layer += 1;
        self.add_to_layer(parts);
    }

    pub fn add_to_layer(&mut self, parts: impl IntoIterator<Item = Shape>) {
        self.parts.extend(parts.into_iter().map(|part| (self.layer, part)));
    }

    pub fn parts(&self) -> impl Iterator<Item = Shape> {
        self.parts.iter().map(|&(_, part)| part)
    }

    /// How much smaller than its files say it must be drawn. A part can be stretched between two bones, so
    /// only here, in its pose, is a player-made fighter's size known.
    pub fn scale(&self) -> f32 {
        let fighter = self.costume.fighter;
        if !fighter.id.is_pack() {
            return 1.0;
        }
        let area: f32 = self.parts().map(|part| part.area()).sum();
        let most =
            if self.look == Look::Ink { MOST_PACK_SQUARE_PX_IN_INK } else { MOST_PACK_SQUARE_PX };
        ((most / area).sqrt() * 100.0 / fighter.size_percent as f32).min(1.0)
    }

    pub fn draw(&self, picture: &mut Picture, tint: impl Fn(Rgba) -> Rgba) {
        let line_px = if self.costume.fighter.is_enemy() { ENEMY_LINE_PX } else { INNER_LINE_PX };
        for layer in self.parts.chunk_by(|first, second| first.0 == second.0) {
            layer.iter().for_each(|(_, part)| picture.draw(part.grown(line_px).fill(Rgba::INK)));
            layer.iter().for_each(|(_, part)| picture.draw(part.tinted(&tint)));
        }
    }

    fn shade(&self, amount: f32) -> Rgba {
        self.costume.main.mix(DARK, amount)
    }

    /// Dark with a lit visor, or in Ink unfilled with a black one.
    pub fn helmet(&mut self) {
        let (head, Costume { main, glow, .. }) = (Mount::head(self.skeleton), self.costume);
        let [low, high] = [DARK, self.shade(0.8)].map(|color| color.printed_as(Rgba::PAPER));
        let visor = [glow, glow.mix(Rgba::WHITE, 0.6)].map(|color| color.printed_as(Rgba::INK));
        self.layer([
            Shape::circle(head.origin, HEAD_RADIUS + 0.6).fill(main),
            Shape::circle(head.at(0.8, -0.6), HEAD_RADIUS - 1.2).fill_y(low, high),
            head.line((-1.0, 1.5), (11.5, 1.0), 5.0).fill_x(visor[0], visor[1]),
        ]);
    }

    pub fn torso(&mut self, [waist_radius, chest_radius]: [f32; 2]) {
        let waist = Mount::waist(self.skeleton);
        let chest = self.skeleton.neck() - waist.up * (chest_radius - 3.0);
        let trunk = Shape::limb(waist.at(0.0, 3.0), chest, waist_radius, chest_radius);
        self.layer([trunk.fill_x(self.shade(0.22), self.costume.main)]);
        self.layer([waist
            .line((1.0 - waist_radius, 5.0), (waist_radius - 1.0, 5.0), 4.6)
            .fill(self.costume.accent)]);
    }

    pub fn arm(&mut self, side: usize, radius: f32) {
        let [shoulder, elbow, hand] = self.skeleton.arm(side);
        let bones = [
            Shape::limb(shoulder, elbow, radius, radius * 0.88),
            Shape::limb(elbow, hand, radius * 0.88, radius * 0.92),
        ];
        if side == Skeleton::FAR {
            return self.layer(bones.map(|bone| bone.fill(self.shade(0.35))));
        }
        let (edge, lit) =
            (self.shade(0.6).printed_as(Rgba::PAPER), self.costume.main.mix(Rgba::WHITE, 0.2));
        let edges = bones.map(|bone| bone.grown(1.0).fill(edge));
        self.layer(edges.into_iter().chain(bones.map(|bone| bone.fill(lit))));
    }

    pub fn legs(&mut self, radius: f32, boot: Rgba) {
        for (side, shade) in [(Skeleton::FAR, 0.38), (Skeleton::NEAR, 0.08)] {
            let [hip, knee, foot] = self.skeleton.leg(side);
            self.layer([
                Shape::limb(hip, knee, radius, radius * 0.82).fill(self.shade(shade)),
                Shape::limb(knee, foot, radius * 0.82, radius * 0.62)
                    .fill_x(self.shade(shade), self.shade(shade + 0.15)),
            ]);
            // A planted foot lies flat; a raised one stays square to its shin.
            let raised = ((foot.y - 5.0) / 12.0).clamp(0.0, 1.0);
            let toes = Mount::upright(
                self.skeleton,
                foot,
                Vec2::Y.lerp((knee - foot).normalize_or_zero(), raised),
            );
            self.layer([Shape::limb(toes.at(-1.0, 0.5), toes.at(8.0, -0.5), 4.8, 3.5)
                .fill(boot.mix(DARK, shade))]);
        }
    }

    /// The end of a scarf that flies behind. In Ink it is red, and player 2's is striped.
    pub fn scarf_tail(&mut self, color: Rgba) {
        let Self { costume, cloth, .. } = *self;
        let link = |(index, ends): (usize, &[Vec2])| {
            let [start, end] = [index, index + 1].map(|index| index as f32 / cloth.len() as f32);
            let printed = if costume.striped && index % 2 == 1 { Rgba::PAPER } else { Rgba::RED };
            let limb = Shape::limb(ends[0], ends[1], 4.8 - 2.2 * start, 4.8 - 2.2 * end);
            limb.fill(color.mix(costume.main, 0.3 * start).printed_as(printed))
        };
        self.layer(cloth.windows(2).enumerate().map(link));
    }

    pub fn scarf_collar(&mut self, color: Rgba) {
        let head = Mount::head(self.skeleton);
        let stripes = [-4.0, 4.0]
            .map(|ahead| head.line((ahead, -10.0), (ahead, -15.0), 3.0).fill(Rgba::PAPER));
        let collar = head.line((-8.0, -12.0), (8.0, -12.5), 8.5).fill(color.printed_as(Rgba::RED));
        let count = if self.costume.striped { stripes.len() } else { 0 };
        self.layer([collar].into_iter().chain(stripes.into_iter().take(count)));
    }
}
