// The page on phones, in the dark and in forced colours.
import assert from "node:assert/strict";

import { choose, clickCell, fill, pageTest, phone, status } from "./support.mjs";

/** Where the elements that are shown lie on the page. */
const boxes = (page, selector) => page.$$eval(selector, (all) => all.filter((one) => one.checkVisibility()).map((one) => {
  const { left, top, right, bottom } = one.getBoundingClientRect();
  return { name: one.id || one.textContent, left, right, top: top + scrollY, bottom: bottom + scrollY };
}));

const CONTROLS = "button, .choice label, .fields input, [type=range]";

for (const [width, height, inView] of [
  [320, 640, "canvas"],
  [390, 844, "canvas, button, [type=range]"],
  [844, 390, `canvas, .status, ${CONTROLS}`],
]) {
  pageTest(`at ${width}x${height} the board is in view, and no control moves`, async (page) => {
    for (const [view, changes] of Object.entries({
      tromino: [{ step: 1 }, { step: 3 }, { k: 7, step: 1 }, { col: "" }],
      domino: [{ horizontal: 6 }, { n: 100 }, { m: "" }],
    })) {
      await choose(page, `view-${view}`);
      const before = await boxes(page, CONTROLS);
      for (const change of changes) {
        await fill(page, change);
        assert.deepEqual(await boxes(page, CONTROLS), before);
        assert.deepEqual((await boxes(page, inView)).filter(({ bottom }) => bottom > height), []);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        const overflows = (slots) => slots.some((slot) => slot.lastElementChild.offsetHeight > slot.offsetHeight);
        assert.ok(!await page.$$eval(".slot", overflows), JSON.stringify(change));
      }
    }
  }, phone(width, height));
}

pageTest("rows and columns are numbered in line with their cells, and no numbers touch", async (page) => {
  for (const [view, change, rows, cols] of [
    ...[1, 3, 4, 5, 6, 7].map((k) => ["tromino", { k }, 2 ** k, 2 ** k]),
    ...[[7, 10], [1, 100], [100, 1], [19, 37]].map(([n, m]) => ["domino", { n, m }, n, m]),
  ]) {
    if (!await page.isVisible(`#${view}`)) await choose(page, `view-${view}`);
    await fill(page, change);
    // A board that has changed its size is numbered again in the next frame.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const [board] = await boxes(page, "canvas");
    for (const [ruler, count, from, to] of [["across", cols, "left", "right"], ["down", rows, "top", "bottom"]]) {
      const numbers = await boxes(page, `.${ruler} span`);
      const where = `${ruler} on ${rows}x${cols}`;
      assert.ok(numbers.length >= (count <= 10 ? count : 4), where);
      numbers.forEach((number, index) => {
        const centre = board[from] + ((number.name - 0.5) * (board[to] - board[from])) / count;
        assert.ok(Math.abs((number[from] + number[to]) / 2 - centre) < 1, where);
        assert.ok(index === 0 || number[from] - numbers[index - 1][to] >= 2, where);
        assert.ok(number.left >= 0 && number.right <= 390 && number.bottom - number.top >= 11, where);
      });
    }
  }
}, phone(390, 844));

pageTest("in forced colours a chosen switch, a greyed button and a rejected field stand out", async (page) => {
  await fill(page, { row: 0 });
  const style = (selector, name) => page.$eval(selector, (one, name) => getComputedStyle(one)[name], name);
  for (const [one, other, name] of [
    ...["views", "click", "order"].map((id) => [`#${id} label:has(:checked)`, `#${id} label:not(:has(:checked))`, "backgroundColor"]),
    ["#back", "#forward", "borderStyle"],
    ["#row", "#col", "borderStyle"],
  ]) {
    assert.notEqual(await style(one, name), await style(other, name), one);
  }
}, { ...phone(390, 844), forcedColors: "active" });

pageTest("a dense screen in the dark takes clicks", async (page) => {
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(22, 24, 29)");
  await clickCell(page, 8, 8, 8);
  assert.match(await status(page), /covers row 8, column 8/);
}, { viewport: { width: 320, height: 640 }, colorScheme: "dark", deviceScaleFactor: 2 });
