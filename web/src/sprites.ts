import { SPRITE_BYTES } from "./boundary.js";
import { css } from "./bridge.js";
import type { Bytes } from "./bytes.js";
import type { Context } from "./instance.js";

const VERTEX = `#version 300 es
layout(location=0) in vec4 box;
layout(location=1) in vec4 color;
layout(location=2) in float circle;
uniform vec2 view;
out vec2 at;
flat out vec3 shape;
flat out vec4 ink;
void main() {
  bool tiny = circle > 0. && box.z < 1.;
  shape = vec3(box.zw * (tiny ? .886227 : 1.), tiny ? 0. : circle);
  ink = vec4(color.rgb * color.a, color.a);
  at = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.) * (shape.xy + 1.);
  gl_Position = vec4(((box.xy + at) / view * 2. - 1.) * vec2(1, -1), 0, 1);
}`;

// The coverage is that of `carom_raster::kernel`.
const FRAGMENT = `#version 300 es
precision highp float;
in vec2 at;
flat in vec3 shape;
flat in vec4 ink;
out vec4 pixel;
void main() {
  vec2 overlap = max(min(at + .5, shape.xy) - max(at - .5, -shape.xy), 0.);
  float disc = clamp(.5 + (shape.x * shape.x - dot(at, at)) / (2. * shape.x), 0., 1.);
  pixel = ink * (shape.z > 0. ? disc : overlap.x * overlap.y);
}`;

/** A page may have only a few WebGL contexts, so all its games share one. */
let shared: WebGL2RenderingContext | null | undefined;
let program: WebGLProgram | undefined;

function open(): WebGL2RenderingContext | null {
  const canvas = new OffscreenCanvas(1, 1);
  canvas.addEventListener("webglcontextlost", (event) => {
    // This lets the browser restore it.
    event.preventDefault();
    program = undefined;
  });
  // WebGL in software is many times slower than Canvas 2D, and Chromium doesn't always count its own as a caveat.
  const context = canvas.getContext("webgl2", { antialias: false, depth: false, failIfMajorPerformanceCaveat: true });
  const info = context?.getExtension("WEBGL_debug_renderer_info");
  return info && /SwiftShader/.test(context!.getParameter(info.UNMASKED_RENDERER_WEBGL)) ? null : context;
}

function prepare(gl: WebGL2RenderingContext): WebGLProgram {
  const linked = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]] as const) {
    const shader = gl.createShader(kind)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(linked, shader);
  }
  gl.linkProgram(linked);
  gl.useProgram(linked);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  const fields = [[4, gl.FLOAT, 0], [4, gl.UNSIGNED_BYTE, 16], [1, gl.UNSIGNED_BYTE, 20]];
  fields.forEach(([count, kind, offset], place) => {
    gl.enableVertexAttribArray(place);
    gl.vertexAttribPointer(place, count, kind, true, SPRITE_BYTES, offset);
    gl.vertexAttribDivisor(place, 1);
  });
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  return linked;
}

/** Draws a batch in one WebGL call, and says whether it could. */
export function drawInstanced(context: Context, sprites: Bytes): boolean {
  const gl = shared === undefined ? (shared = open()) : shared;
  if (!gl || gl.isContextLost()) return false;
  program ??= prepare(gl);
  const { width, height } = context.canvas;
  if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
  if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) return false;
  gl.viewport(0, 0, width, height);
  gl.uniform2f(gl.getUniformLocation(program, "view"), width, height);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.bufferData(gl.ARRAY_BUFFER, sprites, gl.STREAM_DRAW);
  gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, sprites.length / SPRITE_BYTES);
  context.drawImage(gl.canvas, 0, 0);
  return true;
}

/** Draws a batch one sprite at a time. */
export function drawEach(context: Context, sprites: Bytes): void {
  const view = new DataView(sprites.buffer, sprites.byteOffset, sprites.length);
  let color = -1;
  for (let at = 0; at < sprites.length; at += SPRITE_BYTES) {
    const x = view.getFloat32(at, true);
    const y = view.getFloat32(at + 4, true);
    const across = view.getFloat32(at + 8, true);
    const down = view.getFloat32(at + 12, true);
    if (color !== view.getUint32(at + 16)) context.fillStyle = css((color = view.getUint32(at + 16)));
    if (sprites[at + 20]) {
      context.beginPath();
      context.arc(x, y, across, 0, 2 * Math.PI);
      context.fill();
    } else {
      context.fillRect(x - across, y - down, 2 * across, 2 * down);
    }
  }
}
