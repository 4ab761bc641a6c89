// The shelf's pieces, under the table. One is added by a click, or by a drag to its place.
import { drawing, find, make, set } from "../shared/dom.js";
import { ask, attempt } from "../shared/server.js";
import { scene, watch } from "../table/store.js";
import { choose, edit, paintWith, pending, repaint } from "./hand.js";
import { tapes } from "./marks.js";
import { pixelOf } from "./pointer.js";
import { showSight } from "./sight.js";
import { apart, measures, placed, plus, snapped, within } from "./tape.js";
import { onStage, onTable, pitch, reveal, stage } from "./view.js";
/** @import {Point, Stock} from "./types.js" */

const tray = find("#tray", HTMLElement);
const problem = find("#tray-error", HTMLElement);
/** @type {{digest: string, pieces: Stock[]}} */
let shelf = { digest: "", pieces: [] };
let wanted = "";
/** @type {{stock: number, from: Point, to?: Point} | null} */
let carried = null;
let dragged = false;

/** @type {(stock: number, to?: Point) => Promise<void>} With no place, the server finds one. */
async function add(stock, to) {
  showSight(false);
  if (!(await edit("add", { shelf: shelf.digest, stock, to }))) return;
  const piece = scene.board.things.find((thing) => thing.key === scene.added);
  choose(piece);
  if (piece) reveal(piece.centre);
  stage.focus({ preventScroll: true });
}

/** @type {(stock: Stock, n: number) => HTMLElement} */
function item({ name, size, picture }, n) {
  const art = set(drawing(picture), { "aria-hidden": "true" });
  const one = make("button", { type: "button", tabindex: n ? -1 : 0, title: `${name}, ${size}` }, art, make("b", {}, name), make("span", {}, size, make("i")));
  one.addEventListener("click", (event) => (dragged && event.detail) || add(n));
  one.addEventListener("focus", () => [...tray.children].forEach((other) => set(other, { tabindex: other === one ? 0 : -1 })));
  one.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    [carried, dragged] = [{ stock: n, from: pixelOf(event) }, false];
    one.setPointerCapture(event.pointerId);
  });
  return one;
}

function count() {
  const { digest, left } = scene.board.shelf;
  for (const [n, place] of digest === shelf.digest ? tray.querySelectorAll("i").entries() : []) {
    set(place, { "data-over": left[n] < 0, "data-none": !left[n] }).textContent = left[n] < 0 ? `${-left[n]} over` : `${left[n]} left`;
  }
}

/** @type {(stock: number, to: Point) => Element[]} A piece that is on its way to the table. */
function ghost(stock, to) {
  const piece = shelf.pieces[stock], { board } = scene, centre = snapped(piece, to, 0, board.size);
  const [width, height] = [piece.length, piece.width].map((side) => (side + 2 * piece.overhang) * pitch);
  const [x, y] = plus(onStage(centre), [width, height], -0.5);
  return [set(drawing(piece.picture), { x, y, width, height }), ...tapes(measures(placed(piece.anchors, centre), board))];
}

function putBack() {
  carried = null;
  set(tray, { "data-carrying": false });
  repaint();
}

tray.addEventListener("pointermove", (event) => {
  if (!carried || !(dragged ||= apart(carried.from, pixelOf(event)) > 6)) return;
  const at = onTable(event), over = stage.contains(document.elementFromPoint(...pixelOf(event)));
  carried.to = over && apart(at, within(at, scene.board.size)) < 2 ? at : undefined;
  set(tray, { "data-carrying": true });
  choose(undefined);
});
tray.addEventListener("pointerup", () => {
  if (carried?.to) add(carried.stock, carried.to);
  putBack();
});
tray.addEventListener("pointercancel", putBack);
document.addEventListener("keydown", (event) => event.key === "Escape" && carried && putBack());

tray.addEventListener("keydown", (event) => {
  const now = document.activeElement;
  const next = { ArrowLeft: now?.previousSibling, ArrowRight: now?.nextSibling, Home: tray.firstChild, End: tray.lastChild }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
});
tray.addEventListener("wheel", (event) => {
  if (event.ctrlKey || event.deltaX || document.documentElement.scrollHeight > innerHeight) return;
  tray.scrollLeft += event.deltaY;
}, { passive: true });

watch(async ({ board }) => {
  problem.textContent = board.shelf.problem;
  tray.hidden = Boolean(board.shelf.problem);
  count();
  if (tray.hidden || wanted === board.shelf.digest) return;
  const mine = (wanted = board.shelf.digest), fresh = await attempt(problem, () => ask("/api/table/tray"));
  if (mine !== wanted) return;
  if (!fresh) return void (wanted = "");
  [shelf, carried] = [fresh, null];
  tray.replaceChildren(...shelf.pieces.map(item));
  count();
});

paintWith(() => {
  const coming = [...pending.filter((one) => one.details.shelf === shelf.digest).map((one) => one.details), carried];
  find("#ghost", SVGElement).replaceChildren(...coming.flatMap((one) => (one?.to ? ghost(one.stock, one.to) : [])));
});
