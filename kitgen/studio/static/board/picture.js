// Shows the server's drawing, with each thing where the hand has put it, and marks those that break a rule.
import { drawing, find, set } from "../shared/dom.js";
import { scene } from "../table/store.js";
import { paintWith, poseOf, repaint, things } from "./hand.js";
import { trace } from "./svg.js";
import { placed, plus } from "./tape.js";
/** @import {Board, Thing} from "./types.js" */

const picture = find("#picture", SVGElement);
const faults = find("#faults", SVGElement);
/** @type {Board | undefined} */
let drawn;
/** @type {Set<Thing>} */
let astray = new Set();
/** @type {string[]} */
let pointedOut = [];

/** @param {Thing} thing */
function place(thing) {
  const { scale, size } = scene.board, { centre, turn } = poseOf(thing);
  const [right, up] = plus(centre, thing.centre, -1), visibility = things().includes(thing) ? null : "hidden";
  const about = [thing.centre[0] * scale, (size[1] - thing.centre[1]) * scale];
  const moved = `translate(${right * scale} ${-up * scale})`, turned = `${moved} rotate(${(-turn * 180) / Math.PI} ${about})`;
  for (const art of picture.querySelectorAll(`[data-thing="${thing.key}"]`)) set(art, { transform: turned, visibility });
  for (const tag of picture.querySelectorAll(`[data-tag="${thing.key}"]`)) set(tag, { transform: moved, visibility });
}

paintWith(() => {
  const { board } = scene, standing = new Set(things());
  if (board.picture !== drawn?.picture) picture.replaceChildren(...drawing(board.picture).children);
  drawn = board;
  const now = new Set(board.things.filter((thing) => !standing.has(thing) || poseOf(thing).centre !== thing.centre));
  const keys = new Set([...astray, ...now].map((thing) => thing.key));
  board.things.filter((thing) => keys.has(thing.key)).forEach(place);
  astray = now;
  const marked = [...standing].filter((thing) => (pointedOut.length ? pointedOut.includes(thing.key) : thing.faulty));
  const outlines = marked.map((thing) => placed(thing.outline, poseOf(thing).centre, poseOf(thing).turn));
  set(faults, { "data-pointed-out": pointedOut.length > 0 });
  faults.replaceChildren(...outlines.flatMap((outline) => [trace("halo", outline, true), trace("fault", outline, true)]));
});

document.addEventListener("point-out", (event) => {
  /** @type {string[]} */
  const ids = (event instanceof CustomEvent && event.detail?.pieces) || [];
  pointedOut = scene.board.things.filter((thing) => thing.kind === "piece" && ids.includes(thing.id)).map((thing) => thing.key);
  repaint();
});
