// Formulas in worlds that are made in JavaScript.
import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "carom";
import * as rigid from "carom/rigid";
import { near } from "./harness.js";

const open = () => new World({ walls: "none" });

test("a driven oscillator follows its closed form", () => {
  const world = open();
  world.define("k", 50);
  world.define("w", 3);
  const bob = world.add({ circle: 1, position: [0, 0], mass: 2, force: ["-k * x + 64 * cos(w * time)", 0] });
  // From rest, x = F / (k − m w²) · (cos wt − cos w₀t).
  const x = (t) => 2 * (Math.cos(3 * t) - Math.cos(5 * t));
  world.step(2);
  near(bob.position, [x(2), 0]);
  near(bob.force, [-50 * x(2) + 64 * Math.cos(6), 0]);
  near(bob.ownForce(1.5), [-50 * x(1.5) + 64 * Math.cos(4.5), 0]);
});

test("a kinked force is followed through its kink", () => {
  const world = open();
  const bob = world.add({ circle: 1, position: [0, 0], velocity: [10, 0], mass: 1, force: { x: "if(x > 0, -25 * x, -100 * x)", y: 0 } });
  world.step(Math.PI / 5 + 0.1);
  near([bob.position.x, bob.velocity.x], [-Math.sin(1), -10 * Math.cos(1)]);
});

test("a force can be set later, follows what is defined again, and is taken away by zeros", () => {
  const world = open();
  const ball = world.add({ circle: 1, position: [0, 0], mass: 2 });
  world.define("push", 4);
  ball.force = ["push", -2];
  near(ball.force, [4, -2]);
  world.step(1);
  world.define("push", 10);
  world.step(1);
  ball.force = [0, 0];
  world.step(1);
  near([ball.velocity.x, ball.velocity.y, ball.force.x], [7, -2, 0]);
});

test("a formula reads a body, or a list of them", () => {
  const world = open();
  const posts = [100, 300].map((x) => world.add({ circle: 1, position: [x, 50], fixed: true }));
  world.define("posts", posts);
  world.define("first", posts[0]);
  const bob = world.add({ circle: 1, position: [210, 0], mass: 1, force: ["sum(posts.x - x) * 2", "first.x / 50"] });
  world.step(1);
  near(bob.position, [200 + 10 * Math.cos(2), 1]);
});

test("stepping until a condition ends at the true time of a fall, or at the limit", () => {
  const world = new World({ gravity: [0, 720] });
  const ball = world.add({ circle: 20, position: [320, 100] });
  world.define("ball", ball);
  assert.equal(world.stepUntil(0.25, "ball.y > 300"), false);
  near(world.time, 0.25);
  assert.equal(world.stepUntil(10, "ball.y > 300"), true);
  near(world.time, Math.sqrt(400 / 720), 1e-10);
  assert.ok(ball.position.y > 300);
});

test("stepping until a contact waits for the one that is asked for", () => {
  const world = new World();
  const [a, b] = [[100, 100], [250, 0]].map(([x, vx]) => world.add({ circle: 10, position: [x, 100], velocity: [vx, 0] }));
  world.add({ circle: 10, position: [500, 40], velocity: [0, -70] });
  assert.equal(world.stepUntilContact(0.1), undefined);
  near(world.stepUntilContact(10).time, 3 / 7);
  const hit = world.stepUntilContact(10, b, a);
  assert.ok([a, b].every((body) => body === hit.a || body === hit.b));
  near([hit.time, world.time, a.velocity.x], [1.3, 1.3, 0]);
  near(world.stepUntilContact(20, b, "right").time, 1.3 + 3.8);
  assert.equal(world.stepUntilContact(1, a), undefined);
  near(world.stepUntilContact(20, a).time, 1.3 + 2 * 3.8);

  // With no step taken, the contacts still name a body that has been removed.
  b.remove();
  assert.ok(world.stepUntil(1, "time > 0") && world.met(a)[0] === b);
});

test("mistakes throw, and name what is wrong", () => {
  const world = open();
  world.define("stiffness", 1);
  assert.throws(() => world.add({ circle: 1, force: ["stifness * x", 0] }), /unknown name `stifness`.*`stiffness`/);
  for (const force of ["x", ["x"], [null, 0], null]) assert.throws(() => world.add({ circle: 1, force }), /force is .*must be \[x, y\]/);
  const ball = world.add({ circle: 1, mass: 1, force: [3, 0] });
  ball.force = ["1 +", 0];
  assert.throws(() => world.step(1), /the formula `1 \+`/);
  near(ball.force, [3, 0]);
  assert.throws(() => world.stepUntil(1, "ball.y > 1"), /unknown name `ball.y`/);
  assert.throws(() => world.stepUntil(-1, "time > 5"), /longest wait/);
  assert.throws(() => world.stepUntilContact(1, ball, "floor"), /a side is "floor"/);
  assert.throws(() => world.define("k", "5"), /`k` must be defined as/);
  assert.throws(() => open().define("ball", ball), /another world/);
  ball.remove();
  assert.throws(() => world.define("ball", ball), /was removed/);
});

test("the rigid solver has them too, to within a step", () => {
  const world = new rigid.World({ solver: "rigid" });
  const box = world.add({ rect: [20, 20], position: [100, 240], mass: 2, force: [400, 0] });
  world.define("box", box);
  assert.ok(world.stepUntil(5, "box.x > 200"));
  near(world.time, 1, 1 / 30);
  assert.equal(world.stepUntilContact(5, box).b, "right");
});
