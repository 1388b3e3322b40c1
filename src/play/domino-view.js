/* global Board, PALETTE, dominoObstacle, dominoRows, element, input, NumberFields, remember */
// The domino view: a tiling for n, m and k, or why there is none.

(() => {
  const board = new Board(/** @type {HTMLCanvasElement} */ (element("domino-board")), [1, 2, 5, 10, 20, 50]);
  const slider = input("horizontal-slider");

  /**
   * Numbers the dominoes: horizontal ones odd, vertical ones even.
   * @param {string} letters
   * @param {number} cols
   * @returns {Int32Array}
   */
  function number(letters, cols) {
    const labels = new Int32Array(letters.length);
    for (let cell = 0; cell < labels.length; cell++) {
      if (labels[cell] > 0) continue;
      const isFlat = (cell + 1) % cols !== 0 && letters[cell + 1] === letters[cell];
      labels[cell] = labels[cell + (isFlat ? 1 : cols)] = 2 * cell + (isFlat ? 1 : 2);
    }
    return labels;
  }

  /** @param {number[]} values */
  function show([n, m, k]) {
    Object.assign(slider, { max: Math.floor((n * m) / 2), value: k });
    const obstacle = dominoObstacle(n, m, k);
    const letters = obstacle ? "" : dominoRows(n, m, k).join("");
    board.draw({
      rows: n,
      cols: m,
      labels: obstacle ? new Int32Array(n * m) : number(letters, m),
      colour: (label) => PALETTE[(label + 1) % 2],
      text: (cell) => letters[cell],
    });
    const answer = obstacle ? `NO. ${obstacle}` :
      `YES: ${k} horizontal in blue, and ${(n * m) / 2 - k} vertical in yellow.`;
    // Beside a rejected number, a YES or a NO would seem to be about that.
    const isRejected = element("domino-error").textContent !== "";
    element("domino-status").textContent = isRejected ? `The board still shows n = ${n}, m = ${m}, k = ${k}.` : answer;
  }

  const fields = new NumberFields([
    { id: "n", name: "n", min: 1, max: () => 100 },
    { id: "m", name: "m", min: 1, max: () => 100 },
    { id: "horizontal", name: "k", min: 0, max: ([n, m]) => Math.floor((n * m) / 2) },
  ], element("domino-error"), show);
  slider.addEventListener("input", () => fields.set([...fields.values.slice(0, 2), slider.valueAsNumber]));
  remember("domino", () => fields.values, (values) => fields.set(values));
})();
