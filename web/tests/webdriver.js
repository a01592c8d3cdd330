// Firefox and WebKitGTK, which Playwright can't drive. Both take WebDriver's commands: one over Marionette, the other over HTTP.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { folder } from "./harness.js";

/** The milliseconds that anything may take. */
const PATIENCE = 90_000;
/** WebDriver's characters for keys that type none. */
const KEYS = { Space: " ", Control: "\uE009", ArrowUp: "\uE013", ArrowRight: "\uE014" };
/** With no name resolved, Firefox can reach nothing but loopback. */
const PREFERENCES = {
  "marionette.port": 0,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "app.update.disabledForTesting": true,
  "app.normandy.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

/** What `attempt` gives, once that is true. */
export async function until(attempt, what = attempt) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
    const found = await attempt();
    if (found) return found;
  }
  throw new Error(`this never came true: ${what}`);
}

/** Programs that share a scratch home, and end together with all that they started. */
class Programs {
  home = mkdtempSync(join(folder, "home-"));
  #children = [];

  constructor() {
    process.prependListener("exit", () => this.end());
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  }

  /** It throws if the program is missing. */
  async start(program, args, env) {
    const child = spawn(program, args, { env: { PATH: process.env.PATH, HOME: this.home, ...env }, detached: true, stdio: ["ignore", "ignore", "ignore", "pipe"] });
    await once(child, "spawn");
    this.#children.push(child);
    return child;
  }

  end() {
    const running = this.#children.splice(0).filter(({ exitCode, signalCode }) => (exitCode ?? signalCode) === null);
    for (const { pid } of running.reverse()) process.kill(-pid);
    return Promise.all(running.map((child) => once(child, "exit")));
  }
}

/** The part of Playwright's `Page` that the tests of every browser use. `send` takes a command by its name in Marionette and its path in HTTP. */
function pageOf(send, close) {
  const perform = (type, ...actions) => send("PerformActions", "actions", { actions: [{ type, id: type, actions }] });
  const key = (type) => (name) => ({ type, value: KEYS[name] ?? name });
  const [down, up] = ["keyDown", "keyUp"].map(key);
  const move = (x, y) => ({ type: "pointerMove", x, y });
  return {
    close,
    goto: (url) => send("Navigate", "url", { url }),
    screenshot: async () => Buffer.from(await send("TakeScreenshot", "screenshot"), "base64"),
    async evaluate(act, argument) {
      // With `eval` it runs among the page's own globals.
      const args = [`(async () => JSON.stringify([await (${act})(${JSON.stringify(argument)})]))()`];
      return JSON.parse(await send("ExecuteScript", "execute/sync", { script: "return window.eval(arguments[0])", args }))[0];
    },
    mouse: {
      move: (x, y) => perform("pointer", move(x, y)),
      click: (x, y) => perform("pointer", move(x, y), { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }),
    },
    keyboard: {
      down: (name) => perform("key", down(name)),
      up: (name) => perform("key", up(name)),
      press: (name) => perform("key", down(name), up(name)),
      type: (text) => perform("key", ...[...text].flatMap((letter) => [down(letter), up(letter)])),
    },
  };
}

/** Sends commands on a Marionette socket, where each message is its length in bytes, a colon and JSON. */
function marionette(socket) {
  const waiting = [];
  let unread = Buffer.alloc(0);
  // A reset is followed by the close.
  socket.on("error", () => {}).on("close", () => waiting.forEach((answer) => answer({ message: "Firefox has gone" })));
  socket.on("data", (more) => {
    unread = Buffer.concat([unread, more]);
    for (let start, end; (start = unread.indexOf(":") + 1) && (end = start + parseInt(unread.subarray(0, start))) <= unread.length; unread = unread.subarray(end)) {
      // The greeting has no id.
      const { 1: id, 2: error, 3: result } = JSON.parse(unread.subarray(start, end));
      waiting[id]?.(error, result);
    }
  });
  return (name, _, parameters = { full: false }) => new Promise((resolve, reject) => {
    const id = waiting.push((error, result) => (error ? reject(new Error(error.message)) : resolve(result?.value))) - 1;
    if (socket.destroyed) return reject(new Error("Firefox has gone"));
    const message = JSON.stringify([0, id, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
  });
}

async function startFirefox(programs) {
  writeFileSync(join(programs.home, "user.js"), Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`).join(""));
  await programs.start(process.env.FIREFOX ?? "firefox-esr", ["--headless", "--marionette", "--profile", programs.home]);
  const port = await until(() => Number(readFileSync(join(programs.home, "MarionetteActivePort"), { encoding: "utf8", flag: "a+" })));
  const send = marionette(connect(port, "127.0.0.1"));
  await send("NewSession", "", { timeouts: { script: PATIENCE } });
  await send("SetWindowRect", "", { width: 1280, height: 900 });
  return send;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startWebKit(programs) {
  const [display] = await once((await programs.start("Xvfb", ["-displayfd", "3", "-screen", "0", "1280x900x24"])).stdio[3], "data");
  const port = await freePort();
  await programs.start("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { DISPLAY: `:${parseInt(display)}` });
  async function request(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await until(() => request("status").catch(() => false));
  const { sessionId } = await request("session", { capabilities: { alwaysMatch: { timeouts: { script: PATIENCE } } } });
  const send = (_, path, body) => request(`session/${sessionId}/${path}`, body);
  await send("", "window/rect", { width: 1280, height: 900 });
  return send;
}

async function open(start) {
  const programs = new Programs();
  try {
    return pageOf(await start(programs), () => programs.end());
  } catch (error) {
    await programs.end();
    throw error;
  }
}

export const firefox = () => open(startFirefox);
export const webkit = () => open(startWebKit);
