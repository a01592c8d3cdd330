// `Headless`, and what a game's step refuses.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Headless, Sound, World } from "carom";

const stepOf = (update, settings) => new Headless({ update, settings }).advance(0.01);

test("input that names nothing is refused, and so is what isn't a game", () => {
  const play = new Headless({});
  assert.throws(() => play.press("w"), /"w" isn't a key or a button; use a code such as "Space", "KeyW"/);
  assert.throws(() => play.send({ type: "click" }), /type is "click"; it must be one of: pointermove/);
  assert.throws(() => play.send({ type: "keydown", code: "Space" }), /can't have "code"/);
  assert.throws(() => play.send({ type: "keydown" }), /`text` is undefined/);
  assert.throws(() => play.send({ type: "pointerdown", button: 9 }), /no button 9/);
  assert.throws(() => play.click([1]), /`at` is \[1\]/);
  assert.throws(() => play.advance("1"), /time to advance is "1"/);
  assert.throws(() => new Headless(() => ({})), /is a function; call that/);
  assert.throws(() => new Headless({ update: 1 }), /`update` is 1/);
});

test("buttons are pressed by the names that a game asks by, and the tools' keys are only keys", () => {
  const seen = [];
  const play = new Headless({ update: ({ input }) => seen.push([input.held("MouseLeft"), input.pressed("PadSouth"), input.click]) });
  play.press("F8").point([5, 6]).hold("MouseLeft").press("PadSouth").advance(2 / 60).release("MouseLeft").advance(1 / 60);
  assert.deepEqual(seen, [[true, true, { x: 5, y: 6 }], [true, false, undefined], [false, false, undefined]]);
});

test("a wrong setting, and a wrong value in a step, are named", () => {
  const settings = [[{ fps: 30 }, /can't have "fps"/], [{ size: 500 }, /`size` is 500/], [{ rate: "30" }, /`rate` is "30"/], [{ rate: 0 }, /rate is 0/], [{ seed: -1 }, /seed is -1/]];
  for (const [wrong, message] of settings) assert.throws(() => stepOf(undefined, wrong), message);
  const steps = [
    [({ random }) => random.range(5), /range's `high` is undefined/],
    [({ random }) => random.integer("1", 6), /integer's `low` is "1"/],
    [({ random }) => random.chance(), /`probability` is undefined/],
    [({ random }) => random.pick(5), /`choices` is 5/],
    [({ random }) => random.pointIn([0, 0, 5]), /`area` is \[0, 0, 5\]/],
    [({ input }) => input.held(32), /name is 32/],
    [({ input }) => input.stick(9, "left"), /`player` is 9/],
    [(step) => (step.timeScale = "2"), /`timeScale` is "2"/],
    [(step) => step.play("pop.wav"), /sound is "pop.wav"/],
    [() => Sound.tone("loud", 440, 1), /`wave` is "loud"/],
    [() => Sound.tone("sine", 440), /`seconds` is undefined/],
  ];
  for (const [update, message] of steps) assert.throws(() => stepOf(update), message);
  assert.equal(stepOf(() => {}).over, false, "no mistake has broken the next game");
});

test("sounds are counted by their source", async () => {
  const [pop, hum, ...files] = [Sound.tone("square", 440, 0.1), Sound.sweep("saw", 99, 88, 1), ...(await Promise.all(["a.mp3", "b.mp3"].map(Sound.load)))];
  const play = stepOf((step) => [pop, pop.pitch(2).volume(0.5), files[0].looped()].forEach((sound) => step.play(sound)));
  assert.deepEqual([pop, hum, ...files].map((sound) => play.timesPlayed(sound)), [2, 0, 1, 0]);
});

test("a replay notices a difference in a world, in what is drawn, in a property and in the random source", () => {
  const makers = [
    (change) => {
      const world = new World();
      const ball = world.add({ circle: 5 });
      return { update: (step) => [step.time > 0.7 && (ball.velocity = [change * 1e-9, 0]), world.step(step)] };
    },
    (change) => ({ draw: (context, { time }) => context.createLinearGradient(0, 0, 1, 1).addColorStop(time > 0.7 ? change : 0, "red") }),
    (change) => ({ update(step) { this.lives = step.time > 0.7 ? change : 0; } }),
    (change) => ({ update: (step) => step.time > 0.7 && change && step.random.chance(0.5) }),
  ];
  for (const make of makers) {
    const { recording, stateHash } = new Headless(make(0), { record: true, seed: 5 }).press("Space").advance(2);
    assert.equal(Headless.replay(make(0), recording).stateHash, stateHash);
    assert.throws(() => Headless.replay(make(1), recording), /between 0\.50 s and 1\.00 s/);
  }
});

test("a game's own stateHash keeps its recordings through a change of looks, and is asked for where draw needs a page", () => {
  const make = (draw) => ({ draw, stateHash: () => 3 });
  const { recording } = new Headless(make((context) => context.fill()), { record: true }).advance(1);
  assert.equal(Headless.replay(make(() => new Path2D()), recording).over, false);
  assert.throws(() => Headless.replay({ draw: () => new Path2D() }, recording), /give the game a `stateHash\(\)`/);
  assert.throws(() => Headless.replay({}, "{ nonsense }\n"), /in the recording, line 1/);
  assert.throws(() => Headless.replay({}, ""), /empty/);
  assert.throws(() => new Headless({}).recording, /isn't recorded/);
});

test("a game may play another within its own step, and a thousand may be kept", () => {
  const counter = () => ({ steps: 0, update() { this.steps++; } });
  const all = Array.from({ length: 1000 }, () => new Headless(counter()));
  const outer = stepOf((step) => all.forEach((play) => play.advance(3 * step.dt)));
  assert.ok(all.every(({ game }) => game.steps === 3));
  assert.throws(() => Object.assign(outer.game, { update: () => outer.advance(1) }) && outer.advance(1), /from its own `update`/);
});
