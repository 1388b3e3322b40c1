/* exported Board, PALETTE */
// Draws a grid of tiles on a canvas.

/** Paul Tol's "light" scheme, as in the command line's pictures. */
const PALETTE = ["#77aadd", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#ee8866", "#aaaa00"];
const INK = "#22262e";

/**
 * @typedef {object} Scene
 * @property {number} rows
 * @property {number} cols
 * @property {Int32Array} labels The tile on each cell; 0 for none.
 * @property {(label: number) => string} colour "" for a tile that is hidden.
 * @property {(cell: number) => string} text
 * @property {number} [special] A cell.
 * @property {number} [cursor] A cell.
 * @property {number} [callout] A cell whose text must be legible however small the cells are.
 * @property {Square} [outlined]
 */

class Board {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** @type {Scene | undefined} */
    this.scene = undefined;
    /** A cell's side, and the board's left edge, in the canvas's own pixels. */
    this.cell = 0;
    this.left = 0;
    const redraw = () => this.scene && this.draw(this.scene);
    new ResizeObserver(redraw).observe(/** @type {Element} */ (canvas.parentElement));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  }

  /**
   * @param {MouseEvent} event
   * @returns {number} The cell under the pointer, on a board that fills the canvas.
   */
  cellAt(event) {
    const { rows, cols } = this.scene ?? { rows: 1, cols: 1 };
    const box = this.canvas.getBoundingClientRect();
    /** @type {(offset: number, length: number, count: number) => number} */
    const line = (offset, length, count) => Math.max(0, Math.min(count - 1, Math.floor((offset / length) * count)));
    return line(event.clientY - box.top, box.height, rows) * cols + line(event.clientX - box.left, box.width, cols);
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.scene = scene;
    const width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    if (width === 0) return;
    this.cell = width / Math.max(scene.rows, scene.cols);
    this.left = (width - this.cell * scene.cols) / 2;
    // Setting the size also clears the canvas.
    [this.canvas.width, this.canvas.height] = [width, Math.round(this.cell * scene.rows)];
    const style = getComputedStyle(this.canvas);
    const [panel, text, ground, accent] = ["panel", "text", "ground", "accent"].map((name) => style.getPropertyValue(`--${name}`));
    const gap = Math.max(0.5, Math.min(this.cell / 22, 2.5 * devicePixelRatio));
    this.fillCells(scene, gap, (label) => (label > 0 && scene.colour(label) ? "" : panel), false);
    if (this.cell > 12) this.fillCells(scene, gap * 0.6, (label) => label > 0 && scene.colour(label) ? INK : "", true);
    this.fillCells(scene, this.cell > 12 ? gap * 1.3 : gap, (label) => (label > 0 ? scene.colour(label) : ""), true);
    this.writeCells(scene);
    if (scene.special !== undefined) this.markSpecial(scene.special, gap, text, ground);
    if (scene.outlined) this.frame(scene.outlined, text, ground);
    if (scene.cursor !== undefined) {
      this.frame({ top: Math.floor(scene.cursor / scene.cols), left: scene.cursor % scene.cols, side: 1 }, accent, ground);
    }
    if (scene.callout !== undefined && this.textSize(scene) === 0) this.callOut(scene, scene.callout, text, ground);
  }

  /**
   * @param {number} cell
   * @returns {[number, number]} Its top left corner.
   */
  corner(cell) {
    const cols = this.scene?.cols ?? 1;
    return [this.left + (cell % cols) * this.cell, Math.floor(cell / cols) * this.cell];
  }

  /**
   * Fills each cell, drawn in by `gap` except towards the rest of its tile.
   * @param {Scene} scene
   * @param {number} gap
   * @param {(label: number) => string} colour "" to leave a cell out.
   * @param {boolean} joined
   */
  fillCells({ labels, cols }, gap, colour, joined) {
    const [near, far] = [Math.floor(gap), Math.ceil(gap)];
    let last = "";
    labels.forEach((label, cell) => {
      const fill = colour(label);
      if (!fill) return;
      if (fill !== last) this.pen.fillStyle = last = fill;
      const [x, y] = this.corner(cell);
      const [left, top] = [Math.round(x) + near, Math.round(y) + near];
      /** @type {(start: number, from: number, cells: number) => number} */
      const length = (start, from, cells) => Math.round(start + cells * this.cell) - far - from;
      const across = joined && (cell + 1) % cols !== 0 && labels[cell + 1] === label ? 2 : 1;
      this.pen.fillRect(left, top, length(x, left, across), length(y, top, 1));
      if (joined && labels[cell + cols] === label) this.pen.fillRect(left, top, length(x, left, 1), length(y, top, 2));
    });
  }

  /**
   * @param {Scene} scene
   * @returns {number} 0 if the cells are too small to write in.
   */
  textSize(scene) {
    const digits = scene.special === undefined ? 1 : String(Math.floor(scene.labels.length / 3)).length;
    const size = Math.min(this.cell * 0.42, (this.cell * 1.25) / digits, 44 * devicePixelRatio);
    return size >= 7 * devicePixelRatio ? size : 0;
  }

  /**
   * @param {string} text
   * @param {[number, number]} at
   * @param {number} size
   * @param {string} colour
   */
  write(text, [x, y], size, colour) {
    Object.assign(this.pen, { font: `${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle", fillStyle: colour });
    this.pen.fillText(text, x, y + size * 0.05);
  }

  /** @param {Scene} scene */
  writeCells(scene) {
    const size = this.textSize(scene);
    if (size === 0) return;
    scene.labels.forEach((label, cell) => {
      const [x, y] = this.corner(cell);
      if (label > 0 && scene.colour(label)) this.write(scene.text(cell), [x + this.cell / 2, y + this.cell / 2], size, INK);
    });
  }

  /**
   * @param {number} cell
   * @param {number} gap
   * @param {string} colour
   * @param {string} ground
   */
  markSpecial(cell, gap, colour, ground) {
    const [x, y] = this.corner(cell);
    this.pen.fillStyle = this.pen.strokeStyle = colour;
    this.pen.fillRect(x + gap / 2, y + gap / 2, this.cell - gap, this.cell - gap);
    const isTiny = this.cell < 14 * devicePixelRatio;
    this.pen.beginPath();
    this.pen.arc(x + this.cell / 2, y + this.cell / 2, isTiny ? 13 * devicePixelRatio : this.cell / 7, 0, 2 * Math.PI);
    for (const [width, stroke] of isTiny ? [[5, ground], [2.5, colour]] : []) {
      Object.assign(this.pen, { lineWidth: Number(width) * devicePixelRatio, strokeStyle: stroke });
      this.pen.stroke();
    }
    this.pen.fillStyle = ground;
    if (!isTiny) this.pen.fill();
  }

  /**
   * @param {Square} square
   * @param {string} colour
   * @param {string} ground
   */
  frame({ top, left, side }, colour, ground) {
    const inset = side * this.cell > 20 * devicePixelRatio ? 1.5 * devicePixelRatio : -devicePixelRatio;
    const length = side * this.cell - 2 * inset;
    for (const [width, stroke] of [[5, ground], [3, colour]]) {
      Object.assign(this.pen, { lineWidth: Number(width) * devicePixelRatio, strokeStyle: stroke });
      this.pen.strokeRect(this.left + left * this.cell + inset, top * this.cell + inset, length, length);
    }
  }

  /**
   * @param {Scene} scene
   * @param {number} cell
   * @param {string} colour
   * @param {string} ground
   */
  callOut(scene, cell, colour, ground) {
    const [width, height] = [50 * devicePixelRatio, 24 * devicePixelRatio];
    const [x, y] = this.corner(cell);
    const left = Math.max(0, Math.min(this.canvas.width - width, x + (this.cell - width) / 2));
    const clearance = 1.5 * this.cell + 2;
    const top = y > height + clearance ? y - height - clearance : y + this.cell + clearance;
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.roundRect(left, top, width, height, 5 * devicePixelRatio);
    this.pen.fill();
    this.write(scene.text(cell), [left + width / 2, top + height / 2], 15 * devicePixelRatio, ground);
  }
}
