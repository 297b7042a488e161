// Draws every shape and glyph of a frame in one call. Each is a quad, cut to its outline by a signed
// distance, which gives smooth edges, outlines and glows at any size without multisampling.

// The same numbers as `Kind` in client/src/paint/shape.rs.
const BOX = 0.0;
const LIMB = 1.0;
const POLYGON = 2.0;
const ARC = 3.0;
const ELLIPSE = 4.0;

@group(0) @binding(0) var glyphs: texture_2d<f32>;
@group(0) @binding(1) var glyph_sampler: sampler;

struct Instance {
    // With the origin, these take the shape's own space to clip space.
    @location(0) axes: vec4f,
    // The lowest and highest corners of what is shaded.
    @location(1) quad: vec4f,
    @location(2) a: vec4f,
    @location(3) b: vec4f,
    // Growth, softness, stroke width, kind.
    @location(4) edge: vec4f,
    @location(5) origin_and_gradient: vec4f,
    @location(6) from_color: vec4f,
    @location(7) to_color: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // The point in the shape's own space, and how far along its gradient that is.
    @location(0) local: vec3f,
    // These are the same at all four corners. They are not marked flat, because ANGLE on Metal would then
    // rewrite the indices of every draw.
    @location(1) a: vec4f,
    @location(2) b: vec4f,
    @location(3) edge: vec4f,
    @location(4) from_color: vec4f,
    @location(5) to_color: vec4f,
}

@vertex
fn place(@location(8) corner: vec2f, shape: Instance) -> Fragment {
    let local = select(shape.quad.xy, shape.quad.zw, corner > vec2f(0.0));
    let clip = shape.origin_and_gradient.xy + shape.axes.xy * local.x + shape.axes.zw * local.y;
    let along = dot(local, shape.origin_and_gradient.zw) + 0.5;
    return Fragment(vec4f(clip, 0.0, 1.0), vec3f(local, along), shape.a, shape.b, shape.edge, shape.from_color, shape.to_color);
}

fn to_box(p: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let outside = abs(p) - half_size + radius;
    return length(max(outside, vec2f(0.0))) + min(max(outside.x, outside.y), 0.0) - radius;
}

fn to_limb(p: vec2f, half_length: f32, radii: vec2f) -> f32 {
    let x = clamp(p.x, -half_length, half_length);
    return length(vec2f(p.x - x, p.y)) - mix(radii.x, radii.y, 0.5 + 0.5 * x / half_length);
}

// The squared distance to one side of a polygon, and -1 if a ray to the right of `p` crosses it.
fn to_side(p: vec2f, start: vec2f, end: vec2f) -> vec2f {
    let side = end - start;
    let offset = p - start;
    let gap = offset - side * saturate(dot(offset, side) / max(dot(side, side), 1e-6));
    let spans = (start.y > p.y) != (end.y > p.y);
    let ahead = (side.x * offset.y > side.y * offset.x) == (side.y > 0.0);
    return vec2f(dot(gap, gap), select(1.0, -1.0, spans && ahead));
}

fn to_polygon(p: vec2f, a: vec4f, b: vec4f) -> f32 {
    let s0 = to_side(p, a.xy, a.zw);
    let s1 = to_side(p, a.zw, b.xy);
    let s2 = to_side(p, b.xy, b.zw);
    let s3 = to_side(p, b.zw, a.xy);
    return sqrt(min(min(s0.x, s1.x), min(s2.x, s3.x))) * s0.y * s1.y * s2.y * s3.y;
}

// A crescent about the x axis, thickest in the middle.
fn to_arc(p: vec2f, radius: f32, half_angle: f32, half_width: f32) -> f32 {
    let angle = min(atan2(abs(p.y), p.x), half_angle);
    let taper = angle / half_angle;
    return distance(vec2f(p.x, abs(p.y)), radius * vec2f(cos(angle), sin(angle))) - half_width * (1.0 - taper * taper);
}

fn to_outline(p: vec2f, a: vec4f, b: vec4f, kind: f32) -> f32 {
    if kind == BOX {
        return to_box(p, a.xy, a.z);
    } else if kind == LIMB {
        return to_limb(p, a.x, a.yz);
    } else if kind == POLYGON {
        return to_polygon(p, a, b);
    } else if kind == ARC {
        return to_arc(p, a.x, a.y, a.z);
    } else if kind == ELLIPSE {
        return (length(p / a.xy) - 1.0) * min(a.x, a.y);
    }
    let uv = a.xy + clamp(p / b.xy, vec2f(-1.0), vec2f(1.0)) * a.zw;
    return (textureSampleLevel(glyphs, glyph_sampler, uv, 0.0).r - 0.5) * b.z;
}

@fragment
fn shade(in: Fragment) -> @location(0) vec4f {
    var outside = to_outline(in.local.xy, in.a, in.b, round(in.edge.w)) - in.edge.x;
    if in.edge.z > 0.0 {
        outside = abs(outside + in.edge.z * 0.5) - in.edge.z * 0.5;
    }
    let coverage = smoothstep(0.0, 1.0, 0.5 - outside / in.edge.y);
    let color = mix(in.from_color, in.to_color, saturate(in.local.z));
    // Half a level of noise keeps dark gradients from showing bands.
    let noise = fract(dot(in.position.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return (color + vec4f(vec3f(noise / 255.0 * color.a), 0.0)) * coverage;
}
