// What each control does, and what the page says about it.
import assert from "node:assert/strict";

import { choose, clickCell, colours, fill, freezeTime, OWN_TAB, pageTest, picture, status } from "./support.mjs";

pageTest("a click reveals one tile, Show all the rest, and a new board hides them", async (page) => {
  await fill(page, { row: 1, col: 1, k: 2 });
  const hidden = await colours(page, 4);
  const changed = async () => (await colours(page, 4)).flatMap((colour, cell) => (colour === hidden[cell] ? [] : [cell]));
  await clickCell(page, 4, 4, 1);
  assert.equal(await status(page), "Tile 5 covers row 4, column 1.");
  assert.deepEqual(await changed(), [8, 12, 13]);
  await page.click("#show-all");
  assert.equal((await changed()).length, 15);
  await page.click("text=In reading order");
  await clickCell(page, 4, 4, 1);
  assert.match(await status(page), /^Tile 4 /);
  await page.click("#new-board");
  assert.equal((await changed()).length, 2);
});

pageTest("the special cell is typed or clicked, and a bad value is named", async (page) => {
  for (const [values, message] of [
    [{ row: "" }, /^The row is empty/],
    [{ row: 0 }, /from 1 to 8/],
    [{ row: 2, col: 9 }, /^The column must be/],
    [{ col: "３", k: 8 }, /^k must be a whole number from 1 to 7/],
    [{ k: 3 }, /^$/],
  ]) {
    await fill(page, values);
    assert.match(await page.textContent("#tromino-error"), message);
  }
  await page.click("text=Makes it special");
  await clickCell(page, 8, 7, 2);
  assert.deepEqual([await page.inputValue("#row"), await page.inputValue("#col")], ["7", "2"]);
});

pageTest("the recursion steps both ways, and plays", async (page) => {
  for (const id of ["forward", "forward", "forward", "back"]) await page.click(`#${id}`);
  assert.match(await status(page), /^Tile 2 of 21 goes at the centre of the outlined 4 × 4 square/);
  await freezeTime(page);
  await fill(page, { k: 7 });
  await page.click("#play");
  await page.clock.fastForward(1000);
  await page.click("text=Pause");
  assert.match(await status(page), /^Tile 2\d\d of 5461/);
}, OWN_TAB);

pageTest("the keyboard alone is enough", async (page) => {
  for (let tabs = 0; tabs < 5; tabs++) await page.keyboard.press("Tab");
  for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  assert.match(await status(page), /covers row 3, column 5/);
  for (const key of ["s", "]"]) await page.keyboard.press(key);
  assert.deepEqual([await page.inputValue("#row"), await page.inputValue("#step")], ["3", "1"]);
});

pageTest("dominoes redraw live, and a NO has its reason", async (page) => {
  await page.click("text=Dominoes >> nth=0");
  const before = await picture(page, "domino");
  for (const [values, message] of [
    [{ horizontal: 4 }, /^NO.*at least 5/],
    [{ horizontal: 6 }, /^NO.*k is odd/],
    [{ m: 9 }, /^NO.*63 cells/],
    [{ n: 2, horizontal: 9 }, /^NO.*at most 8/],
    [{ n: 1, m: 1 }, /^NO.*has 1 cell,/],
    [{ n: 7, m: 10, horizontal: 9 }, /^YES: 9 horizontal/],
  ]) {
    await fill(page, values);
    assert.match(await page.textContent("#domino-status"), message);
  }
  assert.notEqual(await picture(page, "domino"), before);
});

pageTest("the hint says what a click will do, in good English", async (page) => {
  assert.equal(await status(page), "The 8 × 8 board takes 21 tiles. Click a cell to reveal its tile.");
  await choose(page, "click-moves");
  assert.match(await status(page), /Click a cell to make it special.$/);
  await clickCell(page, 8, 3, 3);
  assert.match(await status(page), /Click a cell to make it special.$/);
  await fill(page, { k: 1 });
  await choose(page, "click-reveals");
  await page.click("#show-all");
  assert.equal(await status(page), "The 2 × 2 board is covered by 1 tile. Click a cell to name its tile.");
});

pageTest("nothing plays unseen", async (page) => {
  await freezeTime(page);
  for (const [leave, comeBack] of [
    [() => choose(page, "view-domino"), () => choose(page, "view-tromino")],
    // A headless tab is never hidden.
    [() => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange"))), () => {}],
    [async () => {
      await page.evaluate(() => {
        document.body.style.paddingBottom = "200vh";
        scrollTo(0, document.body.scrollHeight);
      });
      await page.waitForSelector("#play:text-is('Play')");
    }, () => {}],
  ]) {
    await page.click("#play");
    assert.equal(await page.textContent("#play"), "Pause");
    const step = await page.inputValue("#step");
    await leave();
    await page.clock.fastForward(5000);
    await comeBack();
    assert.deepEqual([await page.textContent("#play"), await page.inputValue("#step")], ["Play", step]);
  }
}, OWN_TAB);

pageTest("no YES or NO stands beside a rejected k", async (page) => {
  await choose(page, "view-domino");
  await fill(page, { horizontal: 99 });
  assert.doesNotMatch(await page.textContent("#domino-status"), /YES|NO/);
  await fill(page, { horizontal: 9 });
  assert.match(await page.textContent("#domino-status"), /^YES/);
});
