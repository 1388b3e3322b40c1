/* global coverBoard, dominoObstacle, dominoRows, colourTiles */
// Holds the page's copy of the algorithms to the Rust solutions.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { pageTest } from "./support.mjs";

const solve = (input, ...args) => execFileSync(process.env.GRIDJUDGE, ["solve", ...args], { input, encoding: "utf8" });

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
