// The pages that `--report` writes.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { pageTest, phone } from "./support.mjs";

const open = (page, name) => page.goto(pathToFileURL(name).href);
const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - screen.width);

pageTest("on a phone, a test's row fits and leads to its failing case, and Back returns", async (page) => {
  await open(page, "judged.html");
  assert.equal(await overflow(page), 0);
  const reason = await page.locator("tr:has(a) td:last-child").first().boundingBox();
  assert.ok(reason.width > 300, `the reason is ${reason.width} px wide`);

  await page.locator("tr", { hasText: "case 46" }).locator("a").click();
  assert.match(await page.textContent(":target ~ h3"), /^input \(testdata\/cses2423\/tests\/\S+\.in\)$/);
  assert.match(await page.textContent(":target ~ pre mark"), /^> +47 \| \d+ \d+$/);
  await page.goBack();
  assert.equal(await page.locator(":target").count(), 0);
}, phone(390, 844));

pageTest("on a phone, the replay command is code that wraps", async (page) => {
  await open(page, "fuzzed.html");
  assert.match(await page.textContent("pre code"), /^gridjudge judge cses2423 .* --test /);
  assert.equal(await overflow(page), 0);
}, phone(390, 844));
