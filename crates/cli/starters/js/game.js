// Press the ball to keep it off the floor.
import { Sound, World } from "carom";

const RADIUS = 48;
const POP = Sound.tone("triangle", 440, 0.1);

export function keepItUp() {
  const world = new World({ gravity: [0, 500], bounce: 0.7 });
  const ball = world.add({ circle: RADIUS, position: [320, 120] });
  return {
    ball,
    score: 0,

    /**
     * This is called 60 times a second, whatever the screen does.
     * @param {import("carom").Step} step
     */
    update(step) {
      const { click } = step.input;
      if (click && ball.contains(click)) {
        ball.velocity = [6 * (ball.position.x - click.x), -480];
        this.score += 1;
        step.play(POP);
      }
      world.step(step);
      if (world.met(ball).includes("bottom")) this.score = 0;
    },

    /**
     * This is called for each frame.
     * @param {CanvasRenderingContext2D} context
     * @param {import("carom").Frame} frame
     */
    draw(context, { time, size }) {
      const { x, y } = ball.at(time).position;
      context.fillStyle = "#1e293b";
      context.fillRect(0, 0, size.x, size.y);
      context.fillStyle = "tomato";
      context.arc(x, y, RADIUS, 0, 2 * Math.PI);
      context.fill();
      Object.assign(context, { fillStyle: "white", font: "32px system-ui", textAlign: "center" });
      context.fillText(`${this.score || "Press the ball"}`, size.x / 2, 48);
    },
  };
}
