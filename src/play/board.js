/* exported Board, PALETTE */
// Draws a grid of tiles on a canvas, with the numbers of its rows and columns.

/** Paul Tol's "light" scheme, as in the command line's pictures. */
const PALETTE = ["#77aadd", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#ee8866", "#aaaa00"];
const INK = "#22262e";
const OUTLINE = "#e0281e";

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

/**
 * Numbers the first line, and as many others as have room.
 * @param {HTMLElement} ruler
 * @param {number} count
 * @param {number} fewestApart How many lines one number needs.
 * @param {number[]} strides
 */
function numberLines(ruler, count, fewestApart, strides) {
  const stride = strides.find((stride) => stride >= fewestApart) ?? Infinity;
  const lines = Array.from({ length: count }, (_, index) => index + 1)
    .filter((line) => line === 1 || (line % stride === 0 && line - 1 >= fewestApart * 0.8));
  ruler.classList.toggle("sparse", stride > 1);
  ruler.replaceChildren(...lines.map((line) => {
    const number = Object.assign(document.createElement("span"), { textContent: String(line) });
    number.style.setProperty("--at", `${(100 * (line - 0.5)) / count}%`);
    return number;
  }));
}

class Board {
  /**
   * @param {HTMLCanvasElement} canvas It follows the rulers of its columns and of its rows.
   * @param {number[]} strides How far apart the numbered lines may be, in rising order.
   */
  constructor(canvas, strides) {
    this.strides = strides;
    this.holder = /** @type {HTMLElement} */ (canvas.parentElement);
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** @type {Scene | undefined} */
    this.scene = undefined;
    /** A cell's side, in the canvas's own pixels. */
    this.cell = 0;
    const redraw = () => this.scene && this.draw(this.scene);
    new ResizeObserver(redraw).observe(canvas);
    for (const query of ["(prefers-color-scheme: dark)", "(forced-colors: active)"]) {
      matchMedia(query).addEventListener("change", redraw);
    }
  }

  /**
   * @param {MouseEvent} event
   * @returns {number} The cell under the pointer.
   */
  cellAt(event) {
    const { rows, cols } = this.scene ?? { rows: 1, cols: 1 };
    const box = this.canvas.getBoundingClientRect();
    /** @type {(offset: number, length: number, count: number) => number} */
    const line = (offset, length, count) => Math.max(0, Math.min(count - 1, Math.floor((offset / length) * count)));
    return line(event.clientY - box.top, box.height, rows) * cols + line(event.clientX - box.left, box.width, cols);
  }

  /**
   * Gives the canvas and its rulers the scene's shape.
   * @param {Scene} scene
   * @returns {boolean} Whether the board takes any room on the page.
   */
  fit({ rows, cols }) {
    this.holder.style.setProperty("--rows", String(rows));
    this.holder.style.setProperty("--cols", String(cols));
    const box = this.canvas.getBoundingClientRect();
    const cell = Math.max(box.width, box.height) / Math.max(rows, cols);
    if (cell === 0) return false;
    this.cell = cell * devicePixelRatio;
    const [width, height] = [Math.round(this.cell * cols), Math.round(this.cell * rows)];
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.pen.clearRect(0, 0, width, height);
    const [across, down] = this.holder.querySelectorAll("div");
    const em = parseFloat(getComputedStyle(across).fontSize);
    numberLines(across, cols, (em * (0.4 + 0.65 * String(cols).length)) / cell, this.strides);
    numberLines(down, rows, (em * 1.45) / cell, this.strides);
    return true;
  }

  /**
   * @param {string} name
   * @returns {string} A colour of the style sheet, resolved, since it may be one of the system's.
   */
  themeColour(name) {
    this.canvas.style.color = `var(--${name})`;
    return getComputedStyle(this.canvas).color;
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.scene = scene;
    if (!this.fit(scene)) return;
    const [bare, text, ground, accent] = ["bare", "text", "ground", "accent"].map((name) => this.themeColour(name));
    const gap = Math.max(0.5, Math.min(this.cell / 22, 2.5 * devicePixelRatio));
    const shown = scene.labels.map((label) => (label > 0 && scene.colour(label) ? label : 0));
    this.fillBare(scene, gap, bare, shown);
    const hasOutlines = this.cell > 12;
    if (hasOutlines) this.fillTiles(shown, scene.cols, gap * 0.6, () => INK);
    this.fillTiles(shown, scene.cols, hasOutlines ? gap * 1.3 : gap, scene.colour);
    this.writeCells(scene);
    if (scene.special !== undefined) this.markSpecial(scene.special, gap, text, ground);
    if (scene.outlined) this.frame(scene.outlined, OUTLINE, ground);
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
    return [(cell % cols) * this.cell, Math.floor(cell / cols) * this.cell];
  }

  /**
   * Fills a block of cells, drawn in by `gap`, on whole pixels.
   * @param {number} cell
   * @param {number} across
   * @param {number} down
   * @param {number} gap
   */
  fillBlock(cell, across, down, gap) {
    const [x, y] = this.corner(cell);
    const left = Math.round(x) + Math.floor(gap);
    const top = Math.round(y) + Math.floor(gap);
    const right = Math.round(x + across * this.cell) - Math.ceil(gap);
    this.pen.fillRect(left, top, right - left, Math.round(y + down * this.cell) - Math.ceil(gap) - top);
  }

  /**
   * @param {Scene} scene
   * @param {number} gap
   * @param {string} colour
   * @param {Int32Array} shown
   */
  fillBare(scene, gap, colour, shown) {
    this.pen.fillStyle = colour;
    for (let cell = 0; cell < scene.labels.length; cell++) if (shown[cell] === 0) this.fillBlock(cell, 1, 1, gap);
  }

  /**
   * Fills each pair of neighbouring cells of one tile. Changing colour is slow, so each colour's
   * cells go together.
   * @param {Int32Array} shown
   * @param {number} cols
   * @param {number} gap
   * @param {(label: number) => string} colour
   */
  fillTiles(shown, cols, gap, colour) {
    /** @type {Record<string, number[]>} */
    const byColour = {};
    shown.forEach((label, cell) => label > 0 && (byColour[colour(label)] ??= []).push(cell));
    for (const [fill, cells] of Object.entries(byColour)) {
      this.pen.fillStyle = fill;
      for (const cell of cells) {
        if ((cell + 1) % cols !== 0 && shown[cell + 1] === shown[cell]) this.fillBlock(cell, 2, 1, gap);
        if (shown[cell + cols] === shown[cell]) this.fillBlock(cell, 1, 2, gap);
      }
    }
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
    const inset = side * this.cell > 20 * devicePixelRatio ? 2 * devicePixelRatio : -devicePixelRatio;
    const length = side * this.cell - 2 * inset;
    for (const [width, stroke] of [[7, ground], [4, colour]]) {
      Object.assign(this.pen, { lineWidth: Number(width) * devicePixelRatio, strokeStyle: stroke });
      this.pen.strokeRect(left * this.cell + inset, top * this.cell + inset, length, length);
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
