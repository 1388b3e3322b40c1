// The pages that `--report` writes.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { IS_FIREFOX, OWN_TAB, pageTest, phone } from "./support.mjs";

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
  await page.evaluate(() => history.back());
  await page.waitForSelector(":target", { state: "detached" });
}, phone(390, 844));

pageTest("on a phone, the replay command is code that wraps", async (page) => {
  await open(page, "fuzzed.html");
  assert.match(await page.textContent("pre code"), /^gridjudge judge cses2423 .* --test /);
  assert.equal(await overflow(page), 0);
}, phone(390, 844));

pageTest("on a phone, the first difference in a long line is in view, and no heading is a whole path", async (page) => {
  await open(page, "long.html");
  assert.deepEqual(await page.locator("mark").allTextContents(), ["7", "6"]);
  for (const mark of await page.locator("mark").all()) {
    const { x, width } = await mark.boundingBox();
    assert.ok(x > 0 && x + width < 390, `the mark is at ${x}`);
  }
  assert.doesNotMatch((await page.locator("h1, h2, h3").allTextContents()).join(" "), /[ (]\//);
}, phone(390, 844));

pageTest("verify gives the limit, each row's share of it and a legend, and opens its tests by keyboard", async (page) => {
  await open(page, "verified.html");
  assert.match(await page.textContent("h2"), /time limit of 1 s/);
  assert.match(await page.textContent(".legend"), /green verdict is the expected one/);
  const row = page.locator("tr", { hasText: "parity.c" });
  const [, milliseconds] = (await row.textContent()).match(/(\d+\.\d) ms/);
  assert.ok(Math.abs(await row.locator("meter").getAttribute("value") - milliseconds / 1000) < 0.001);
  assert.match(await row.locator("summary").textContent(), /^tests.*fails tests\/large-then-small/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.match(await page.locator("li:visible").first().textContent(), /tests\/large-then-small AC in [\d.]+ ms/);
}, OWN_TAB);

pageTest("on a phone, no cell of verify's grid overprints another, and a tap opens a row's tests", async (page) => {
  await open(page, "verified.html");
  assert.equal(await overflow(page), 0);
  const overprints = (cells) => cells.some((cell) => cell.scrollWidth > cell.clientWidth);
  assert.ok(!await page.$$eval("th, td", overprints));
  // Firefox cannot be given a touch screen.
  await page.locator("tr", { hasText: "parity.c" }).locator("summary")[IS_FIREFOX ? "click" : "tap"]();
  assert.match(await page.locator("li:visible").first().textContent(), /WA in .* case \d/);
}, phone(390, 844));
