// Draws the handles, and the outline and tapes of what is chosen. They are in pixels, so a zoom does not swell them.
import { find } from "../shared/dom.js";
import { scene } from "../table/store.js";
import { chosen, held, measuresOf, paintWith, poseOf, things } from "./hand.js";
import { pulled } from "./river.js";
import { disc, shape, trace } from "./svg.js";
import { apart, placed, plus } from "./tape.js";
import { inView, onStage, pitch } from "./view.js";
/** @import {Measure, Point, Thing} from "./types.js" */

const STALK = matchMedia("(pointer: coarse)").matches ? 40 : 28; // pixels from a piece to its turn handle
const marks = find("#marks", SVGElement);

/** @type {(piece: Thing) => Point[]} Where its turn handle leaves it, and the handle: at the end that is further inland. */
export function stalkOf(piece) {
  const { centre, turn } = poseOf(piece), middle = plus([0, 0], scene.board.size, 0.5);
  const inward = placed([plus(middle, piece.centre, -1)], [0, 0], -piece.angle)[0][0] < 0 ? -1 : 1;
  const reaches = [piece.length / 2, piece.length / 2 + STALK / pitch];
  return placed(reaches.map((reach) => [reach * inward, 0]), centre, piece.angle + turn);
}

/** @type {(measures: Measure[]) => SVGElement[]} A line from each one's edge, with its figure. */
export function tapes(measures) {
  /** @type {SVGElement[][]} */
  const [lines, tags] = [[], []];
  /** @type {Point[]} */
  const taken = [];
  for (const [n, { point, edge, words }] of measures.entries()) {
    const [x, y] = point, [length, depth] = scene.board.size;
    /** @type {Record<string, Point>} */
    const feet = { left: [0, y], right: [length, y], bottom: [x, 0], top: [x, depth] };
    const dot = onStage(point), foot = onStage(feet[edge]), half = words.length * 3.7 + 7, level = ["left", "right"].includes(edge);
    const seen = inView(foot, 0), out = ["left", "top"].includes(edge) ? -1 : 1;
    // A tape too short for its figure has it beyond the dot, where it hides neither.
    const far = out * Math.max(apart(dot, seen) / 2, (level ? half : 10) + 9);
    let at = plus(dot, level ? [far, 0] : [0, far]);
    at = [inView(at, half)[0], inView(at, 11)[1]];
    while (taken.some((other) => Math.abs(other[0] - at[0]) < 2 * half && Math.abs(other[1] - at[1]) < 21)) {
      at = plus(at, [0, y > depth / 2 ? 22 : -22]);
    }
    taken.push(at);
    lines.push(trace("halo", [foot, dot]), trace("tape", [foot, dot]));
    tags.push(disc(n < 2 ? "dot" : "dot open", dot, 4.5));
    const pill = shape("rect", { x: -half, y: -10, width: 2 * half, height: 20, rx: 4 });
    if (apart(dot, inView(dot, 0)) < 40) tags.push(shape("g", { class: "figure", transform: `translate(${at})` }, pill, shape("text", { y: 4.6 }, words)));
  }
  return [...lines, ...tags];
}

/** @type {(bend: Thing) => SVGElement[]} */
function bendHandle(bend) {
  const { centre } = poseOf(bend), { river } = scene.board, handle = disc("bend", onStage(centre), pitch < 7 ? 5 : 7);
  if (!river || centre === bend.centre) return [handle];
  const course = trace("course", pulled(bend, centre, scene.board).map(onStage));
  course.setAttribute("stroke-width", String(river.width * pitch));
  return [course, handle];
}

/** @type {(thing: Thing) => SVGElement[]} */
function chosenMarks(thing) {
  const { centre, turn } = poseOf(thing), outline = placed(thing.outline, centre, turn).map(onStage);
  const ring = (/** @type {string} */ name) =>
    thing.width ? trace(name, outline, true) : disc(name, onStage(centre), thing.kind === "bend" ? 11 : Math.max((4 * pitch) / scene.board.scale, 11));
  const all = [ring("halo wide"), ring("outline"), ...tapes(measuresOf(thing))];
  if (thing.kind !== "piece" || held?.to) return all;
  const stalk = stalkOf(thing).map(onStage);
  const arrow = shape("path", { class: "arrow", transform: `translate(${stalk[1]})`, d: "M4.5-5v3.2H1.3M4.2-1.8a4.6 4.6 0 1 0-.3 4.2" });
  return [trace("halo", stalk), trace("outline", stalk), ...all, disc("turner", stalk[1], 10), arrow];
}

paintWith(() => {
  const thing = chosen();
  marks.replaceChildren(...things().filter((one) => one.kind === "bend").flatMap(bendHandle), ...(thing ? chosenMarks(thing) : []));
});
