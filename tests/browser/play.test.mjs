// Drives the pages in Chromium. `cargo test` writes them, and sets CHROMIUM and GRIDJUDGE.
// The parts run in one process, so that they share one browser.
import "./algorithms.mjs";
import "./controls.mjs";
import "./state.mjs";
import "./layout.mjs";
import "./report.mjs";
