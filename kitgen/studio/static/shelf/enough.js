// Says whether the shelf is enough for the table, and makes a table from it.
import { find, make, set } from "../shared/dom.js";
import { ask, attempt, pulse, Refusal } from "../shared/server.js";
import { form, inTurn, watch } from "./store.js";

/** @typedef {{table: string, cover: number, blocking: number, needed: number, short: string, notes: string[]}} Verdict */

const LULL = 700; // milliseconds: the server tries a whole table, so it is not asked at every key
const panel = find("#enough", HTMLElement);
const refused = find("#use-error", HTMLElement);
let [judged, tableRevision, timer] = ["", -1, 0];

/** @param {number} after */
function judgeSoon(after) {
  clearTimeout(timer);
  if (!form || form.deleted || form.fault) return;
  const shelf = form.key;
  set(panel, { "aria-busy": "true" });
  const own = (timer = setTimeout(async () => {
    try {
      /** @type {Verdict} */
      const verdict = await ask("/api/shelf/enough", { shelf }, "Trying a table");
      if (own === timer) tell(verdict);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (own === timer) find("#verdict", HTMLElement).replaceChildren(make("p", { class: "note" }, error.message));
    }
    if (own === timer) set(panel, { "aria-busy": null });
  }, after));
}

/** @param {Verdict} verdict */
function tell({ table, cover, blocking, needed, short, notes }) {
  const [gauge, whole] = [find("#gauge", HTMLElement), Math.max(cover, 1.5 * needed, 1)];
  gauge.style.setProperty("--have", `${(100 * cover) / whole}%`);
  gauge.style.setProperty("--needed", `${(100 * needed) / whole}%`);
  set(gauge, { "data-short": cover < needed });
  find("i", HTMLElement, gauge).textContent = `${Math.round(needed)}% needed`;
  find("#for-table", HTMLElement).textContent = `For ${table}`;
  const rest = ` of the table, and those that block sight ${blocking}%.`;
  find("#cover", HTMLElement).replaceChildren("Together the pieces cover ", make("strong", {}, `${cover}%`), rest);
  const said = form?.pieces.length
    ? [short ? make("p", { class: "note" }, make("strong", {}, "Not yet. "), short) : make("p", { class: "fair" }, "Enough for a fair table.")]
    : [make("p", { class: "note" }, "This shelf is empty. Add your first piece.")];
  find("#verdict", HTMLElement).replaceChildren(...said, ...notes.map((note) => make("p", { class: "note" }, note)));
}

watch((next, action) => {
  const now = `${next.key} ${next.revision}`;
  if (now === judged) return;
  judged = now;
  refused.textContent = "";
  judgeSoon(action === "show" ? 0 : LULL);
});

pulse.addEventListener("beat", (event) => {
  if (!(event instanceof CustomEvent)) return;
  if (tableRevision >= 0 && event.detail !== tableRevision) judgeSoon(LULL);
  tableRevision = event.detail;
});

const use = find("#use", HTMLElement);
use.addEventListener("click", async () => {
  if (use.getAttribute("aria-disabled")) return;
  set(use, { "aria-disabled": "true" });
  await attempt(refused, () =>
    inTurn(async () => {
      if (Object.keys(form?.wrong ?? {}).length) {
        throw new Refusal({ message: "Mend the marked fields first, since what is in them is not yet on the shelf." });
      }
      await ask("/api/shelf/use", { shelf: form?.key }, "Laying out the table");
      location.assign("/");
    }),
  );
  set(use, { "aria-disabled": null });
});
