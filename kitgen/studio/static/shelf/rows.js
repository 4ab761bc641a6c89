// A row for each piece and each length of river. Rows are kept from one form to the next, and so is the caret.
import { find, make, set } from "../shared/dom.js";
import { pictures } from "./store.js";

export const pieces = find("#pieces", HTMLOListElement);
export const sections = find("#sections", HTMLOListElement);

/** @param {import("./store.js").Form} form */
export function layRows(form) {
  lay(pieces, "#piece", "piece", form.pieces.length, form).forEach((row, index) => dress(row, form.pieces[index], form));
  lay(sections, "#section", "river.sections", form.sections, form);
  for (const frame of document.querySelectorAll("[data-entry] .picture")) {
    const picture = form.pictured[frame.closest("[data-entry]")?.getAttribute("data-entry") ?? ""];
    if (frame.getAttribute("data-picture") !== picture) frame.replaceChildren(pictures.get(picture)?.cloneNode(true) ?? "");
    set(frame, { "data-picture": picture });
  }
}

/**
 * @param {HTMLElement} list
 * @param {string} template
 * @param {string} address
 * @param {number} count
 * @param {import("./store.js").Form} form
 */
function lay(list, template, address, count, form) {
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) {
    list.append(document.importNode(find("li", HTMLElement, find(template, HTMLTemplateElement).content), true));
  }
  return [...list.querySelectorAll("li")].map((row, index) => {
    const name = form.values[`${address}.${index}.name`] || `line ${index + 1}`;
    set(find("[data-remove]", HTMLElement, row), { "aria-label": `Remove ${name}` });
    return set(row, { "data-entry": `${address}.${index}`, "aria-label": name });
  });
}

/**
 * @param {HTMLElement} row
 * @param {{looks: string[]}} piece
 * @param {import("./store.js").Form} form
 */
function dress(row, { looks }, form) {
  const [kind, shape, length, width] = ["kind", "shape", "length", "width"].map((name) => form.values[`${row.dataset.entry}.${name}`]);
  set(find(".picture", HTMLElement, row), { "aria-label": `Picture: ${kind}, ${length} by ${width} ${form.units}` });

  const look = find("[data-field=look]", HTMLSelectElement, row);
  if (look.dataset.looks !== looks.join()) {
    const options = looks.map((value) => make("option", { value }, value[0].toUpperCase() + value.slice(1)));
    look.replaceChildren(make("option", { value: "" }, looks.length ? "Automatic" : "One look"), ...options);
    set(look, { "data-looks": looks.join(), disabled: !looks.length });
  }

  if (row.dataset.shape === shape) return;
  row.dataset.shape = shape;
  const [own, lettered] = [shape === "outline", shape === "L" || shape === "U"];
  for (const option of find("[data-field=shape]", HTMLSelectElement, row).options) {
    option.disabled = option.hidden = (option.value === "outline") !== own;
  }
  find(".for-arm", HTMLElement, row).hidden = !lettered;
  for (const [side, label] of Object.entries(lettered ? { length: "Base", width: "Height" } : { length: "Length", width: "Width" })) {
    find(`.for-${side} > span`, HTMLElement, row).textContent = label;
    set(find(`[data-field=${side}]`, HTMLInputElement, row), { readonly: own, title: own && "Its outline gives its size" });
  }
}
