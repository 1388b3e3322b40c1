/* exported coverBoard, dominoObstacle, dominoRows, colourTiles */
// The page's own copy of the algorithms. A test holds their results to the Rust solutions'.

/**
 * @typedef {object} Square
 * @property {number} top
 * @property {number} left
 * @property {number} side
 */

/**
 * Covers a 2^k board. Rows and columns count from 0.
 * @param {number} k
 * @param {number} holeRow
 * @param {number} holeCol
 * @param {boolean} textbook Whether quadrants go in reading order rather than clockwise.
 * @returns {{labels: Int32Array, squares: Square[]}} `squares[n - 1]` has tile n at its centre.
 */
function coverBoard(k, holeRow, holeCol, textbook) {
  const width = 2 ** k;
  const labels = new Int32Array(width * width);
  /** @type {Square[]} */
  const squares = [];
  /** @type {(square: Square, row: number, col: number) => void} */
  const cover = (square, row, col) => {
    if (square.side === 1) return;
    const label = squares.push(square);
    const side = square.side / 2;
    for (const quadrant of textbook ? [0, 1, 2, 3] : [0, 1, 3, 2]) {
      const [down, right] = [quadrant >> 1, quadrant & 1];
      const part = { top: square.top + down * side, left: square.left + right * side, side };
      if (row >= part.top && row < part.top + side && col >= part.left && col < part.left + side) {
        cover(part, row, col);
      } else {
        const [innerRow, innerCol] = [square.top + side - 1 + down, square.left + side - 1 + right];
        labels[innerRow * width + innerCol] = label;
        cover(part, innerRow, innerCol);
      }
    }
  };
  cover({ top: 0, left: 0, side: width }, holeRow, holeCol);
  return { labels, squares };
}

/**
 * Why no tiling has k horizontal dominoes, or "" if one has.
 * @param {number} n
 * @param {number} m
 * @param {number} k
 * @returns {string}
 */
function dominoObstacle(n, m, k) {
  if ((n * m) % 2 === 1) {
    return `The board has ${n * m === 1 ? "1 cell" : `${n * m} cells`}, and dominoes cover an even number.`;
  }
  const fewest = n % 2 === 1 ? m / 2 : 0;
  const most = n * Math.floor(m / 2);
  if (k < fewest) {
    return `With n odd, vertical dominoes cannot fill a column, so k must be at least ${fewest}.`;
  }
  if (k > most) {
    return `With m odd, horizontal dominoes cannot fill a row, so k can be at most ${most}.`;
  }
  if ((k - fewest) % 2 === 0) return "";
  return `Any two tilings are joined by turning 2 × 2 blocks, and each turn changes k by two. ` +
    `So on this board k is ${fewest % 2 === 0 ? "even" : "odd"}: try ${k - 1} or ${k + 1}.`;
}

/**
 * The lettered rows of a tiling that exists.
 * @param {number} n
 * @param {number} m
 * @param {number} k
 * @returns {string[]}
 */
function dominoRows(n, m, k) {
  const rows = n % 2 === 1 ? ["xxyy".repeat(m).slice(0, m)] : [];
  let flatBlocks = (k - (n % 2) * (m / 2)) / 2;
  for (let band = 0; band < Math.floor(n / 2); band++) {
    let [upper, lower] = ["", ""];
    for (let block = 0; block < Math.floor(m / 2); block++) {
      const [a, b] = (band + block) % 2 === 0 ? "ab" : "cd";
      const isFlat = flatBlocks-- > 0;
      upper += isFlat ? a + a : a + b;
      lower += isFlat ? b + b : a + b;
    }
    const lastColumn = m % 2 === 1 ? "xy"[band % 2] : "";
    rows.push(upper + lastColumn, lower + lastColumn);
  }
  return rows;
}

/**
 * A colour for each tile, such that neighbours differ.
 * @param {Int32Array} labels Tiles from 1, row by row; 0 is no tile.
 * @param {number} width
 * @returns {number[]} By label.
 */
function colourTiles(labels, width) {
  /** @type {number[][]} */
  const neighbours = [];
  labels.forEach((label, cell) => {
    const col = cell % width;
    const around = [cell - width, cell + width, col > 0 ? cell - 1 : -1, col < width - 1 ? cell + 1 : -1];
    (neighbours[label] ??= []).push(...around.map((other) => labels[other] ?? 0));
  });
  const colours = [-1];
  for (let label = 1; label < neighbours.length; label++) {
    const taken = neighbours[label].map((other) => colours[other]);
    const inTurn = [0, 1, 2, 3, 4].map((step) => (label - 1 + step) % 5);
    colours[label] = [...inTurn, 5, 6, 7].find((colour) => !taken.includes(colour)) ?? 0;
  }
  return colours;
}
