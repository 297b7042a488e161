// Prints the Ink look. The picture arrives as three masks, black, tone and red, one to a channel.

const PAPER = vec3f(0.965, 0.945, 0.895);
const BLACK = vec3f(0.075, 0.07, 0.085);
const RED = vec3f(0.93, 0.17, 0.15);
// The distance between halftone dots, in points.
const PITCH = 5.0;

struct Press {
    // How far the red is out of register, in pixels. The tone is out the other way.
    slip: vec2f,
    pixels_per_point: f32,
    padding: f32,
}

@group(0) @binding(0) var masks: texture_2d<f32>;
@group(0) @binding(1) var<uniform> press: Press;

// One triangle that covers the screen.
@vertex
fn cover(@location(8) corner: vec2f) -> @builtin(position) vec4f {
    return vec4f(corner * 2.0 + 1.0, 0.0, 1.0);
}

fn masks_at(pixel: vec2f) -> vec4f {
    return textureLoad(masks, clamp(vec2i(pixel), vec2i(0), vec2i(textureDimensions(masks)) - 1), 0);
}

fn speck(cell: vec2f) -> f32 {
    let scrambled = fract(cell * vec2f(0.1031, 0.1137));
    let folded = scrambled + dot(scrambled, scrambled.yx + 33.33);
    return fract((folded.x + folded.y) * folded.x);
}

// Round dots on a grid turned toward `axis`, which cover `amount` of the paper.
fn halftone(pixel: vec2f, amount: f32, axis: vec2f) -> f32 {
    let pitch = max(PITCH * press.pixels_per_point, 3.5);
    let cell = fract(vec2f(dot(pixel, axis), dot(pixel, vec2f(-axis.y, axis.x))) / pitch) - 0.5;
    let radius = sqrt(amount / 3.1416) + 0.25 * amount * amount * amount;
    return saturate((radius - length(cell)) * pitch + min(0.5, radius * pitch));
}

@fragment
fn print(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy;
    let black = smoothstep(0.04, 0.8, masks_at(pixel).r);
    let tone = halftone(pixel + press.slip * 0.6, masks_at(pixel + press.slip * 0.6).g, vec2f(0.7071));
    // An even tint of red is screened too. An edge is not, or small type would fall to pieces.
    let red_mask = masks_at(pixel - press.slip).b;
    let screened = halftone(pixel - press.slip, red_mask, vec2f(0.9659, 0.2588));
    let red = mix(screened, smoothstep(0.04, 0.8, red_mask), saturate(fwidth(red_mask) * 14.0));

    // A drum lays ink unevenly, and here and there the paper refuses it.
    let grain = speck(floor(pixel / max(press.pixels_per_point, 1.0)));
    let taken = 1.0 - 0.07 * grain - 0.3 * step(0.988, grain);
    let sheet = PAPER - 0.022 * grain;
    let inks = mix(vec3f(1.0), BLACK, max(black, 0.78 * tone) * taken) * mix(vec3f(1.0), RED, red * taken);
    return vec4f(sheet * inks, 1.0);
}

// Blended as one minus what is already there.
@fragment
fn negate() -> @location(0) vec4f {
    return vec4f(1.0);
}
