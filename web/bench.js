// Times the package beside its peers. `cargo xtask bench web` runs it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { World } from "carom";
import Matter from "matter-js";
import { allowSlowWebGL, bare, carom, internals, launch, onDisk, root, write } from "./tests/harness.js";

/** The mean milliseconds of each runner, which take turns of ten calls. */
function race(calls, ...runners) {
  const totals = runners.map(() => 0);
  for (let turn = 0; turn < calls / 10; turn++) {
    runners.forEach((run, n) => {
      const start = performance.now();
      for (let call = 0; call < 10; call++) run();
      totals[n] += performance.now() - start;
    });
  }
  return totals.map((total) => total / calls);
}

function gas() {
  const scene = join(root, "bench/scenes/gas.toml");
  const [width, height] = JSON.parse(/size = (.*)/.exec(readFileSync(scene, "utf8"))[1]);
  const discs = carom("trace", scene, "--seconds", "0").trim().split("\n").slice(1).map((row) => row.split(",").slice(2).map(Number));
  const world = new World({ area: [0, 0, width, height] });
  const bodies = discs.map(([x, y, vx, vy]) => world.add({ circle: 4, position: [x, y], velocity: [vx, vy] }));

  const { Bodies, Body, Composite, Engine } = Matter;
  const engine = Engine.create({ gravity: { scale: 0 } });
  const ideal = { restitution: 1, friction: 0, frictionAir: 0, frictionStatic: 0, inertia: Infinity };
  const theirs = discs.map(([x, y, vx, vy]) => {
    const disc = Bodies.circle(x, y, 4, ideal);
    Body.setVelocity(disc, { x: vx / 60, y: vy / 60 });
    return disc;
  });
  const walls = [[-50, height / 2, 100, height], [width + 50, height / 2, 100, height], [width / 2, -50, width, 100], [width / 2, height + 50, width, 100]];
  Composite.add(engine.world, [...theirs, ...walls.map((wall) => Bodies.rectangle(...wall, { isStatic: true }))]);

  const energies = () => [bodies, theirs].map((all) => all.reduce((sum, { speed }) => sum + speed * speed, 0));
  const before = energies();
  const [ours, matter] = race(120, () => world.step(1 / 60), () => Engine.update(engine, 1000 / 60));
  const kept = energies().map((energy, n) => `${((100 * energy) / before[n]).toFixed(1)}%`);
  console.log(`gas, a step: Carom ${ours.toFixed(1)} ms, matter-js ${matter.toFixed(1)} ms, ${(matter / ours).toFixed(1)} times; energy kept ${kept.join(" and ")}`);
}

/** Runs in the page. Each frame is flushed outside the time, so that only the script's part counts. */
async function frames({ Advance, Paint }) {
  const { instance, canvas, host } = await window.carom;
  const plain = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 }).getContext("2d");
  const colors = ["tomato", "gold", "limegreen", "deepskyblue", "orchid", "white"];
  const between = (low, high) => low + Math.random() * (high - low);
  const sprites = Array.from({ length: 100_000 }, (_, n) =>
    ({ x: between(0, 1280), y: between(0, 720), vx: between(-3, 3), vy: between(-3, 3), size: between(1.5, 4), alpha: between(0.2, 1), color: colors[n % 6], round: Math.random() < 0.5 }));
  const byHand = () => {
    Object.assign(plain, { globalAlpha: 1, fillStyle: "#444" }).fillRect(0, 0, 1280, 720);
    for (const it of sprites) {
      if ((it.x += it.vx) < 0 || it.x > 1280) it.vx = -it.vx;
      if ((it.y += it.vy) < 0 || it.y > 720) it.vy = -it.vy;
      plain.globalAlpha = it.alpha;
      plain.fillStyle = it.color;
      if (it.round) {
        plain.beginPath();
        plain.arc(it.x, it.y, it.size, 0, 2 * Math.PI);
        plain.fill();
      } else plain.fillRect(it.x - it.size, it.y - it.size, 2 * it.size, 2 * it.size);
    }
  };
  // With no GPU, copying WebGL's picture waits for it to be drawn in software, which isn't the script's time.
  const context = canvas.getContext("2d");
  let waited = 0;
  context.drawImage = (...values) => {
    waited -= performance.now();
    CanvasRenderingContext2D.prototype.drawImage.apply(context, values);
    waited += performance.now();
  };
  // The page's own frames can't come between these.
  host.paused = false;
  const times = [[], []];
  for (let frame = 0; frame < 9; frame++) {
    [[() => [instance.ask(Advance, 0.0166), instance.ask(Paint)], context], [byHand, plain]].forEach(([draw, target], n) => {
      const start = performance.now() + (waited = 0);
      draw();
      times[n].push(performance.now() - start - waited);
      target.getImageData(0, 0, 1, 1);
    });
  }
  return times.map((all) => all.sort((a, b) => a - b)[4]);
}

async function small() {
  carom("export", join(root, "bench/scenes/small.toml"), "-o", "small.html");
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
  await page.addInitScript(allowSlowWebGL);
  await page.goto(bare("small.html"));
  await page.waitForFunction(() => document.querySelector("canvas")?.width === 1280);
  const { Request } = await import(onDisk(write("boundary.mjs", await internals("esm", "boundary"))));
  const [ours, plain] = await page.evaluate(frames, Request);
  console.log(`small, script time in a frame: Carom ${ours.toFixed(1)} ms, a plain Canvas 2D loop ${plain.toFixed(1)} ms`);
  await browser.close();
}

gas();
await small();
