//! A figure's eleven points, and the poses that place them. All in arena pixels from the feet.

use clash_shared::ruleset::{
    Fighter,
    look::{self, Decimal, NamedPose, StrikingPart},
};
use glam::{FloatExt, Vec2, vec2};

/// A knee rests on the floor rather than bend through it.
const LOWEST_KNEE: Vec2 = vec2(f32::MIN, 6.0);

/// A pose for a figure facing right. It says where the hands and feet go; elbows and knees follow.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub hip: Vec2,
    /// Degrees forward of upright.
    pub lean: f32,
    /// The weapon hand, then the other.
    pub hands: [Vec2; 2],
    /// The near foot, which leads and kicks, then the far one.
    pub feet: [Vec2; 2],
    /// Where the weapon points, in degrees up from straight ahead.
    pub aim: f32,
    /// How far a staff is slid through the hand toward its tip.
    pub slide: f32,
    /// The whole body's turn about the hip, in degrees backward.
    pub spin: f32,
}

impl From<&look::Pose> for Pose {
    fn from(pose: &look::Pose) -> Self {
        let point = |[x, y]: [Decimal; 2]| vec2(x.into(), y.into());
        Self {
            hip: point(pose.hip),
            lean: pose.lean.into(),
            hands: [pose.near_hand, pose.far_hand].map(point),
            feet: [pose.near_foot, pose.far_foot].map(point),
            aim: pose.aim.into(),
            slide: pose.slide.into(),
            spin: pose.spin.into(),
        }
    }
}

impl Pose {
    pub fn of(fighter: &Fighter, name: NamedPose) -> Self {
        fighter.appearance.pose(name).into()
    }

    /// Moves everything above the legs.
    pub fn shifted(self, by: Vec2) -> Self {
        Self { hip: self.hip + by, hands: self.hands.map(|hand| hand + by), ..self }
    }

    pub fn lerp(self, to: Self, amount: f32) -> Self {
        let pair =
            |from: [Vec2; 2], to: [Vec2; 2]| [0, 1].map(|side| from[side].lerp(to[side], amount));
        Self {
            hip: self.hip.lerp(to.hip, amount),
            lean: self.lean.lerp(to.lean, amount),
            hands: pair(self.hands, to.hands),
            feet: pair(self.feet, to.feet),
            aim: self.aim.lerp(to.aim, amount),
            slide: self.slide.lerp(to.slide, amount),
            spin: self.spin.lerp(to.spin, amount),
        }
    }

    /// The pose `through` the way from this one to `end`, by way of each of `keyframes` at even intervals.
    pub fn along(self, keyframes: &[look::Pose], end: Self, through: f32) -> Self {
        let at = |index: usize| {
            index.checked_sub(1).map_or(self, |index| keyframes.get(index).map_or(end, Self::from))
        };
        let place = through.clamp(0.0, 1.0) * (keyframes.len() + 1) as f32;
        at(place as usize).lerp(at(place as usize + 1), place.fract())
    }

    /// A fighter's skeleton in this pose, facing right for 1 and left for -1.
    pub fn skeleton(&self, fighter: &Fighter, facing: f32) -> Skeleton {
        let lengths = &fighter.appearance.proportions;
        let tilted = |degrees: f32| Vec2::from_angle((90.0 - degrees).to_radians());
        let neck = self.hip + tilted(self.lean) * lengths.torso_px as f32;
        let head = neck + tilted(self.lean * 0.55) * lengths.neck_px as f32;
        let shoulder = shoulder(self.hip, neck);
        let [elbow, far_elbow] =
            self.hands.map(|hand| joint(shoulder, hand, lengths.arm_bone_px as f32, -1.0));
        let [knee, far_knee] = self
            .feet
            .map(|foot| joint(self.hip, foot, lengths.leg_bone_px as f32, 1.0).max(LOWEST_KNEE));
        let ([hand, far_hand], [foot, far_foot]) = (self.hands, self.feet);

        let spin = Vec2::from_angle(self.spin.to_radians());
        let turned = |direction: Vec2| spin.rotate(direction) * vec2(facing, 1.0);
        let points = [
            head, neck, self.hip, elbow, hand, far_elbow, far_hand, knee, foot, far_knee, far_foot,
        ];
        Skeleton {
            points: points.map(|point| self.hip * vec2(facing, 1.0) + turned(point - self.hip)),
            aim: turned(Vec2::from_angle(self.aim.to_radians())),
            slide: self.slide,
            facing,
        }
    }
}

fn shoulder(hip: Vec2, neck: Vec2) -> Vec2 {
    neck.lerp(hip, 0.12)
}

/// The joint between two equal bones. A limb stretches to an end that it cannot reach.
fn joint(root: Vec2, end: Vec2, bone: f32, bend: f32) -> Vec2 {
    let half = (end - root) / 2.0;
    root + half
        + half.perp().normalize_or_zero()
            * bend
            * (bone * bone - half.length_squared()).max(0.0).sqrt()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Skeleton {
    /// Head, neck, hip, then the joint and end of the near arm, far arm, near leg and far leg.
    pub points: [Vec2; 11],
    pub aim: Vec2,
    pub slide: f32,
    pub facing: f32,
}

impl Skeleton {
    pub const NEAR: usize = 0;
    pub const FAR: usize = 1;

    pub fn head(&self) -> Vec2 {
        self.points[0]
    }

    pub fn neck(&self) -> Vec2 {
        self.points[1]
    }

    pub fn hip(&self) -> Vec2 {
        self.points[2]
    }

    /// Shoulder, elbow and hand.
    pub fn arm(&self, side: usize) -> [Vec2; 3] {
        [shoulder(self.hip(), self.neck()), self.points[3 + 2 * side], self.points[4 + 2 * side]]
    }

    /// Hip, knee and foot.
    pub fn leg(&self, side: usize) -> [Vec2; 3] {
        [self.hip(), self.points[7 + 2 * side], self.points[8 + 2 * side]]
    }

    pub fn weapon_tip(&self, fighter: &Fighter) -> Vec2 {
        self.arm(Self::NEAR)[2]
            + self.aim * (fighter.appearance.proportions.weapon_px as f32 + self.slide)
    }

    /// The root and the tip of the part that hits. Each is drawn a little beyond its joint.
    pub fn striking_part(&self, part: StrikingPart, fighter: &Fighter) -> [Vec2; 2] {
        let ([shoulder, elbow, hand], [_, far_elbow, far_hand]) =
            (self.arm(Self::NEAR), self.arm(Self::FAR));
        let ([hip, knee, foot], [_, far_knee, far_foot]) =
            (self.leg(Self::NEAR), self.leg(Self::FAR));
        let onward = |root: Vec2, joint: Vec2, beyond: f32| {
            [root, joint + (joint - root).normalize_or_zero() * beyond]
        };
        let ahead = |joint: Vec2, beyond: f32| [joint, joint + Vec2::X * beyond * self.facing];
        match part {
            StrikingPart::Weapon => [hand, self.weapon_tip(fighter)],
            StrikingPart::Shield => ahead(far_hand, 10.0),
            StrikingPart::Hand => [far_elbow, far_hand],
            StrikingPart::NearHand => [elbow, hand],
            StrikingPart::Foot => onward(knee, foot, 6.0),
            StrikingPart::FarFoot => onward(far_knee, far_foot, 6.0),
            StrikingPart::NearKnee => onward(hip, knee, 6.0),
            StrikingPart::FarKnee => onward(hip, far_knee, 6.0),
            StrikingPart::NearShoulder => ahead(shoulder, 10.0),
            StrikingPart::Waist => ahead(hip, 10.0),
            StrikingPart::Head => ahead(self.head(), 13.0),
        }
    }

    /// The direction that a part faces, when `up` is the direction of its top.
    pub fn ahead_of(&self, up: Vec2) -> Vec2 {
        -up.perp() * self.facing
    }

    pub fn lerp(&self, to: &Self, amount: f32) -> Self {
        Self {
            points: std::array::from_fn(|point| self.points[point].lerp(to.points[point], amount)),
            aim: self.aim.lerp(to.aim, amount).normalize_or(to.aim),
            slide: self.slide.lerp(to.slide, amount),
            facing: to.facing,
        }
    }
}

#[cfg(test)]
mod tests {
    use clash_shared::ruleset::Ruleset;

    use super::*;

    #[test]
    fn each_striking_part_ends_at_its_own_joint_whichever_way_it_faces() {
        use StrikingPart::*;
        let fighter = Ruleset::newest().hero("knight").unwrap();
        let [right, left] = [1.0, -1.0]
            .map(|facing| Pose::of(fighter, NamedPose::Stance).skeleton(fighter, facing));
        for (part, joint) in [
            (Head, 0),
            (Waist, 2),
            (NearHand, 4),
            (Hand, 6),
            (NearKnee, 7),
            (Foot, 8),
            (FarKnee, 9),
            (FarFoot, 10),
        ] {
            let [tip, mirrored] = [right, left].map(|it| it.striking_part(part, fighter)[1]);
            assert!(tip.distance(right.points[joint]) < 13.1, "{part:?}");
            assert!(mirrored.distance(tip * vec2(-1.0, 1.0)) < 0.01, "{part:?}");
        }
    }
}
