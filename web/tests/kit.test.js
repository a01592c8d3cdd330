// What a JavaScript game gets for free: queries, walking, tile maps, saves and feel. None of this needs a page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera, Headless, Noise, Particles, TileMap, World } from "carom";
import { near } from "./harness.js";

const TILES = { "#": { fill: "black" }, "/": { shape: { slope: [0, 1] } }, "=": { shape: "ledge" } };

/** Calls `act` in each of so many steps. */
const during = (steps, act) => new Headless({ update: act }).advance(steps / 60);

test("a query chooses by group, solidity and body, and casts shapes", () => {
  const world = new World({ walls: "none" });
  const [sensor, one, two] = [{ sensor: true }, { group: 1, tag: { health: 3 } }, { group: 2 }].map((more, n) => world.add({ circle: 10, position: [100 * (n + 1), 0], ...more }));
  const first = (filter) => world.query(filter).firstHit([0, 0], [999, 0])?.body;
  assert.deepEqual([{}, { solid: true }, { ignore: [0, 1] }, { groups: [1, 2], except: one }, { groups: [] }].map(first), [sensor, one, two, two, undefined]);
  const ones = world.query({ groups: [1] });
  const { body, distance, point, normal } = ones.cast({ circle: 15 }, [0, 15], [999, 15]);
  near([distance, point.x, point.y, normal.x, normal.y], [180, 192, 6, -0.8, 0.6], 1e-6);
  assert.equal(body.tag.health, 3);
  two.group = 1;
  assert.deepEqual([ones.bodies, ones.bodiesNear([300, 30], 21), two.group], [[one, two], [two], 1]);
  assert.throws(() => world.query({ groups: [64] }), /a group in `groups` is 64/);
  assert.throws(() => ones.cast({ circle: -1 }, [0, 0], [1, 1]), /the radius is -1/);
  one.mass = -1;
  assert.throws(() => world.check(), /the mass is -1/);
});

test("contacts between two groups have each in its place", () => {
  const world = new World({ walls: "none" });
  const [shot, target] = [world.add({ circle: 5, position: [0, 0], velocity: [100, 0], group: 1 }), world.add({ circle: 5, position: [50, 0], group: 2 })];
  world.step(1);
  const [{ a, b, time, normal }] = world.contactsBetween(2, 1);
  assert.deepEqual([a === target, b === shot, world.contactsBetween(1, 1)], [true, true, []]);
  near([time, normal.x], [0.4, -1]);
});

test("a character walks up a map's slope, jumps onto its ledge and drops through", () => {
  const map = new TileMap("\ufeff\r\n     ==\r\n\r\n@ /####\r\n#######\r\n  ", 20, TILES);
  assert.deepEqual([map.area, map.find("@"), map.at([45, 45]), map.at([-1, 0])], [[0, 0, 140, 80], [{ x: 10, y: 50 }], "/", undefined]);
  assert.deepEqual(map.bodies.map(({ line, oneWay }) => [line.length, oneWay]), [[7, false], [2, true]]);
  const world = new World({ walls: "none", gravity: [0, 900] });
  map.bodies.forEach((body) => world.add(body));
  const hero = world.add({ rect: [10, 20], position: map.find("@")[0], walks: { step: 4 } });
  const run = (steps) => Array.from({ length: steps }, () => (world.step(1 / 60), hero.groundNormal));
  run(1);
  hero.walk(60);
  const normals = run(110);
  assert.ok(normals.every(Boolean));
  near(normals[35], [-Math.SQRT1_2, -Math.SQRT1_2]);
  hero.walk(0);
  near(hero.position, [120, 30], 0.1);
  const { x } = hero.position;
  hero.jump(300);
  near((run(60), hero.position), [x, -10], 1e-3);
  hero.dropThrough();
  near((run(60), hero.position), [x, 30], 1e-3);
  assert.throws(() => world.add({ circle: 5, walks: true }), /upright rectangle/);
  assert.throws(() => new TileMap("#", 8, { wall: {} }), /one character/);
  assert.throws(() => new TileMap("#", 0, TILES), /a tile's size is 0/);
});

test("saves pass from play to play, and a replay reads what its play read", () => {
  const counter = () => ({
    settings: { saves: "counter" },
    update(step) {
      if (step.time > 0) return;
      this.plays = (step.load("record")?.plays ?? 0) + 1;
      step.save("record", { plays: this.plays, name: "Zoë\0" });
      step.erase("old");
    },
  });
  const first = new Headless(counter(), { saves: { old: 1, kept: [] } }).advance(0.1);
  assert.deepEqual(first.saves, { kept: [], record: { plays: 1, name: "Zoë\0" } });
  const second = new Headless(counter(), { saves: first.saves, record: true }).advance(1);
  assert.equal(Headless.replay(counter(), second.recording).game.plays, 2);
  assert.throws(() => during(1, (step) => step.save("a", 1)), /must name its saves/);
  for (const lost of [NaN, undefined, { seen: new Set() }]) {
    assert.throws(() => new Headless({ ...counter(), update: (step) => step.save("a", lost) }).advance(1), /what JSON can hold/);
  }
});

test("a camera trails its target within its bounds, and shakes for a while", () => {
  const camera = new Camera({ bounds: [0, 0, 2000, 600], lag: 0.5 });
  const shown = (time) => {
    let shift;
    camera.show({ save() {}, restore() {}, transform: (...matrix) => (shift = matrix.slice(4)) }, { time, size: { x: 640, y: 480 } }, () => {});
    return [320 - shift[0], 240 - shift[1]];
  };
  during(31, (step) => camera.follow(step, [step.time > 0 ? 1100 : 1000, 9000]));
  const left = (seconds) => 1100 - 100 * Math.exp(-seconds / 0.5);
  near(camera.center, [left(0.5), 360]);
  near(shown(30.5 / 60), [(left(29 / 60) + left(0.5)) / 2, 360]);
  camera.center = [500, 9000];
  during(1, (step) => (camera.shake(step, 10), near(camera.toWorld(step, [0, 0]), [180, 120])));
  const swings = Array.from({ length: 100 }, (_, n) => shown(n / 1000));
  assert.ok(swings.some(([x]) => x > 508) && swings.every(([x, y]) => Math.abs(x - 500) <= 10 && y <= 360));
  near(shown(0.4), [500, 360]);
});

test("particles follow their closed form, and a stream is evenly spaced", () => {
  const options = { direction: -Math.PI / 2, spread: 0, speed: [100, 100], life: [2, 2] };
  const [sparks, jet] = [new Particles({ ...options, gravity: [0, 50], drag: 2 }), new Particles(options)];
  during(1, (step) => sparks.burst(step, [7, 0], 1));
  near(sparks.at(1)[0].position, [7, 25 - 62.5 * (1 - Math.exp(-2))]);
  assert.deepEqual(sparks.at(2), []);
  during(31, (step) => jet.stream(step, [0, 0], 100));
  near(jet.at(1).map(({ position }) => position.y), Array.from({ length: 51 }, (_, n) => n - 99));
});

test("noise is that of Rust", () => {
  // `crates/base/src/noise.rs` holds the same number.
  assert.equal(new Noise(7, 3).at(2, 3), 0.16442117849434953);
  assert.throws(() => new Noise(1, 0), /`octaves` is 0/);
});
