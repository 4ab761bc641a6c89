// What the table is, and re-rolling it.
import { find } from "../shared/dom.js";
import { scene, watch } from "../table/store.js";
import { tried } from "./asking.js";

const keeping = find("#keeping", HTMLElement);
const ticks = [...keeping.querySelectorAll("input")];
const river = find("[value=river]", HTMLInputElement, keeping);
const roads = find("[value=roads]", HTMLInputElement, keeping);

/** The parts that are ticked, of those that this table has. */
export function kept() {
  return ticks.filter(({ checked, value }) => checked && scene.panel.parts.includes(value)).map(({ value }) => value);
}

/** The locked pieces, in words. */
export function locks() {
  const { locked } = scene.panel;
  return locked ? `${locked} locked piece${locked > 1 ? "s" : ""}` : "";
}

for (const tick of ticks) tick.checked = (sessionStorage.getItem("keep") ?? "").split(",").includes(tick.value);
keeping.addEventListener("change", ({ target }) => {
  // Roads lead to the river's crossings, so they cannot stay without it.
  if (target === roads) river.checked ||= roads.checked;
  if (target === river) roads.checked &&= river.checked;
  sessionStorage.setItem("keep", kept().join());
});
find("#reroll", HTMLElement).addEventListener("click", () => tried("reroll", "reroll", { keep: kept() }, "Laying out a table"));

watch(({ panel }) => {
  find("#table-name", HTMLElement).textContent = panel.name;
  find("#table-seed", HTMLElement).textContent = panel.seed;
  find("#notice", HTMLElement).textContent = panel.notice;
  for (const tick of ticks) tick.closest("label")?.toggleAttribute("hidden", !panel.parts.includes(tick.value));
  find("#keep-word", HTMLElement).textContent = panel.parts.length || panel.locked ? "Keep" : "Lock a piece to keep it.";
  find("#locks", HTMLElement).textContent = panel.parts.length && panel.locked ? `+ ${panel.locked} locked` : locks();
});
