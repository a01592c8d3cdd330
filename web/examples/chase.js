// Press the square, and it gets away a tenth faster.
import { World } from "carom";

const LEVEL = [1, 65, 638, 414];

export function chase() {
  const world = new World({ area: LEVEL });
  const square = world.add({ rect: [100, 100], velocity: [200, 200] });
  return {
    hits: 0,
    update(step) {
      if (step.input.click && square.contains(step.input.click)) {
        square.position = step.random.pointIn([51, 115, 538, 314]);
        square.velocity = step.random.diagonal(Math.min(square.speed * 1.1, 5000));
        this.hits += 1;
      }
      world.step(step);
    },
    draw(context, { time, fps }) {
      const pen = (fillStyle, size) => Object.assign(context, { fillStyle, font: `${size}px system-ui` });
      const { x, y } = square.at(time).position;
      const boxes = { "#d0d0d0": [0, 0, 640, 480], "#e8eaec": LEVEL, "#303030": [0, 0, 640, 65] };
      for (const [color, box] of Object.entries(boxes)) pen(color).fillRect(...box);
      pen("#ff8080").fillRect(x - 50, y - 50, 100, 100);
      pen("white", 24).fillText("Catch the square", 12, 33);
      pen("white", 12).fillText(`${fps.toFixed(0)} fps`, 12, 54);
      Object.assign(pen("white", 38), { textAlign: "center", textBaseline: "middle" }).fillText(this.hits, x, y);
    },
  };
}
