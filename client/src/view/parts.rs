//! Hangs the parts that a fighter's look lists on its skeleton.

use clash_shared::ruleset::look::{Anchor, Bone, Color, Form, Ink, Paint, Part, Side, Style};

use super::{
    cloth,
    outfit::{DARK, DULL_STEEL, Mount, Outfit, STEEL},
    prelude::*,
};

/// The points of the cloth that serve as bones.
const CLOTH_TOP: usize = 2;
const CLOTH_END: usize = 6;

impl<'a> Outfit<'a> {
    /// A projectile's parts, round its middle.
    pub fn of_projectile(costume: Costume<'a>, parts: &[Part], middle: Mount, look: Look) -> Self {
        static NO_BODY: Skeleton =
            Skeleton { points: [Vec2::ZERO; 11], aim: Vec2::X, slide: 0.0, facing: 1.0 };
        let mut outfit = Self::new(costume, &NO_BODY, &[Vec2::ZERO; cloth::POINTS], look);
        outfit.only_mount = Some(middle);
        parts.iter().for_each(|part| outfit.wear(part));
        outfit
    }

    pub fn wear(&mut self, part: &Part) {
        let style = if self.look == Look::Ink { Style::Ink } else { Style::Neon };
        if part.only_in.is_some_and(|only| only != style) {
            return;
        }
        let fill = part.fill.map_or(self.costume.main, |paint| self.paint(paint));
        let point = |anchor: Anchor| self.point(anchor, part.on);
        let shape = match part.shape {
            Form::Circle { at, radius } => Shape::circle(point(at), radius.into()),
            Form::Line { from, to, width } => Shape::line(point(from), point(to), width.into()),
            Form::Taper { from, to, from_radius, to_radius } => {
                Shape::limb(point(from), point(to), from_radius.into(), to_radius.into())
            }
            Form::Triangle(corners) => Shape::triangle(corners.map(point)),
            Form::Quad(corners) => Shape::quad(corners.map(point)),
            Form::Arc { at, radius, radians, width } => {
                let behind = -self.mount(part.on).ahead;
                Shape::arc(point(at), radius.into(), behind, radians.into(), width.into())
            }
            Form::Arm { side: Side::Near, radius } => {
                return self.arm(Skeleton::NEAR, radius.into());
            }
            Form::Arm { side: Side::Far, radius } => return self.arm(Skeleton::FAR, radius.into()),
            Form::Legs { radius } => return self.legs(radius.into(), fill),
            Form::Torso { waist_radius, chest_radius } => {
                return self.torso([waist_radius, chest_radius].map(f32::from));
            }
            Form::Helmet => return self.helmet(),
            Form::ScarfTail => return self.scarf_tail(fill),
            Form::ScarfCollar => return self.scarf_collar(fill),
        };
        let shape = shape.grown(part.grown.into());
        let filled = match (part.fade_along, part.fade_across) {
            (Some(end), _) => shape.fill_x(fill, self.paint(end)),
            (_, Some(end)) => shape.fill_y(fill, self.paint(end)),
            _ => shape.fill(fill),
        };
        if part.joins_previous { self.add_to_layer([filled]) } else { self.layer([filled]) }
    }

    pub fn point(&self, anchor: Anchor, usual_bone: Bone) -> Vec2 {
        let point =
            self.mount(anchor.on.unwrap_or(usual_bone)).at(anchor.x.into(), anchor.y.into());
        let toward = anchor.toward.map_or(point, |bone| self.mount(bone).origin);
        let sway = anchor.sway.map_or(Vec2::ZERO, |sway| {
            (self.cloth[sway.to as usize] - self.cloth[sway.from as usize]) * f32::from(sway.share)
        });
        point.lerp(toward, anchor.share.into()) + sway
    }

    pub fn mount(&self, bone: Bone) -> Mount {
        if let Some(mount) = self.only_mount {
            return mount;
        }
        let skeleton = self.skeleton;
        let joint = |origin| Mount { origin, ..Mount::waist(skeleton) };
        let [_, far_elbow, far_hand] = skeleton.arm(Skeleton::FAR);
        match bone {
            Bone::Head => Mount::head(skeleton),
            Bone::Waist => Mount::waist(skeleton),
            Bone::Weapon => Mount::weapon(skeleton),
            Bone::WeaponTip => {
                Mount { origin: self.costume.weapon_tip(skeleton), ..Mount::weapon(skeleton) }
            }
            Bone::FarWeapon => {
                Mount::held(skeleton, far_hand, (far_hand - far_elbow).normalize_or(Vec2::X))
            }
            Bone::NearShoulder => joint(skeleton.arm(Skeleton::NEAR)[0]),
            Bone::NearHand => joint(skeleton.arm(Skeleton::NEAR)[2]),
            Bone::FarHand => joint(far_hand),
            Bone::NearKnee => joint(skeleton.leg(Skeleton::NEAR)[1]),
            Bone::FarKnee => joint(skeleton.leg(Skeleton::FAR)[1]),
            Bone::NearFoot => joint(skeleton.leg(Skeleton::NEAR)[2]),
            Bone::FarFoot => joint(skeleton.leg(Skeleton::FAR)[2]),
            Bone::ClothTop => joint(self.cloth[CLOTH_TOP]),
            Bone::ClothEnd => joint(self.cloth[CLOTH_END]),
        }
    }

    fn paint(&self, paint: Paint) -> Rgba {
        let mixed = self
            .color(paint.color)
            .mix(self.color(paint.mix.unwrap_or(Color::Dark)), paint.share.into());
        mixed.printed_as(match paint.ink {
            None => mixed,
            Some(Ink::Paper) => Rgba::PAPER,
            Some(Ink::Tone) => DARK,
            Some(Ink::Black) => Rgba::INK,
            Some(Ink::Red) => Rgba::RED,
        })
    }

    fn color(&self, color: Color) -> Rgba {
        match color {
            Color::Main => self.costume.main,
            Color::Accent => self.costume.accent,
            Color::Glow => self.costume.glow,
            Color::Dark => DARK,
            Color::Steel => STEEL,
            Color::DullSteel => DULL_STEEL,
            Color::White => Rgba::WHITE,
            Color::Clear => Rgba::PAPER,
            Color::Fixed(rgb) => Rgba::hex(rgb.0),
        }
    }
}
