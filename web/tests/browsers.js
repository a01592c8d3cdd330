// Runs the same tests in Chromium, Firefox and WebKitGTK.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { folder, launch, onDisk, write } from "./harness.js";
import { firefox, until, webkit } from "./webdriver.js";

async function chromium() {
  const browser = await launch();
  return Object.assign(await browser.newPage(), { close: () => browser.close() });
}

function gatherErrors() {
  window.errors = [];
  addEventListener("error", ({ message }) => window.errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.errors.push(`${reason}`));
}

/** A page, which can also `open` a file of the scratch folder and wait `until` a function is true there. */
export async function start(browser) {
  const page = await browser();
  let visits = 0;
  const check = async () => assert.deepEqual(await page.evaluate(() => window.errors?.splice(0) ?? []), []);
  return Object.assign(page, {
    check,
    async open(name, ending = "") {
      if (visits > 0) await check();
      // WebDriver can't run a script before a page's own, so a copy of the page has it.
      const html = readFileSync(join(folder, name), "utf8").replace(/<meta charset.*?>/, `$&<script>(${gatherErrors})()</script>`);
      await page.goto(onDisk(write(`${name}.${visits++}.html`, html)) + ending);
      assert.ok(await page.evaluate(() => "errors" in window), "the page must name its charset");
    },
    until: (act, argument) => until(async () => (await page.evaluate(act, argument)) || check(), act),
  });
}

/** Runs tests, by their names, in each browser. They get its page and its name, and fail on any uncaught error. */
export function inEachBrowser(tests) {
  for (const [name, browser] of Object.entries({ Chromium: chromium, Firefox: firefox, WebKit: webkit })) {
    describe(`in ${name}`, () => {
      let page;
      before(async () => (page = await start(browser)));
      after(() => page?.close());
      for (const [title, act] of Object.entries(tests)) test(`${title} in ${name}`, () => act(page, name).finally(page.check));
    });
  }
}
