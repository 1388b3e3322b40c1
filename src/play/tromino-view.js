/* global Board, PALETTE, colourTiles, coverBoard, element, input, readNumbers */
// The tromino view: reveal tiles by hand, or follow the recursion.

(() => {
  const canvas = /** @type {HTMLCanvasElement} */ (element("tromino-board"));
  const board = new Board(canvas);
  /** However large the board, playing it through takes about this long at most. */
  const PLAY_MS = 25000;
  const SLOWEST_STEP_MS = 600;

  let side = 0;
  let special = 0;
  let cover = coverBoard(0, 0, 0, false);
  /** @type {number[]} */
  let colours = [];
  /** How many tiles the recursion has laid. */
  let laid = 0;
  /** The tiles revealed by hand. */
  const revealed = new Set([0]);
  let cursor = 0;
  /** The animation frame that is due while playing. */
  let frame = 0;

  /** @type {(cell: number) => string} */
  const place = (cell) => `row ${Math.floor(cell / side) + 1}, column ${(cell % side) + 1}`;

  /**
   * @param {string} status
   * @param {{outlined?: Square, callout?: number}} [extras]
   */
  function show(status, extras = {}) {
    const { labels, squares } = cover;
    board.draw({
      rows: side,
      cols: side,
      labels,
      colour: (label) => (label <= laid || revealed.has(label) ? PALETTE[colours[label]] : ""),
      text: (cell) => String(labels[cell]),
      special,
      cursor: canvas.matches(":focus-visible") ? cursor : undefined,
      ...extras,
    });
    Object.assign(input("step"), { max: squares.length, value: laid });
    element("back").ariaDisabled = String(laid === 0);
    element("forward").ariaDisabled = String(laid === squares.length);
    element("tromino-status").textContent = status;
  }

  function stop() {
    cancelAnimationFrame(frame);
    frame = 0;
    element("play").textContent = "Play";
    element("tromino-status").ariaLive = "polite";
  }

  /** @param {number} count */
  function layTo(count) {
    const { squares } = cover;
    laid = Math.max(0, Math.min(squares.length, count));
    revealed.clear();
    const square = squares[laid - 1];
    if (!square) {
      const tiles = squares.length === 1 ? "1 tile" : `${squares.length} tiles`;
      show(`A ${side} × ${side} board takes ${tiles}. Click a cell to reveal its tile.`);
      return;
    }
    const centre = (square.top + square.side / 2) * side + square.left + square.side / 2;
    const deed = square.side === 2 ? "fills the outlined 2 × 2 square" :
      `goes at the centre of the outlined ${square.side} × ${square.side} square, so that each quadrant has one cell taken`;
    const callout = cover.labels[centre] === laid ? centre : centre - 1;
    show(`Tile ${laid} of ${squares.length} ${deed}.`, { outlined: square, callout });
  }

  function rebuild() {
    stop();
    /** @type {(earlier: number[]) => number} */
    const lastLine = ([k]) => 2 ** k;
    const values = readNumbers([
      { id: "k", name: "k", min: 1, max: () => 7 },
      { id: "row", name: "The row", min: 1, max: lastLine },
      { id: "col", name: "The column", min: 1, max: lastLine },
    ], element("tromino-error"));
    if (!values) return;
    const [k, row, col] = values;
    side = 2 ** k;
    cursor = special = (row - 1) * side + col - 1;
    cover = coverBoard(k, row - 1, col - 1, input("textbook").checked);
    colours = colourTiles(cover.labels, side);
    layTo(0);
  }

  /**
   * @param {number} cell
   * @param {number} width The side of the board that the cell is on.
   */
  function makeSpecial(cell, width) {
    input("k").value = String(Math.log2(width));
    input("row").value = String(Math.floor(cell / width) + 1);
    input("col").value = String((cell % width) + 1);
    rebuild();
  }

  /** @param {number} cell */
  function activate(cell) {
    stop();
    cursor = cell;
    const label = cover.labels[cell];
    if (input("click-moves").checked) {
      makeSpecial(cell, side);
    } else if (label === 0) {
      show(`The special cell, at ${place(cell)}, stays uncovered.`);
    } else {
      revealed.add(label);
      show(`Tile ${label} covers ${place(cell)}.`, { callout: cell });
    }
  }

  function play() {
    const total = cover.squares.length;
    const from = laid === total ? 0 : laid;
    const [began, stepMs] = [performance.now(), Math.min(SLOWEST_STEP_MS, PLAY_MS / total)];
    const advance = () => {
      const due = from + 1 + Math.floor((performance.now() - began) / stepMs);
      if (due !== laid) layTo(due);
      if (laid < total) frame = requestAnimationFrame(advance);
      else stop();
    };
    element("play").textContent = "Pause";
    // A screen reader could not keep up.
    element("tromino-status").ariaLive = "off";
    advance();
  }

  function showAll() {
    laid = cover.squares.length;
    show(laid === 1 ? "One tile covers the board." : `All ${laid} tiles.`);
  }

  /** @type {Record<string, () => void>} */
  const buttons = {
    "show-all": showAll,
    "clear": () => layTo(0),
    "back": () => layTo(laid - 1),
    "forward": () => layTo(laid + 1),
    "new-board": () => {
      const typed = Number(input("k").value);
      const width = [1, 2, 3, 4, 5, 6, 7].includes(typed) ? 2 ** typed : side;
      makeSpecial((special + 1 + Math.floor(Math.random() * (width * width - 1))) % (width * width), width);
    },
  };
  for (const [id, action] of Object.entries(buttons)) {
    element(id).addEventListener("click", () => {
      stop();
      action();
    });
  }
  element("play").addEventListener("click", () => (frame ? stop() : play()));
  input("step").addEventListener("input", () => {
    stop();
    layTo(input("step").valueAsNumber);
  });
  ["k", "row", "col"].forEach((id) => input(id).addEventListener("input", rebuild));
  for (const id of ["clockwise", "textbook"]) {
    input(id).addEventListener("change", () => {
      const count = laid;
      rebuild();
      if (count === cover.squares.length) showAll();
      else layTo(count);
    });
  }

  /** @type {(down: number, right: number) => void} */
  const moveCursor = (down, right) => {
    /** @type {(line: number) => number} */
    const clamp = (line) => Math.max(0, Math.min(side - 1, line));
    cursor = clamp(Math.floor(cursor / side) + down) * side + clamp((cursor % side) + right);
    show(`At ${place(cursor)}.`);
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    "ArrowUp": () => moveCursor(-1, 0),
    "ArrowDown": () => moveCursor(1, 0),
    "ArrowLeft": () => moveCursor(0, -1),
    "ArrowRight": () => moveCursor(0, 1),
    "Enter": () => activate(cursor),
    " ": () => activate(cursor),
    "s": () => makeSpecial(cursor, side),
    "S": () => makeSpecial(cursor, side),
    "[": buttons.back,
    "]": buttons.forward,
  };
  canvas.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    stop();
    keys[event.key]();
  });
  canvas.addEventListener("click", (event) => activate(board.cellAt(event)));
  canvas.addEventListener("focus", () => moveCursor(0, 0));
  canvas.addEventListener("blur", () => board.scene && board.draw({ ...board.scene, cursor: undefined }));
  rebuild();
})();
