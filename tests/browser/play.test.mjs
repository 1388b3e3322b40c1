/* global coverBoard, dominoObstacle, dominoRows, colourTiles */
// Drives ./play.html in Chromium. `cargo test` writes the page, and sets CHROMIUM and GRIDJUDGE.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

const solve = (input, ...args) => execFileSync(process.env.GRIDJUDGE, ["solve", ...args], { input, encoding: "utf8" });

/** Runs `body` on a fresh page, which must log no error and fetch nothing. */
function pageTest(name, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith("file:") || faults.push(request.url()));
    await page.goto(pathToFileURL("play.html").href);
    await body(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

async function fill(page, values) {
  for (const [id, value] of Object.entries(values)) await page.fill(`#${id}`, String(value));
}

async function clickCell(page, side, row, col) {
  const { width } = await page.locator("#tromino-board").boundingBox();
  await page.click("#tromino-board", { position: { x: ((col - 0.5) * width) / side, y: ((row - 0.5) * width) / side } });
}

/** The colour of each cell on the screen, off-centre so as to miss its number. */
const colours = (page, side) => page.evaluate((side) => {
  const canvas = document.getElementById("tromino-board");
  const at = (line) => ((line + 0.25) * canvas.width) / side;
  const pixel = (cell) => canvas.getContext("2d").getImageData(at(cell % side), at(Math.floor(cell / side)), 1, 1).data.join();
  return Array.from({ length: side * side }, (_, cell) => pixel(cell));
}, side);

const status = (page) => page.textContent("#tromino-status");

pageTest("the page's algorithms give what the Rust solutions give", async (page) => {
  for (const [k, row, col] of [[1, 1, 2], [2, 1, 1], [2, 3, 2], [3, 8, 5], [5, 17, 2], [7, 100, 29]]) {
    for (const flags of [[], ["--textbook"]]) {
      const [labels, shades] = await page.evaluate(([k, row, col, textbook]) => {
        const { labels } = coverBoard(k, row - 1, col - 1, textbook);
        return [[...labels], colourTiles(labels, 2 ** k)];
      }, [k, row, col, flags.length > 0]);
      assert.deepEqual(labels, solve(`${k} ${row} ${col}`, "tromino", ...flags).trim().split(/\s/).map(Number));
      const clashes = (cell, next) => next < labels.length && labels[cell] !== labels[next] && shades[labels[cell]] === shades[labels[next]];
      assert.ok(!labels.some((_, cell) => clashes(cell, cell + 2 ** k) || ((cell + 1) % 2 ** k > 0 && clashes(cell, cell + 1))));
    }
  }
  const cases = [];
  for (let n = 1; n <= 9; n++) {
    for (let m = 1; m <= 9; m++) for (let k = 0; (n * m) % 2 === 0 && k <= (n * m) / 2; k++) cases.push([n, m, k]);
  }
  const answers = await page.evaluate((cases) => cases.map((c) => (dominoObstacle(...c) ? "NO" : ["YES", ...dominoRows(...c)].join("\n"))), cases);
  assert.equal(`${answers.join("\n")}\n`, solve(`${cases.length} ${cases.flat().join(" ")}`, "cf1551d2", "--large"));
});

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
  await fill(page, { k: 7 });
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("step").valueAsNumber > 50);
  await page.click("text=Pause");
  assert.match(await status(page), /of 5461/);
});

pageTest("the keyboard alone is enough", async (page) => {
  for (let tabs = 0; tabs < 6; tabs++) await page.keyboard.press("Tab");
  for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  assert.match(await status(page), /covers row 3, column 5/);
  for (const key of ["s", "]"]) await page.keyboard.press(key);
  assert.deepEqual([await page.inputValue("#row"), await page.inputValue("#step")], ["3", "1"]);
});

pageTest("dominoes redraw live, and a NO has its reason", async (page) => {
  await page.click("text=Dominoes >> nth=0");
  const picture = () => page.evaluate(() => document.getElementById("domino-board").toDataURL());
  const before = await picture();
  for (const [values, message] of [
    [{ horizontal: 4 }, /^NO.*at least 5/],
    [{ horizontal: 6 }, /^NO.*k is odd/],
    [{ m: 9 }, /^NO.*63 cells/],
    [{ n: 2, horizontal: 9 }, /^NO.*at most 8/],
    [{ n: 7, m: 10 }, /^YES: 9 horizontal/],
  ]) {
    await fill(page, values);
    assert.match(await page.textContent("#domino-status"), message);
  }
  assert.notEqual(await picture(), before);
});

pageTest("it fits a phone, in the dark", async (page) => {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 320));
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(22, 24, 29)");
  await clickCell(page, 8, 8, 8);
  assert.match(await status(page), /covers row 8, column 8/);
}, { viewport: { width: 320, height: 640 }, colorScheme: "dark", deviceScaleFactor: 2 });
