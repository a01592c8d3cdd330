// The package in Node, with no DOM.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as wait } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Headless, World } from "carom";
import * as rigid from "carom/rigid";
import { chase } from "../examples/chase.js";
import { carom, near, write } from "./harness.js";

test("a ball falls and bounces by the closed form, and as the command traces it", () => {
  const world = new World({ gravity: [0, 720] });
  const ball = world.add({ circle: 20, position: [320, 100], bounce: 0.5 });
  const met = [];
  for (let n = 0; n < 72; n++) {
    world.step({ time: n / 60, dt: 1 / 60 });
    met.push(...world.contacts);
  }
  assert.deepEqual(met.map(({ a, b }) => [a === ball, b]), [[true, "bottom"]]);
  near([met[0].time, met[0].point.y, ball.position.y], [1, 480, 460 - 360 * 0.2 + 360 * 0.04]);
  near(ball.at(1.19).velocity, [0, -360 + 720 * 0.19]);
  const scene = write("drop.toml", "[world]\ngravity = [0, 720]\n[[body]]\ncircle = 20\nposition = [320, 100]\nbounce = 0.5");
  assert.equal(Number(carom("trace", scene, "--seconds", "1.2").trim().split("\n").at(-1).split(",")[3]), ball.position.y);
});

test("every property reads back what it was given, at first and later", () => {
  const vector = (x, y) => ({ x, y });
  const values = { position: vector(50, 60), velocity: vector(1, 2), acceleration: vector(3, 4), angle: 0.5, spin: 2, mass: 7, bounce: 0.25, friction: 0.75, drag: 0.125, quadraticDrag: 0.0625, charge: -2, layer: 3, collide: "walls", paused: false };
  const laws = { area: [1, 2, 300, 400], walls: { left: "wrap", right: "wrap", top: "none", bottom: "bounce" }, gravity: vector(5, 6), wind: vector(7, 8), bounce: 0.5, friction: 0.25, attraction: 9, coulomb: 10, electric: vector(11, 12), magnetic: -13 };
  const world = new World();
  const pairs = [[world.add({ circle: 5, ...values }), values], [Object.assign(world.add({ circle: 5 }), values), values], [new World(laws), laws]];
  for (const [thing, expected] of pairs) assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, thing[key]])), expected);
  assert.equal(world.add({ circle: 5, paused: true }).paused, true);
});

test("a fixed body that is sent somewhere pushes what is in its way", () => {
  const world = new World();
  const bat = world.add({ rect: [20, 100], position: [100, 240], fixed: true });
  const ball = world.add({ circle: 10, position: [125, 240] });
  bat.moveTo([110, 240]);
  world.step(0.1);
  near(ball.velocity, [200, 0]);
  bat.turnTo(0.25);
  world.step(0.1);
  near([bat.position.x, bat.angle], [110, 0.25]);
  ball.remove();
  assert.equal(world.bodies.length, 1);
});

test("each kind of body does its job", () => {
  const passes = (options, velocity = [0, 100]) => {
    const world = new World();
    world.add({ rect: [100, 10], position: [320, 240], fixed: true, ...options });
    const ball = world.add({ circle: 5, position: [320, 240 - velocity[1]], velocity, group: 3 });
    world.step(1.5);
    return ball.velocity.y === velocity[1];
  };
  const kinds = [passes({}), passes({ sensor: true }), passes({ ignore: [2, 3] }), passes({ ignore: [2] }), passes({ oneWay: true }), passes({ oneWay: true }, [0, -100])];
  assert.deepEqual(kinds, [false, true, true, false, false, true]);
});

test("bodies are found, pushed, rested and removed", () => {
  const world = new World({ gravity: [0, 500], bounce: 0 });
  const floor = world.add({ polygon: [[0, 300], [640, 300], [320, 400]], position: [0, 0], fixed: true });
  const crate = world.add({ rect: [20, 20], position: [100, 280], mass: 2 });
  for (let n = 0; n < 60; n++) world.step(1 / 60);
  assert.ok(crate.ground === floor && crate.touching[0] === floor && crate.contains([105, 295]));
  near(crate.bounds, [90, 280, 20, 20], 1e-3);
  assert.ok(world.bodiesAt([100, 290])[0] === crate && world.bodiesIn([0, 0, 640, 480]).length === 2);
  const [hit] = world.ray([100, 0], [100, 480]);
  assert.equal(hit.body, crate);
  near(hit.distance, 280, 1e-3);
  crate.applyImpulse([20, 0]);
  crate.applyForce([120, 0]);
  world.step(1 / 60);
  near(crate.velocity.x, 11, 1e-6);
  floor.remove();
  floor.remove();
  world.step(1 / 60);
  assert.ok(world.bodies.length === 1 && world.partings.every(({ a, b }) => a && b));
  assert.throws(() => floor.position, /removed/);
});

test("mistakes are named", () => {
  const world = new World();
  assert.throws(() => world.add({ circle: 5, bounce: 8 }), /bounce.* is 8/);
  assert.throws(() => world.add({ circle: 5, bouncy: 1 }), /"bouncy"/);
  assert.throws(() => world.add({ position: [1, 1] }), /circle, rect/);
  assert.throws(() => new World({ gravity: [NaN, 0] }), /gravity/);
  const ball = world.add({ circle: 5 });
  assert.throws(() => (ball.position.x = 0), TypeError);
  ball.velocity = [Infinity, 0];
  assert.throws(() => world.step(0.1), /velocity/);
  assert.throws(() => new Headless({ update: ({ input }) => input.held("Spacebar") }).advance(0.1), /"Spacebar"/);
});

test("the rigid solver comes with its own import, and swings a pendulum in its period", () => {
  assert.throws(() => new World({ solver: "rigid" }), /"carom\/rigid"/);
  assert.throws(() => new World().add({ polygon: [[0, 0], [9, 0], [3, 3], [0, 9]] }), /"rigid"/);
  const world = new rigid.World({ solver: "rigid", gravity: [0, 720] });
  const hook = world.add({ circle: 2, position: [320, 40], fixed: true });
  const bob = world.add({ circle: 2, position: [330, 220] });
  const rod = world.join({ kind: "rod", bodies: [hook, bob] });
  near(rod.length, Math.hypot(10, 180));
  // Half a period, π·√(180 / 720).
  for (let n = 0; n < 100; n++) world.step(Math.PI / 200);
  near(rod.ends()[1], [310, 220], 0.1);
  assert.throws(() => world.join({ kind: "rod", bodies: [hook, bob], stiffness: 5 }), /only a spring/);
  hook.remove();
  assert.deepEqual(world.joints, []);
  assert.throws(() => rod.length, /removed/);
});

const run = (world, seconds) => Array.from({ length: 100 }, () => world.step(seconds / 100));

test("a pulley moves and pulls as Atwood's machine does", () => {
  const world = new World({ gravity: [0, 720] });
  const bodies = [[280, 3], [360, 2]].map(([x, mass]) => world.add({ rect: [20, 20], position: [x, 300], mass }));
  const cord = world.join({ kind: "pulley", bodies, over: [[280, 100], { x: 360, y: 100 }] });
  near([cord.tension(), cord.length, cord.over[1].x], [1728, 480, 360]);
  run(world, 1);
  near([bodies[0].position.y, cord.span(), cord.ends(0.995)[1].y], [372, 480, 300 - 72 * 0.995 ** 2], 1e-6);
  cord.forces().forEach((force) => near(force, [0, -1728], 1e-6));
  assert.throws(() => world.join({ kind: "pulley", bodies }), /`over`/);
});

test("a rope bounces, and a spring is changed as it swings", () => {
  const world = new World({ gravity: [0, 720] });
  const hook = world.add({ circle: 2, position: [320, 50], fixed: true });
  const ball = world.add({ circle: 5, position: [320, 150], mass: 2 });
  const rope = world.join({ kind: "rope", bodies: [hook, ball], length: 190, bounce: 0.5 });
  run(world, 0.75);
  near([rope.span(), ball.velocity.y, rope.tension()], [167.5, 0, 0], 1e-6);
  rope.remove();
  const spring = Object.assign(world.join({ kind: "spring", bodies: [hook, ball] }), { length: 60, stiffness: 36, damping: 17 });
  run(world, 8);
  near([spring.span(), spring.stiffness, spring.damping, spring.tension()], [100, 36, 17, 1440], 1e-3);
  assert.equal(spring.over, undefined);
});

test("an arc bears three times the weight of a ball from its rim, and a curve runs through its points", () => {
  const world = new World({ gravity: [0, 720], bounce: 0 });
  const bowl = world.add({ arc: { radius: 110, from: 0, to: Math.PI }, position: [320, 200] });
  const ball = world.add({ circle: 10, position: [420, 200], mass: 1 });
  run(world, 0.5);
  const { x, y } = ball.at(0.499).position;
  near(ball.normalForce(0.499), [320 - x, 200 - y].map((part) => ((3 * 720 * (y - 200)) / 100) * (part / 100)), 1e-6);
  assert.ok(y > 250 && bowl.shape.line.length > 20);
  bowl.shape.line.forEach(({ x, y }) => near(Math.hypot(x, y), 110));
  const outline = world.add({ curve: [[0, 0], [100, 50], [200, 0]] }).shape.line;
  near([outline.at(-1).x, Math.max(...outline.map(({ y }) => y))], [200, 50]);
  assert.throws(() => world.add({ arc: { radius: 5, from: 0 } }), /arc/);
});

test("friction, an axis and quadratic drag each have their effect", () => {
  const world = new World({ gravity: [0, 100], friction: 0.5, bounce: 0, walls: { left: "none", right: "none" } });
  const crate = world.add({ rect: [8, 8], position: [100, 476], velocity: [100, 0], mass: 2 });
  const beads = ["x", "y", Math.PI / 4].map((axis, n) => world.add({ circle: 2, position: [200 + 100 * n, 100], axis }));
  const feather = world.add({ circle: 2, position: [600, 10], quadraticDrag: 0.01 });
  run(world, 1);
  near(crate.frictionForce(), [-100, 0], 1e-6);
  near([...beads.map(({ position }) => position.y), feather.velocity.y], [100, 150, 125, 100 * Math.tanh(1)], 1e-6);
  assert.deepEqual([crate.axis, beads[1].axis], [undefined, Math.PI / 2]);
  assert.throws(() => world.add({ circle: 2, axis: "z" }), /axis is "z"/);
});

test("a charge circles clockwise in a magnetic field", () => {
  const world = new World({ magnetic: 2 });
  const ion = world.add({ circle: 2, mass: 2, charge: 3, velocity: [60, 0] });
  run(world, Math.PI / 3);
  near(ion.position, [320, 280], 1e-6);
});

test("a motor and a blow off centre turn a body", () => {
  const world = new rigid.World({ solver: "rigid" });
  const [axle, wheel] = [{ fixed: true }, {}].map((options) => world.add({ rect: [40, 40], position: [100, 100], ...options }));
  const pin = world.join({ kind: "pin", bodies: [axle, wheel], motor: 2 });
  const plank = world.add({ rect: [60, 20], position: [400, 300], mass: 3 });
  plank.applyImpulse([0, 100], [430, 300]);
  world.step(0.5);
  near([wheel.spin, plank.spin, plank.inertia], [2, 3, 1000], 1e-3);
  pin.motor = -1;
  world.step(0.1);
  near(wheel.spin, -1, 1e-3);
});

test("input reaches a step once, and the clock can be stopped", () => {
  const seen = [];
  const play = new Headless({
    settings: { rate: 10 },
    update(step) {
      const { input } = step;
      seen.push([step.dt, input.pressed("KeyW"), input.held("KeyW"), input.wasd.y, input.text, input.released("MouseLeft"), input.held("PadSouth", 1)]);
      step.paused = true;
      if (seen.length === 2) step.quit();
    },
  });
  play.hold("KeyW").send({ type: "text", text: "é" }).click([1, 2]).send({ type: "paddown", id: 1 }).advance(1);
  assert.deepEqual(seen, [[0.1, true, true, -1, "é", true, true], [0, false, true, -1, "", false, true]]);
  assert.ok(play.over);
});

test("chase scores on the square alone, in at most 30 lines", () => {
  const play = new Headless(chase());
  assert.equal(play.click([20, 100]).advance(0.05).game.hits, 0);
  assert.equal(play.click([320, 272]).advance(0.05).game.hits, 1);
  assert.ok(readFileSync(new URL("../examples/chase.js", import.meta.url), "utf8").trimEnd().split("\n").length <= 30);
});

test("worlds that are dropped free their memory", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const corners = Array.from({ length: 20000 }, (_, n) => [n, n % 2]);
  const sizes = [];
  for (let round = 0; round < 56; round++) {
    for (let n = 0; n < 5; n++) new World().add({ line: corners, fixed: true });
    collect();
    await wait(10);
    collect();
    sizes.push(process.memoryUsage().external);
  }
  // Kept, these worlds would take 74 MB a round. Freed in the collector's order, they fragment the heap, which may grow
  // by one block of 8 MB in any round. So the rate is measured over many.
  assert.ok((sizes[55] - sizes[15]) / 40 < 0.5e6, `${sizes}`);
});
