// The bar under the table: what is chosen, where it is, and what can be done to it.
import { find, make, set } from "../shared/dom.js";
import { choose, chosen, isLocked, lock, measuresOf, paintWith, poseOf, remove, speak, things, turn } from "./hand.js";
import { looking, seen, showSight } from "./sight.js";
import { button } from "./tools.js";
import { reveal, stage } from "./view.js";
/** @import {Thing} from "./types.js" */

const GROUPS = { piece: "Pieces", crossing: "Crossings", objective: "Objectives", bend: "The river" };
const list = find("#chosen", HTMLSelectElement);
const about = find("#chosen-about", HTMLElement);
let listed = "";

/** @type {(thing: Thing) => string} */
const tapedAt = (thing) => measuresOf(thing).map(({ words }, n) => (n < 2 ? "" : "open dot ") + words.replace(" ", "\u00a0")).join(" · ");

/** Brings what is chosen into view, and reads it out. */
export function announce() {
  const thing = chosen();
  if (!thing) return;
  reveal(poseOf(thing).centre);
  speak([thing.name, thing.size, tapedAt(thing), isLocked(thing) && "locked", thing.faulty && "breaks a rule"].filter(Boolean).join(", "));
}

function relist() {
  const all = things(), names = JSON.stringify(all.map(({ key, name }) => [key, name]));
  if (names === listed) return;
  listed = names;
  const groups = Object.entries(GROUPS).map(([kind, label]) =>
    make("optgroup", { label }, ...all.filter((one) => one.kind === kind).map((one) => make("option", { value: one.key }, one.name))));
  list.replaceChildren(make("option", { value: "" }, "Choose a piece"), ...groups.filter((group) => group.children.length));
}

paintWith(() => {
  const thing = chosen();
  relist();
  list.value = thing?.key ?? "";
  const hint = looking ? seen : "Drag anything on the table, or choose it here.";
  about.replaceChildren(...(thing ? [make("b", {}, tapedAt(thing)), " ", make("span", {}, thing.size)] : [make("span", {}, hint)]));
  for (const tool of document.querySelectorAll("#chosen-tools button")) set(tool, { disabled: thing?.kind !== "piece" });
  set(button("lock"), { "aria-pressed": String(Boolean(thing && isLocked(thing))) });
});

list.addEventListener("change", () => {
  const thing = things().find((one) => one.key === list.value);
  showSight(false);
  choose(thing);
  announce();
});
button("turn-left").addEventListener("click", () => turn(1));
button("turn-right").addEventListener("click", () => turn(-1));
button("lock").addEventListener("click", lock);
button("remove").addEventListener("click", () => {
  stage.focus({ preventScroll: true });
  remove();
});
