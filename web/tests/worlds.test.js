// What a world takes from JavaScript, and how it and its parts are removed, freed and restored.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as wait } from "node:timers/promises";
import { inspect } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { World } from "carom/rigid";
import { near } from "./harness.js";

const SOLVERS = ["exact", "rigid"];

function run(world, steps) {
  for (let n = 0; n < steps; n++) world.step(1 / 60);
}

/** A bob on a spring, beside a wheel on a pin. */
function bench(solver) {
  const world = new World({ solver, gravity: [0, 720] });
  const [hook, wheel] = [{ fixed: true }, {}].map((options) => world.add({ circle: 8, position: [320, 60], ...options }));
  const bob = world.add({ circle: 10, position: [400, 60], mass: 1 });
  const [spring, pin] = [["spring", bob], ["pin", wheel]].map(([kind, body]) => world.join({ kind, bodies: [hook, body] }));
  return { world, hook, bob, spring, pin };
}

/** Each way to give a value: its name in an error, its type, and the call that gives it. */
function inlets({ world, hook, bob, spring, pin }) {
  const each = (keys, type, ...calls) => keys.split(" ").flatMap((key) => calls.map((call) => [key, type, (value) => call(key, value)]));
  const set = (owner) => (key, value) => (owner[key] = value);
  const option = (use) => (key, value) => use({ [key]: value ?? null });
  const ofWorld = [option((it) => new World(it).free()), set(world)];
  const [add, shape] = [option((it) => world.add({ circle: 1, ...it }).remove()), option((it) => world.add({ fixed: true, ...it }).remove())];
  const join = (kind) => option((it) => world.join({ kind, bodies: [hook, bob], ...it }).remove());
  const point = [1, 2];
  return [
    ...each("gravity wind electric", "vector", ...ofWorld),
    ...each("bounce friction attraction coulomb magnetic", "number", ...ofWorld),
    ...each("area", "rectangle", ...ofWorld, (_, value) => world.bodiesIn(value)),
    ...each("walls", "other", ...ofWorld),
    ...each("solver", "other", ofWorld[0]),
    ...each("position velocity acceleration force", "vector", add, set(bob)),
    ...each("angle spin mass bounce friction drag quadraticDrag charge torque layer", "number", add, set(bob)),
    ...each("paused", "flag", add, set(bob)),
    ...each("collide", "other", add, set(bob)),
    ...each("turns fixed driven oneWay sensor", "flag", add),
    ...each("axis group", "number", add),
    ...each("ignore", "numbers", add),
    ...each("circle", "number", shape),
    ...each("rect", "vector", shape),
    ...each("line polygon curve", "points", shape),
    ...each("arc", "other", shape),
    ...each("length stiffness damping", "number", join("spring"), set(spring)),
    ...each("motor", "number", join("pin"), (key, value) => (pin[key] = value ?? null)),
    ...each("torque", "number", join("pin")),
    ...each("bounce", "number", join("rope")),
    ...each("collide", "flag", join("rod")),
    ...each("at limits", "vector", join("pin")),
    ...each("anchors", "points", join("rod")),
    ...each("over", "points", join("pulley")),
    ...each("kind bodies", "other", join("rod")),
    ...[[bob, "at normalForce frictionForce ownForce"], [spring, "ends span tension forces"]].flatMap(([owner, methods]) =>
      methods.split(" ").map((method) => ["time", "number", (value) => owner[method](value ?? null)])),
    ["step", "number", (value) => world.step(value)],
    ["step", "number", (value) => world.step({ time: value, dt: 0 })],
    ["seconds", "number", (value) => world.stepUntil(value, "time >= 0")],
    ["seconds", "number", (value) => world.stepUntilContact(value)],
    ["condition", "text", (value) => world.stepUntil(0, value)],
    ["body", "other", (value) => world.stepUntilContact(0, value ?? 0)],
    ["other", "other", (value) => world.stepUntilContact(0, bob, value ?? 0)],
    ["body", "other", (value) => world.met(value)],
    ["name", "text", (value) => world.define(value, 1)],
    ["snapshot", "other", (value) => world.restore(value)],
    ["point", "vector", (value) => world.bodiesAt(value)],
    ["point", "vector", (value) => bob.contains(value)],
    ["from", "vector", (value) => world.ray(value, point)],
    ["to", "vector", (value) => world.ray(point, value)],
    ["position", "vector", (value) => hook.moveTo(value)],
    ["angle", "number", (value) => hook.turnTo(value)],
    ["impulse", "vector", (value) => bob.applyImpulse(value)],
    ["at", "vector", (value) => bob.applyImpulse(point, value ?? 0)],
    ["force", "vector", (value) => bob.applyForce(value)],
    ["torque", "number", (value) => bob.applyTorque(value)],
  ];
}

const WRONG_FOR_ALL = [undefined, null, 5n, Symbol("five"), () => 5, { x: 1 }, { x: 1, y: null }, [1, null], [[1, 2], [3]], [[1, 2], [3, 4, 5]], new Array(2)];
/** Values, each with the types that it is right for. */
const SAMPLES = [
  [500, "number"], ["5", "text"], [true, "flag"], [[], "numbers points"], [[100], "numbers"], [[100, 100, 0], "numbers"],
  [[1, 2], "vector numbers"], [[1, 2, 3, 4], "rectangle numbers"], [new Float32Array(3), "numbers"],
];

test("a value of the wrong type or shape throws at once, names its key, and changes nothing", () => {
  const [tried, untouched] = [bench(), bench()];
  for (const [key, type, give] of inlets(tried)) {
    const wrong = SAMPLES.filter(([, types]) => !types.split(" ").includes(type));
    for (const value of [...WRONG_FOR_ALL, ...wrong.map(([value]) => value)]) {
      const name = typeof value === "string" && ["body", "other"].includes(key) ? "a side" : key;
      assert.throws(() => give(value), new RegExp(`${name}.*(must be|can't have)`), `${key} took ${inspect(value)}`);
    }
  }
  for (const { world } of [tried, untouched]) run(world, 30);
  assert.equal(tried.world.stateHash, untouched.world.stateHash);
});

test("an error shows the value, briefly", () => {
  const world = new World();
  const ball = world.add({ circle: 5 });
  const endless = { x: 1 };
  endless.y = endless;
  const cases = [
    [() => world.add({ circle: 5, position: [100, 100, 0] }), "`position` is [100, 100, 0]; it must be [x, y] or { x, y }"],
    [() => new World({ gravity: 500 }), "`gravity` is 500; it must be [x, y] or { x, y }"],
    [() => (ball.mass = "5"), '`mass` is "5"; it must be a number'],
    [() => world.add({ line: [[0, 0], [1]] }), "`line[1]` is [1]; it must be [x, y] or { x, y }"],
    [() => world.bodiesAt(ball), "`point` is a Body; it must be [x, y] or { x, y }"],
    [() => world.bodiesAt([NaN, 0]), "`point` is [NaN, 0]; it must be finite"],
    [() => (ball.spin = new Uint8Array(1e6)), "`spin` is [0, 0, 0, 0, 0, 0, …]; it must be a number"],
    [() => (ball.spin = endless), "`spin` is { x: 1, y: { x: 1, y: { … } } }; it must be a number"],
    [() => new World(null), "a world's options must be an object, not null"],
    [() => world.add(), "a body's options must be an object, not undefined"],
    [() => world.join([ball, ball]), "a joint's options must be an object, not [a Body, a Body]"],
    [() => (world.walls = { up: "none" }), '`walls` by side can\'t have "up"; the keys are: left, right, top, bottom'],
  ];
  for (const [mistake, message] of cases) assert.throws(mistake, { message });
});

for (const solver of SOLVERS) {
  test(`no number crashes the ${solver} solver, or leaves a body with no place`, () => {
    const shapes = { number: (n) => n, vector: (n) => [n, 1], rectangle: (n) => [0, n, n, 100], numbers: (n) => [n], points: (n) => [[0, 0], [n, 9]] };
    inlets(bench(solver)).forEach(([key, type], index) => {
      for (const number of type in shapes ? [NaN, Infinity, -Infinity, 1e308, -1e308, 5e-324, 0, -1] : []) {
        const parts = bench(solver);
        for (const act of [() => inlets(parts)[index][2](shapes[type](number)), () => run(parts.world, 2)]) {
          try {
            act();
          } catch (error) {
            assert.ok(!(error.cause instanceof WebAssembly.RuntimeError), `${key} of ${number}: ${error.message}`);
          }
        }
        assert.ok(Object.values(parts.bob.position).every(Number.isFinite), `${key} of ${number}`);
        parts.world.free();
      }
    });
  });
}

test("an arc too small to have edges can be moved, read and removed", () => {
  const world = new World();
  const speck = world.add({ arc: { radius: 1e-4, from: 0, to: 1 } });
  speck.position = [5, 5];
  assert.deepEqual(speck.touching, []);
  speck.remove();
  assert.deepEqual(world.bodies, []);
});

test("a number out of range leaves a property as it was, and the next step throws", () => {
  const { world, bob, spring } = bench();
  for (const [owner, key, value] of [[world, "bounce", 8], [world, "gravity", [0, Infinity]], [bob, "mass", NaN], [bob, "position", [1e10, 0]], [spring, "length", -1]]) {
    const before = owner[key];
    owner[key] = value;
    assert.deepEqual(owner[key], before);
    assert.throws(() => world.step(0), new RegExp(key));
    world.step(0);
  }
});

test("a vector may be a typed array, or any object with x and y", () => {
  const world = new World({ area: Float64Array.of(0, 0, 200, 100) });
  const withGetters = new (class extends Array { get x() { return this[0]; } get y() { return this[1]; } })(30, 40, 0);
  for (const vector of [Float32Array.of(30, 40), Int16Array.of(30, 40), { x: 30, y: 40, z: 0 }, withGetters]) {
    const box = world.add({ rect: vector, position: vector, get velocity() { return vector; }, colour: undefined });
    box.applyImpulse(vector, null);
    near([...box.bounds, box.speed], [15, 20, 30, 40, 50 + 50 / 1200]);
    assert.equal(world.bodiesAt(vector)[0], box);
  }
  assert.equal(world.bodiesIn([100, 100, -60, -60]).length, 4);
});

const PAUSES = {
  "a step of no time": (world) => world.step(0),
  "a step of almost none": (world) => world.step(1e-9),
  "a wait that is over already": (world) => world.stepUntil(1, "time >= 0"),
  "a wait of no time": (world) => world.stepUntilContact(0),
};
for (const solver of SOLVERS) {
  for (const [name, pause] of Object.entries(PAUSES)) {
    test(`under ${solver}, a removed body parts once, by name, across ${name}`, () => {
      const world = new World({ solver, gravity: [0, 720], bounce: 0 });
      const [lower, upper] = [469, 448].map((y) => world.add({ rect: [20, 20], position: [320, y] }));
      run(world, 60);
      assert.equal(upper.ground, lower);
      lower.remove();
      const partners = [];
      for (const act of [pause, pause, () => run(world, 1), () => run(world, 1)]) {
        act(world);
        assert.deepEqual([upper.touching, upper.ground], [[], undefined]);
        partners.push(...world.partings.map(({ a, b }) => (a === lower ? b : b === lower ? a : undefined)));
      }
      assert.ok(partners.length === 2 && partners.includes(upper) && partners.includes("bottom"), `${partners.length}`);
    });
  }

  test(`under ${solver}, a restored world runs the same to the bit, as often as it is asked`, () => {
    const { world, bob, spring } = bench(solver);
    const pile = Array.from({ length: 8 }, (_, n) => world.add({ circle: 12, position: [100 + n, 460 - 30 * n], bounce: 0.3 }));
    run(world, 30);
    const [snapshot, time, bodies] = [world.snapshot(), world.time, world.bodies];
    const play = () => {
      pile[1].remove();
      spring.length = 50;
      world.add({ circle: 9, position: [104, 100] });
      bob.applyImpulse([-100, 0]);
      return Array.from({ length: 60 }, () => (run(world, 1), [world.stateHash, world.contacts.map(({ impulse }) => impulse), world.partings.length]));
    };
    const first = play();
    for (let n = 0; n < 2; n++) {
      world.restore(snapshot);
      assert.ok(world.time === time && world.bodies.every((body, index) => body === bodies[index]));
      assert.deepEqual(play(), first);
    }
  });
}

test("a body that is removed as the exact solver changes its method parts by name", () => {
  const world = new World({ gravity: [0, 720], bounce: 0 });
  const [lower, upper] = [469, 448].map((y) => world.add({ rect: [20, 20], position: [320, y] }));
  const rope = world.join({ kind: "rope", bodies: [lower, upper], length: 100 });
  // With so many bodies, only the joint keeps it to series.
  for (let n = 0; n < 40; n++) world.add({ circle: 1, position: [10 + 5 * n, 10], fixed: true });
  run(world, 60);
  rope.remove();
  world.step(0);
  lower.remove();
  world.step(0);
  assert.deepEqual(world.partings.map(({ a, b }) => a === lower || b === lower), [true, true]);
  run(world, 1);
  assert.deepEqual(world.partings, []);
});

test("bodies and joints say whether they were removed, and follow a restore", () => {
  const { world, hook, bob, spring, pin } = bench();
  const early = world.snapshot();
  bob.remove();
  pin.remove();
  const added = world.add({ circle: 5, position: [50, 50] });
  const rod = world.join({ kind: "rod", bodies: [hook, added] });
  const [late, removed] = [world.snapshot(), () => [hook, bob, spring, pin, added, rod].map((it) => it.removed)];
  assert.deepEqual(removed(), [false, true, true, true, false, false]);

  world.restore(early);
  const next = world.add({ circle: 5, position: [70, 70] });
  world.join({ kind: "rod", bodies: [hook, next] });
  for (const stale of [added, rod]) stale.remove();
  assert.deepEqual(removed(), [false, false, false, false, true, true]);
  near([bob.position.x, spring.length, next.position.x, world.joints.length], [400, 80, 70, 3]);
  assert.throws(() => added.position, /the body was removed/);
  assert.throws(() => rod.length, /the joint was removed/);

  world.restore(late);
  assert.deepEqual([...removed(), next.removed, added.position.x], [false, true, true, true, false, false, true, 50]);
});

test("a snapshot's contacts still name a body that was removed before it", () => {
  const world = new World();
  const ball = world.add({ circle: 10, position: [620, 100], velocity: [100, 0] });
  world.step(0.2);
  ball.remove();
  const snapshot = world.snapshot();
  world.step(0.2);
  world.restore(snapshot);
  assert.deepEqual(world.met(ball), ["right"]);
});

test("a joint keeps its bodies when the list that named them is used again", () => {
  const { world, hook, bob } = bench();
  const bodies = [hook, bob];
  const rope = world.join({ kind: "rope", bodies });
  bodies.length = 0;
  bob.remove();
  assert.ok(rope.removed && rope.bodies[1] === bob);
});

test("what was freed, or is another world's, is refused", () => {
  const { world, bob, spring } = bench();
  const [kept, freed] = [world.snapshot(), world.snapshot()];
  freed[Symbol.dispose]();
  assert.throws(() => world.restore(freed), /the snapshot was freed/);
  assert.throws(() => new World().restore(kept), /another world/);
  world[Symbol.dispose]();
  for (const again of [() => world.free(), () => freed.free(), () => bob.remove(), () => spring.remove()]) again();
  const uses = [() => world.time, () => world.step(1), () => world.add({ circle: 1 }), () => world.snapshot(), () => world.restore(kept), () => bob.position, () => spring.span()];
  for (const use of uses) assert.throws(use, /the world was freed/);
  assert.ok(bob.removed && spring.removed);
});

/** The wasm's memory, which never shrinks, and little else. */
function memory() {
  const { external, arrayBuffers } = process.memoryUsage();
  return external - arrayBuffers;
}

/** Each body takes some hundreds of bytes, so this takes over half a megabyte. */
function crowded() {
  const world = new World();
  for (let n = 0; n < 2000; n++) world.add({ circle: 1, collide: "walls" });
  return world;
}

test("worlds and snapshots that are freed give back their memory at once", () => {
  const before = memory();
  for (let n = 0; n < 40; n++) {
    const world = crowded();
    for (const each of [world.snapshot(), world]) each.free();
  }
  assert.ok(memory() - before < 10e6, `${memory() - before}`);
});

test("snapshots that are dropped free their memory", async () => {
  setFlagsFromString("--expose-gc");
  const [collect, world, before] = [runInNewContext("gc"), crowded(), memory()];
  for (let round = 0; round < 40; round++) {
    for (let n = 0; n < 5; n++) world.snapshot();
    collect();
    await wait(10);
  }
  assert.ok(memory() - before < 40e6, `${memory() - before}`);
});
