/* global Board, PALETTE, colourTiles, coverBoard, element, input, NumberFields, remember */
// The tromino view: reveal tiles by hand, or follow the recursion.

(() => {
  const canvas = /** @type {HTMLCanvasElement} */ (element("tromino-board"));
  const board = new Board(canvas, [1, 2, 4, 8, 16, 32, 64]);
  /** However large the board, playing it through takes about this long at most. */
  const PLAY_MS = 25000;
  const SLOWEST_STEP_MS = 600;

  /**
   * @typedef {object} Progress
   * @property {number} laid How many tiles the recursion has laid.
   * @property {number[]} picked The cells whose tiles were revealed by hand. Cells, unlike tiles'
   *   numbers, stay the same in the other numbering and around another special cell.
   */

  /** @type {Record<number, Progress>} By the board's side, so that trying another k loses nothing. */
  let progressBySide = {};
  /** @type {Progress} */
  let progress = { laid: 0, picked: [] };
  let side = 0;
  let special = 0;
  let cover = coverBoard(0, 0, 0, false);
  /** @type {number[]} */
  let colours = [];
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
    const { laid, picked } = progress;
    const revealed = new Set(picked.map((cell) => labels[cell]));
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

  function showHint() {
    const total = cover.squares.length;
    const tiles = total === 1 ? "1 tile" : `${total} tiles`;
    const isCovered = progress.laid === total;
    const fact = `The ${side} × ${side} board ${isCovered ? "is covered by" : "takes"} ${tiles}.`;
    const reveal = isCovered ? "name its tile" : "reveal its tile";
    show(`${fact} Click a cell to ${input("click-moves").checked ? "make it special" : reveal}.`);
  }

  /** @param {number} count */
  function layTo(count) {
    const { squares } = cover;
    const laid = progress.laid = Math.max(0, Math.min(squares.length, count));
    const square = squares[laid - 1];
    if (!square) {
      showHint();
      return;
    }
    const centre = (square.top + square.side / 2) * side + square.left + square.side / 2;
    const deed = square.side === 2 ? "fills the outlined 2 × 2 square" :
      `goes at the centre of the outlined ${square.side} × ${square.side} square: now each quadrant has one cell taken`;
    const callout = cover.labels[centre] === laid ? centre : centre - 1;
    show(`Tile ${laid} of ${squares.length} ${deed}.`, { outlined: square, callout });
  }

  /** @param {number[]} values */
  function rebuild([k, row, col]) {
    stop();
    side = 2 ** k;
    progress = progressBySide[side] ??= { laid: 0, picked: [] };
    cursor = special = (row - 1) * side + col - 1;
    cover = coverBoard(k, row - 1, col - 1, input("textbook").checked);
    colours = colourTiles(cover.labels, side);
    if (progress.laid === cover.squares.length) showHint();
    else layTo(progress.laid);
  }

  const fields = new NumberFields([
    { id: "k", name: "k", min: 1, max: () => 7 },
    { id: "row", name: "The row", min: 1, max: ([k]) => 2 ** k },
    { id: "col", name: "The column", min: 1, max: ([k]) => 2 ** k },
  ], element("tromino-error"), rebuild);

  /** @param {number} cell */
  function makeSpecial(cell) {
    fields.set([Math.log2(side), Math.floor(cell / side) + 1, (cell % side) + 1]);
  }

  /** @param {number} cell */
  function activate(cell) {
    stop();
    cursor = cell;
    const label = cover.labels[cell];
    if (input("click-moves").checked) {
      makeSpecial(cell);
    } else if (label === 0) {
      show(`The special cell, at ${place(cell)}, stays uncovered.`);
    } else {
      if (!progress.picked.includes(cell)) progress.picked.push(cell);
      show(`Tile ${label} covers ${place(cell)}.`, { callout: cell });
    }
  }

  function play() {
    const total = cover.squares.length;
    const from = progress.laid === total ? 0 : progress.laid;
    const [began, stepMs] = [performance.now(), Math.min(SLOWEST_STEP_MS, PLAY_MS / total)];
    const advance = () => {
      const due = from + 1 + Math.floor((performance.now() - began) / stepMs);
      if (due !== progress.laid) layTo(due);
      if (progress.laid < total) frame = requestAnimationFrame(advance);
      else stop();
    };
    element("play").textContent = "Pause";
    // A screen reader could not keep up.
    element("tromino-status").ariaLive = "off";
    advance();
  }

  function showAll() {
    progress.laid = cover.squares.length;
    showHint();
  }

  function hideAll() {
    progress.picked = [];
    layTo(0);
  }

  /** @type {Record<string, () => void>} */
  const buttons = {
    "show-all": showAll,
    "clear": hideAll,
    "back": () => layTo(progress.laid - 1),
    "forward": () => layTo(progress.laid + 1),
    "new-board": () => {
      hideAll();
      makeSpecial((special + 1 + Math.floor(Math.random() * (side * side - 1))) % (side * side));
    },
  };
  for (const [id, action] of Object.entries(buttons)) {
    element(id).addEventListener("click", () => {
      if (element(id).ariaDisabled === "true") return;
      stop();
      action();
    });
  }
  element("play").addEventListener("click", () => (frame ? stop() : play()));
  input("step").addEventListener("input", () => {
    stop();
    layTo(input("step").valueAsNumber);
  });
  element("order").addEventListener("change", () => rebuild(fields.values));
  element("click").addEventListener("change", () => {
    stop();
    showHint();
  });

  // Nothing plays unseen: in the other view, in another tab, or scrolled away.
  element("views").addEventListener("change", stop);
  document.addEventListener("visibilitychange", stop);
  new IntersectionObserver((changes) => changes.at(-1)?.isIntersecting || stop()).observe(canvas);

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
    "s": () => makeSpecial(cursor),
    "S": () => makeSpecial(cursor),
    "[": buttons.back,
    "]": buttons.forward,
  };
  canvas.addEventListener("keydown", (event) => {
    // Alt with an arrow is the browser's Back or Forward; some keyboards need Alt for a bracket.
    if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || (event.altKey && event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    stop();
    keys[event.key]();
  });
  canvas.addEventListener("click", (event) => activate(board.cellAt(event)));
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && moveCursor(0, 0));
  canvas.addEventListener("blur", () => board.scene && board.draw({ ...board.scene, cursor: undefined }));

  remember("tromino", () => ({ values: fields.values, progressBySide }), (state) => {
    progressBySide = state.progressBySide;
    fields.set(state.values);
  });
})();
