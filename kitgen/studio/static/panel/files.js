// Opens files that are chosen, or dropped anywhere on the page.
import { find } from "../shared/dom.js";
import { tried } from "./asking.js";

const input = find("#file", HTMLInputElement);
const dropping = find("#dropping", HTMLElement);

/** @param {File[]} files */
async function open(files) {
  // A layout may need the scenario and the terrain that come with it.
  const isLayout = (/** @type {File} */ { name }) => Number(/\.(geo)?json$/i.test(name));
  for (const file of files.sort((one, other) => isLayout(one) - isLayout(other))) {
    const form = new FormData();
    // A folder, or a file that has gone, must not pass for a stopped studio.
    const head = await file.slice(0, 1).arrayBuffer().catch(() => null);
    form.set("file", head && file.size ? file : new File([], file.name));
    if (!(await tried("file", "open", form, `Opening ${file.name}`))) return;
  }
}

find("#open-file", HTMLElement).addEventListener("click", () => input.click());
input.addEventListener("change", async () => {
  await open([...(input.files ?? [])]);
  input.value = "";
});

const hasFiles = (/** @type {DragEvent} */ { dataTransfer }) => dataTransfer?.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  dropping.hidden = false;
});
addEventListener("dragleave", ({ relatedTarget }) => (dropping.hidden ||= !relatedTarget));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  dropping.hidden = true;
  open([...(event.dataTransfer?.files ?? [])]);
});
