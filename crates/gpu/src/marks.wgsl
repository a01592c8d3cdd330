// Each instance is a strip of four corners. Coverage is worked out by the formulas of the raster back end's kernels, and
// every colour that leaves is premultiplied.

struct View {
    size: vec2f,
    clip_center: vec2f,
    clip_half_size: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> texels: array<u32>;
// Each is a column of a strip: four alphas, from the top.
@group(0) @binding(2) var<storage> alphas: array<u32>;

// From (-1, -1) to (1, 1).
fn corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

fn projected(pixel: vec2f) -> vec4f {
    return vec4f((pixel / view.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

// How much of a pixel, centred `offset` from a rectangle's centre, lies within it.
fn overlap(offset: vec2f, half_size: vec2f) -> f32 {
    let along = clamp(half_size + 0.5 - abs(offset), vec2f(0.0), min(2.0 * half_size, vec2f(1.0)));
    return along.x * along.y;
}

fn clipped(color: vec4f, at: vec4f) -> vec4f {
    return color * overlap(at.xy - view.clip_center, view.clip_half_size);
}

struct Sprite {
    @builtin(position) at: vec4f,
    @location(0) @interpolate(flat) center: vec2f,
    @location(1) @interpolate(flat) half_size: vec2f,
    @location(2) @interpolate(flat) color: vec4f,
}

@vertex
fn sprite_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) center: vec2f,
    @location(1) given: vec2f,
    @location(2) color: vec4f,
) -> Sprite {
    // A circle under a pixel in radius is drawn as the square of its area.
    let half_size = select(given, vec2f(given.x * 0.886227), given.y < 0.0 && given.x < 1.0);
    let at = projected(center + corner(vertex) * (abs(half_size) + 0.5));
    return Sprite(at, center, half_size, vec4f(color.rgb * color.a, color.a));
}

@fragment
fn sprite_fragment(sprite: Sprite) -> @location(0) vec4f {
    let offset = sprite.at.xy - sprite.center;
    let radius = sprite.half_size.x;
    let circle = saturate(0.5 + (radius * radius - dot(offset, offset)) / (2.0 * radius));
    let coverage = select(overlap(offset, abs(sprite.half_size)), circle, sprite.half_size.y < 0.0);
    return clipped(sprite.color * coverage, sprite.at);
}

struct Image {
    @builtin(position) at: vec4f,
    @location(0) @interpolate(flat) center_and_halves: vec4f,
    @location(1) @interpolate(flat) units: vec4f,
    @location(2) @interpolate(flat) middles_and_densities: vec4f,
    @location(3) @interpolate(flat) size_and_alpha: vec3f,
    @location(4) @interpolate(flat) start_and_smoothing: vec2u,
}

@vertex
fn image_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) place: vec4f,
    @location(1) units: vec4f,
    @location(2) scale: vec4f,
    @location(3) look: vec3f,
    @location(4) pixels: vec2u,
) -> Image {
    // The corner is the point that lies so far along each axis.
    let along = corner(vertex) * (place.zw + 0.5);
    let offset = (along.x * units.wz - along.y * units.yx) * vec2f(1.0, -1.0) / (units.x * units.w - units.y * units.z);
    return Image(projected(place.xy + offset), place, units, scale, look, pixels);
}

// Beyond an edge, the edge's own pixels stand in.
fn texel(image: Image, at: vec2f) -> vec4f {
    let held = vec2u(clamp(at, vec2f(0.0), image.size_and_alpha.xy - 1.0));
    return unpack4x8unorm(texels[image.start_and_smoothing.x + held.y * u32(image.size_and_alpha.x) + held.x]);
}

@fragment
fn image_fragment(image: Image) -> @location(0) vec4f {
    let offset = image.at.xy - image.center_and_halves.xy;
    let along = vec2f(dot(offset, image.units.xy), dot(offset, image.units.zw));
    let weight = overlap(along, image.center_and_halves.zw) * image.size_and_alpha.z;
    let place = image.middles_and_densities.xy + along * image.middles_and_densities.zw;
    if image.start_and_smoothing.y == 0u {
        return clipped(texel(image, place + 1e-4) * weight, image.at);
    }
    let first = floor(place - 0.5);
    let share = place - 0.5 - first;
    let top = mix(texel(image, first), texel(image, first + vec2f(1.0, 0.0)), share.x);
    let bottom = mix(texel(image, first + vec2f(0.0, 1.0)), texel(image, first + 1.0), share.x);
    return clipped(mix(top, bottom, share.y) * weight, image.at);
}

struct Strip {
    @builtin(position) at: vec4f,
    @location(0) @interpolate(flat) corner_and_column: vec3u,
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn strip_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) sides: vec4u,
    @location(1) column: u32,
    @location(2) color: vec4f,
) -> Strip {
    let at = select(sides.xy, sides.zw, corner(vertex) > vec2f(0.0));
    return Strip(projected(vec2f(at)), vec3u(sides.xy, column), color);
}

@fragment
fn strip_fragment(strip: Strip) -> @location(0) vec4f {
    let column = strip.corner_and_column.z;
    if column == 0xffffffffu {
        return clipped(strip.color, strip.at);
    }
    let within = vec2u(strip.at.xy) - strip.corner_and_column.xy;
    let alpha = extractBits(alphas[column + within.x], 8u * within.y, 8u);
    return clipped(strip.color * (f32(alpha) / 255.0), strip.at);
}
