import type { Shape } from "./body.js";
import { parts } from "./vectors.js";
import type { World } from "./world.js";

/** A velocity is drawn as the way that it would go in so many seconds. */
const AHEAD = 0.15;

function outline(shape: Shape): Path2D {
  const path = new Path2D();
  if ("circle" in shape) {
    path.arc(0, 0, shape.circle, 0, 2 * Math.PI);
  } else if ("rect" in shape) {
    const [width, height] = parts(shape.rect);
    path.rect(-width / 2, -height / 2, width, height);
  } else {
    for (const [x, y] of ("line" in shape ? shape.line : shape.polygon).map(parts)) path.lineTo(x, y);
    if ("polygon" in shape) path.closePath();
  }
  return path;
}

/** Marks a world's true shapes, velocities and impacts. */
export function drawOverlay(context: CanvasRenderingContext2D, world: World, time: number): void {
  const [shapes, velocities, impacts] = [new Path2D(), new Path2D(), new Path2D()];
  for (const body of world.bodies) {
    const { position: { x, y }, velocity, angle } = body.at(time);
    shapes.addPath(outline(body.shape), new DOMMatrix().translate(x, y).rotate((angle * 180) / Math.PI));
    velocities.moveTo(x, y);
    velocities.lineTo(x + velocity.x * AHEAD, y + velocity.y * AHEAD);
  }
  for (const { point } of world.contacts) impacts.roundRect(point.x - 4, point.y - 4, 8, 8, 4);
  Object.assign(context, { lineWidth: 1.5, strokeStyle: "#d946ef" }).stroke(shapes);
  Object.assign(context, { strokeStyle: "#16a34a" }).stroke(velocities);
  Object.assign(context, { fillStyle: "#ef4444" }).fill(impacts);
}
