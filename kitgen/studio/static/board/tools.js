// The buttons above the table: undo and redo, swapping sides, units, zoom and help.
import { find, set } from "../shared/dom.js";
import { scene, watch } from "../table/store.js";
import { chosen, edit, paintWith, pending, poseOf } from "./hand.js";
import { zoom, zoomBy } from "./view.js";

const keys = find("#keys", HTMLDialogElement);
const units = [...document.querySelectorAll("button[data-units]")];

/** @type {(name: string) => HTMLButtonElement} */
export const button = (name) => find(`#${name}`, HTMLButtonElement);

export const showHelp = () => keys.showModal();

/** @param {"undo" | "redo"} way */
export function go(way) {
  if (scene[way] || pending.length) edit(way);
}

/** @param {number} steps */
export function closer(steps) {
  const thing = chosen();
  zoomBy(1.6 ** steps, thing && poseOf(thing).centre);
}

for (const way of /** @type {const} */ (["undo", "redo"])) {
  button(way).addEventListener("click", () => go(way));
  watch(() => {
    // A button that was truly disabled would drop the focus.
    set(button(way), { "aria-disabled": String(!scene[way]), title: scene[way] ? `${way === "undo" ? "Undo" : "Redo"} ${scene[way]}` : `Nothing to ${way}` });
    find("span", HTMLElement, button(way)).textContent = scene[way] ?? "";
  });
}
for (const one of units) one.addEventListener("click", () => edit("units", { units: one.getAttribute("data-units") }));
button("swap").addEventListener("click", () => edit("swap-sides"));
button("zoom-in").addEventListener("click", () => closer(1));
button("zoom-out").addEventListener("click", () => closer(-1));
button("help").addEventListener("click", showHelp);
find("button", HTMLElement, keys).addEventListener("click", () => keys.close());

watch(({ board, news }) => {
  for (const one of units) set(one, { "aria-pressed": String(one.getAttribute("data-units") === scene.units) });
  button("swap").hidden = !board.swappable;
  set(find("#news", HTMLElement), { title: news }).textContent = news;
});
paintWith(() => set(button("zoom-out"), { "aria-disabled": String(zoom === 1) }));
