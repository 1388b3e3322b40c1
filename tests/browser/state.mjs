// The user's work outlasts typing, the other controls, and leaving the page.
import assert from "node:assert/strict";

import { choose, clickCell, colours, fill, OWN_TAB, pageTest, picture, type, values } from "./support.mjs";

pageTest("Back, Forward and reload return to the same switches, fields and boards", async (page) => {
  await fill(page, { k: 2, row: 4, col: 1 });
  await choose(page, "textbook");
  await clickCell(page, 4, 1, 4);
  await page.click("#forward");
  await choose(page, "click-moves");
  await fill(page, { col: 77 });
  await choose(page, "view-domino");
  await fill(page, { n: 4, m: 6, horizontal: 8 });
  const dominoes = await picture(page, "domino");
  await choose(page, "view-tromino");
  await page.click("#forward");
  const trominoes = await picture(page);
  const address = page.url();
  for (const trip of [
    () => page.goto("about:blank").then(() => page.goBack()),
    () => page.goBack().then(() => page.goForward()),
    () => page.reload(),
  ]) {
    await choose(page, "view-domino");
    await trip();
    assert.equal(page.url(), address);
    assert.deepEqual(await page.$$eval(":checked", (all) => all.map(({ id }) => id)), ["view-domino", "click-moves", "textbook"]);
    assert.deepEqual([await page.isVisible("#tromino"), await page.isVisible("#domino")], [false, true]);
    assert.deepEqual(await values(page, "k", "row", "col", "step", "n", "m", "horizontal-slider"), ["2", "4", "1", "2", "4", "6", "8"]);
    assert.ok(await picture(page, "domino") === dominoes);
    await choose(page, "view-tromino");
    await page.waitForFunction((wanted) => document.getElementById("tromino-board").toDataURL() === wanted, trominoes);
  }
}, OWN_TAB);

pageTest("the page works with storage turned off", async (page) => {
  await page.addInitScript(() => Object.defineProperty(window, "sessionStorage", { get() { throw new Error("denied"); } }));
  await page.reload();
  await page.click("#forward");
  await page.reload();
  await page.click("#forward");
  assert.deepEqual(await values(page, "step"), ["1"]);
}, OWN_TAB);

pageTest("a rejected value leaves no trace of its first digits, in any field", async (page) => {
  await clickCell(page, 8, 8, 1);
  await page.click("#forward");
  for (const [view, typings] of Object.entries({
    tromino: [["row", "12"], ["row", "2.5"], ["col", "1x"], ["k", "12"]],
    domino: [["n", "101"], ["m", "2.5"], ["horizontal", "36"]],
  })) {
    await choose(page, `view-${view}`);
    await page.locator(`#${view} .fields input`).first().dispatchEvent("input");
    const before = await picture(page, view);
    for (const [id, text] of typings) {
      const [old] = await values(page, id);
      await type(page, id, text);
      await page.keyboard.press("Enter");
      assert.ok(await picture(page, view) === before, `${id} = ${text}`);
      assert.deepEqual(await page.$$eval("[aria-invalid=true]", (all) => all.map(({ id, value }) => [id, value])), [[id, text]]);
      await type(page, id, old);
    }
  }
});

pageTest("a smaller board takes the special cell and k with it, but not on the way to a larger one", async (page) => {
  await type(page, "k", "2");
  assert.deepEqual([...await values(page, "row", "col"), await page.getAttribute("#step", "max")], ["2", "4", "5"]);
  assert.equal(await page.textContent("#tromino-error"), "");
  await type(page, "row", "12");
  await type(page, "k", "4");
  assert.deepEqual([...await values(page, "row"), await page.textContent("#tromino-error")], ["12", ""]);
  await choose(page, "view-domino");
  await type(page, "m", "12");
  assert.deepEqual(await values(page, "horizontal"), ["19"]);
  await type(page, "n", "2");
  assert.deepEqual([...await values(page, "horizontal", "horizontal-slider"), await page.getAttribute("#horizontal-slider", "max")], ["12", "12", "12"]);
  assert.match(await page.textContent("#domino-status"), /^YES: 12 horizontal/);
  assert.equal(await page.textContent("#domino-error"), "");
});

pageTest("a tile revealed by hand stays until it is hidden on purpose", async (page) => {
  const isBare = async () => (await colours(page, 8)).filter((_, cell) => cell === 56 || cell === 63).reduce((a, b) => a === b);
  await clickCell(page, 8, 8, 1);
  for (const action of [
    () => page.click("#back", { force: true }),
    () => choose(page, "textbook"),
    () => page.click("#forward"),
    () => page.press("#tromino-board", "["),
    () => fill(page, { step: 2 }),
    () => fill(page, { row: 1 }),
    () => type(page, "k", "4").then(() => type(page, "k", "3")),
  ]) {
    await action();
    assert.ok(!await isBare(), String(action));
  }
  await page.click("#clear");
  assert.ok(await isBare());
});
