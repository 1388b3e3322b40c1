// Drives the pages in Chromium or Firefox. `cargo test` writes them, and sets BROWSER and GRIDJUDGE.
// The parts run in one process, so that they share one browser.
import { IS_FIREFOX } from "./support.mjs";
import "./controls.mjs";
import "./report.mjs";

// Firefox is slow to drive, and cannot be given colour schemes or be sent back to another page.
if (!IS_FIREFOX) {
  await Promise.all([import("./algorithms.mjs"), import("./state.mjs"), import("./layout.mjs")]);
}
