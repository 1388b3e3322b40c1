/* exported element, input, remember, NumberFields */
// The values of the page's controls: how they are typed, and how they outlast a reload.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
function input(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * Keeps a part of the page's state for this tab's Back, Forward and reload. The browser would
 * restore the controls without the board, so they all have `autocomplete="off"`.
 * @template State
 * @param {string} name To be changed whenever the shape of the state does.
 * @param {() => State} save
 * @param {(state: State) => void} restore Called at once, with the kept or the present state.
 */
function remember(name, save, restore) {
  const key = `gridjudge-play-${name}`;
  let state = save();
  const keep = () => {
    state = save();
    try {
      sessionStorage.setItem(key, JSON.stringify(state));
    } catch { /* With storage turned off, the page starts afresh. */ }
  };
  try {
    state = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? state;
  } catch { /* Likewise. */ }
  restore(state);
  // What is stored while leaving may reach the next page too late, so each action is stored too.
  for (const event of ["input", "change", "click", "keyup", "pagehide"]) addEventListener(event, keep);
  // A phone may discard a tab in the background without a `pagehide`.
  document.addEventListener("visibilitychange", () => document.hidden && keep());
  addEventListener("pageshow", (event) => event.persisted && restore(state));
}

/**
 * @typedef {object} Field
 * @property {string} id
 * @property {string} name
 * @property {number} min
 * @property {(earlier: number[]) => number} max
 */

/**
 * Whole numbers, each of which may limit the later ones. Every keystroke is applied to the values
 * as they were before the edit, so the 1 on the way to 12 leaves no trace.
 */
class NumberFields {
  /**
   * @param {Field[]} fields
   * @param {HTMLElement} message Says why a text is rejected.
   * @param {(values: number[]) => void} apply
   */
  constructor(fields, message, apply) {
    this.fields = fields;
    this.message = message;
    this.apply = apply;
    /** What the board shows; always valid. */
    this.values = fields.map(({ id }) => Number(input(id).defaultValue));
    this.beforeEdit = this.values;
    /** @type {Set<string>} The fields whose text is the user's: being typed, or rejected. */
    this.typed = new Set();
    for (const { id } of fields) {
      input(id).addEventListener("input", () => {
        this.typed.add(id);
        this.read();
      });
      input(id).addEventListener("blur", () => this.endEdit());
      input(id).addEventListener("keydown", (event) => event.key === "Enter" && this.endEdit());
    }
  }

  /** @param {number[]} values */
  set(values) {
    this.beforeEdit = values;
    this.typed.clear();
    this.read();
  }

  endEdit() {
    this.beforeEdit = this.values;
    for (const id of this.typed) if (input(id).ariaInvalid !== "true") this.typed.delete(id);
  }

  read() {
    /** @type {number[]} */
    const values = [];
    let complaint = "";
    this.fields.forEach(({ id, name, min, max }, index) => {
      const [field, limit] = [input(id), max(values)];
      // A board that shrinks takes the later values with it.
      const standing = Math.min(this.beforeEdit[index], limit);
      if (!this.typed.has(id)) field.value = String(standing);
      // NFKC turns the full-width digits of an input method into plain ones.
      const text = field.value.normalize("NFKC").trim();
      const isValid = /^\d+$/.test(text) && Number(text) >= min && Number(text) <= limit;
      values.push(isValid ? Number(text) : standing);
      field.ariaInvalid = String(!isValid);
      if (!isValid && (complaint === "" || field === document.activeElement)) {
        complaint = `${name} ${text === "" ? "is empty: type" : "must be"} a whole number from ${min} to ${limit}.`;
      }
    });
    this.message.textContent = complaint;
    this.values = values;
    this.apply(values);
  }
}

(() => {
  const showView = () => {
    for (const view of ["tromino", "domino"]) element(view).hidden = !input(`view-${view}`).checked;
  };
  element("views").addEventListener("change", showView);
  remember("switches", () => Array.from(document.querySelectorAll(":checked"), ({ id }) => id), (ids) => {
    for (const id of ids) input(id).checked = true;
    showView();
  });
})();
