// Fails unless the site in the folder that is named plays `chase`. `cargo xtask release-check` calls it.
import { launch, serve } from "./harness.js";

const [browser, server] = await Promise.all([launch(), serve(process.argv[2])]);
try {
  const page = await browser.newPage();
  await page.goto(`${server.base}/index.html`);
  // The square passes over this point after about half a second.
  await page.waitForFunction(() => document.querySelector("canvas").getContext("2d").getImageData(420, 400, 1, 1).data.join() === "255,128,128,255");
} finally {
  await browser.close();
}
