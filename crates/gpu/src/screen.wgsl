// Fills a window: the game on white in the middle, with bars around it, and the panel over both.

@group(0) @binding(0) var game: texture_2d<f32>;
@group(0) @binding(1) var panel: texture_2d<f32>;
// The game's top left pixel, and the bars' colour.
@group(0) @binding(2) var<uniform> around: vec4u;

// One triangle covers it all.
@vertex
fn screen_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn screen_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2u(position.xy);
    var color = unpack4x8unorm(around.z).bgr;
    // Left of the game or above it, this wraps to a great number.
    if all(at - around.xy < textureDimensions(game)) {
        let own = textureLoad(game, at - around.xy, 0);
        color = own.rgb + (1.0 - own.a);
    }
    if all(at < textureDimensions(panel)) {
        let over = textureLoad(panel, at, 0);
        color = over.rgb + color * (1.0 - over.a);
    }
    return vec4f(color, 1.0);
}
