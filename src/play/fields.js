/* exported element, input, readNumbers */
// The form's fields, and the switch between the two views.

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
 * @typedef {object} Field
 * @property {string} id
 * @property {string} name
 * @property {number} min
 * @property {(earlier: number[]) => number} max
 */

/**
 * Reads whole numbers, or says what is wrong with the first that is not valid.
 * @param {Field[]} fields
 * @param {HTMLElement} message
 * @returns {number[] | undefined}
 */
function readNumbers(fields, message) {
  /** @type {number[]} */
  const values = [];
  fields.forEach(({ id }) => input(id).removeAttribute("aria-invalid"));
  for (const { id, name, min, max } of fields) {
    // NFKC turns the full-width digits of an input method into plain ones.
    const text = input(id).value.normalize("NFKC").trim();
    const [value, limit] = [Number(text), max(values)];
    if (!/^\d+$/.test(text) || value < min || value > limit) {
      const fault = text === "" ? "is empty: it must be" : "must be";
      message.textContent = `${name} ${fault} a whole number from ${min} to ${limit}.`;
      input(id).setAttribute("aria-invalid", "true");
      return undefined;
    }
    values.push(value);
  }
  message.textContent = "";
  return values;
}

for (const view of ["tromino", "domino"]) {
  input(`view-${view}`).addEventListener("change", () => {
    element("tromino").hidden = view !== "tromino";
    element("domino").hidden = view !== "domino";
  });
}
