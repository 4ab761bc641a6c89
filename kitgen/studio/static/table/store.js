// The scene on the screen. Changes go to the server one at a time, each from the scene that the last one gave.
import { ask, pulse, Refusal } from "../shared/server.js";

/**
 * @typedef {object} Scene
 * @property {number} revision
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {"in" | "cm"} units
 * @property {string} news
 */

/** @type {Scene} */
export let scene = await ask("/api/table", undefined, "Opening your table");

/** @type {((scene: Scene) => void)[]} */
const watchers = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let queued = 0;

/**
 * Calls a function with the scene now, and after every change.
 * @param {(scene: Scene) => void} watcher
 */
export function watch(watcher) {
  watchers.push(watcher);
  watcher(scene);
}

/** @param {Scene} next */
function show(next) {
  scene = next;
  for (const watcher of watchers) watcher(scene);
}

/** @param {() => Promise<Scene>} fetchScene */
function inTurn(fetchScene) {
  queued += 1;
  const turn = queue.then(fetchScene).then(show).finally(() => (queued -= 1));
  queue = turn.catch(() => {});
  return turn;
}

/**
 * Asks for a change, and shows its scene. It throws a Refusal.
 * @param {string} action The end of its address.
 * @param {object} details
 * @param {string} [doing]
 */
export function change(action, details = {}, doing = undefined) {
  return inTurn(async () => {
    if (details instanceof FormData) details.set("revision", String(scene.revision));
    const body = details instanceof FormData ? details : { ...details, revision: scene.revision };
    try {
      return await ask(`/api/table/${action}`, body, doing);
    } catch (error) {
      if (error instanceof Refusal && error.behind) show(await ask("/api/table"));
      throw error;
    }
  });
}

pulse.addEventListener("beat", (event) => {
  if (event instanceof CustomEvent && event.detail > scene.revision && !queued) {
    inTurn(() => ask("/api/table")).catch(() => {});
  }
});
