// One browser for all the tests, and the ways in which they use the page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

const executablePath = process.env.BROWSER;
export const IS_FIREFOX = executablePath.includes("firefox");
// An ordinary Firefox is driven by WebDriver BiDi. From 1.66 on, Playwright sends a command that ESR 153 lacks.
const browser = await (IS_FIREFOX ?
  firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: { "ui.useOverlayScrollbars": 1 } }) :
  chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }));
after(() => browser.close());

/** Opening a tab takes longer than most tests, so those without options take turns in one. */
let sharedTab;

async function openTab(options) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith("file:") || faults.push(request.url()));
  return { page, faults };
}

/** For a test that changes its tab for good. */
export const OWN_TAB = {};

export const phone = (width, height) => ({ viewport: { width, height }, isMobile: true, hasTouch: true });

/** Runs `body` on the page as it first opens, which must log no error and fetch nothing. */
export function pageTest(name, body, options) {
  test(name, async () => {
    const { page, faults } = options ? await openTab(options) : sharedTab ??= await openTab();
    await page.goto(pathToFileURL("play.html").href);
    try {
      await body(page);
      assert.deepEqual(faults.splice(0), []);
    } finally {
      await (options ? page.close() : page.evaluate(() => {
        sessionStorage.clear();
        Storage.prototype.setItem = () => {};
      }));
    }
  });
}

export async function fill(page, values) {
  for (const [id, value] of Object.entries(values)) await page.fill(`#${id}`, String(value));
}

export async function clickCell(page, side, row, col) {
  const { width } = await page.locator("#tromino-board").boundingBox();
  await page.click("#tromino-board", { position: { x: ((col - 0.5) * width) / side, y: ((row - 0.5) * width) / side } });
}

/** The colour of each cell on the screen, off-centre so as to miss its number. */
export const colours = (page, side) => page.evaluate((side) => {
  const canvas = document.getElementById("tromino-board");
  const at = (line) => ((line + 0.25) * canvas.width) / side;
  const pixel = (cell) => canvas.getContext("2d").getImageData(at(cell % side), at(Math.floor(cell / side)), 1, 1).data.join();
  return Array.from({ length: side * side }, (_, cell) => pixel(cell));
}, side);

export const status = (page) => page.textContent("#tromino-status");

export const choose = (page, id) => page.click(`label:has(#${id})`);

export const values = (page, ...ids) => page.evaluate((ids) => ids.map((id) => document.getElementById(id).value), ids);

export const picture = (page, view = "tromino") => page.evaluate((id) => document.getElementById(id).toDataURL(), `${view}-board`);

/** Replaces a field's text a key at a time, as a person does. */
export async function type(page, id, text) {
  await page.focus(`#${id}`);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
}

/** From here on, the page's time passes only by `page.clock.fastForward`. */
export async function freezeTime(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}
