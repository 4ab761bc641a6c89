// On a wide screen, sets a list in the largest type that fits, in columns, and on pages that turn by themselves.
export {};

/** @typedef {{list: HTMLTableElement, size: number, across: number, slack: number, columns: number[][]}} Fit */

// Names' sizes, as shares of a 16:9 screen's height.
const SMALLEST = 0.032;
const LARGEST = 0.075;
const MOST_ACROSS = 3;
// With more pages than this, a name is quicker to find in the last list, which is alphabetical.
const MOST_TO_SCAN = 2;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [board, place, pages, controls] = ["board", "place", "pages", "controls"].map(part);
const lists = [...part("lists").querySelectorAll("table")];
const wide = matchMedia("screen and (min-width: 900px) and (min-height: 480px) and (min-aspect-ratio: 5/4)");

/** @type {HTMLTableElement | "scroll" | null} What the viewer has asked for. */
let chosen = null;
/** @type {Fit | null} */
let shown = null;
let page = 0;
let paused = false;
let timer = 0;

/** @param {Fit} fit */
const pageCount = (fit) => Math.ceil(fit.columns.length / fit.across);

/**
 * A copy of some of a list's rows, under its headings.
 * @param {HTMLTableElement} list
 * @param {number[]} numbers
 */
function column(list, numbers) {
  const table = document.createElement("table");
  table.className = list.className;
  table.createTHead().append(list.rows[0].cloneNode(true));
  table.createTBody().append(...numbers.map((number) => list.tBodies[0].rows[number].cloneNode(true)));
  for (const row of table.rows) row.hidden = false;
  return table;
}

/** @param {number} across */
const widthOf = (across) => (board.clientWidth - (across - 1) * parseFloat(getComputedStyle(board).columnGap)) / across;

/**
 * @param {number} size
 * @param {number} across
 */
function setType(size, across, slack = 0) {
  for (const [name, pixels] of Object.entries({ size, width: widthOf(across), slack })) {
    board.style.setProperty(`--${name}`, `${pixels}px`);
  }
}

/**
 * Rows' numbers, column by column.
 * @param {number[]} heights
 * @param {number} room
 */
function poured(heights, room) {
  /** @type {number[][]} */
  const columns = [];
  let left = -1;
  heights.forEach((height, number) => {
    if (height > left) {
      columns.push([]);
      left = room;
    }
    columns[columns.length - 1].push(number);
    left -= height;
  });
  return columns;
}

/**
 * The value nearest to `bad` that will still do, given that `good` will.
 * @param {number} good
 * @param {number} bad
 * @param {(value: number) => boolean} willDo
 */
function furthest(good, bad, willDo) {
  while (Math.abs(good - bad) > 1) {
    const middle = (good + bad) / 2;
    if (willDo(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/**
 * The fewest pages that the smallest type allows, then the largest type that needs no more.
 * @param {HTMLTableElement} list
 * @returns {Fit}
 */
function fitted(list) {
  const all = column(list, [...Array(list.tBodies[0].rows.length).keys()]);
  const boxes = () => [...all.rows].map((row) => row.getBoundingClientRect());
  const screen = Math.min(innerHeight, (innerWidth * 9) / 16);
  board.replaceChildren(all);

  // A column is wide enough if few of its rows have to wrap.
  setType(20, 1);
  board.classList.add("measuring");
  const widths = boxes().slice(1).map((box) => box.width / 20).sort((one, other) => one - other);
  board.classList.remove("measuring");
  const usual = widths[Math.floor(widths.length * 0.8)] + 0.2;

  /**
   * @param {number} size
   * @param {number} across
   */
  function measured(size, across) {
    setType(size, across);
    const [head, ...heights] = boxes().map((box) => box.height);
    const room = board.clientHeight - head - size * 0.1 - 1;
    const needed = Math.max(...heights) > room ? Infinity : Math.ceil(poured(heights, room).length / across);
    return { across, heights, room, needed };
  }

  for (let least = screen * SMALLEST; ; least *= 0.8) {
    const options = Array.from({ length: MOST_ACROSS }, (_, n) => n + 1)
      .filter((across) => across === 1 || widthOf(across) >= usual * least)
      .map((across) => measured(least, across));
    const fewest = Math.min(...options.map((option) => option.needed));
    if (fewest === Infinity && least > 4) continue;
    const [{ size, across }] = options
      .filter((option) => option.needed === fewest)
      .map(({ across }) => {
        const most = Math.max(Math.min(screen * LARGEST, widthOf(across) / usual), least);
        return { across, size: furthest(least, most, (size) => measured(size, across).needed <= fewest) };
      })
      .sort((one, other) => other.size - one.size);
    // The columns are evened out, and what room is left is shared between their rows.
    const { heights, room, needed } = measured(size, across);
    const even = furthest(room, 0, (less) => poured(heights, less).length <= needed * across);
    const columns = poured(heights, even);
    const spare = columns.map((rows) => rows.reduce((left, number) => left - heights[number], room) / rows.length);
    return { list, size, across, columns, slack: Math.min(...spare, size * 1.4) / 2 };
  }
}

/**
 * @param {string} label
 * @param {boolean} pressed
 * @param {() => void} act
 */
function button(label, pressed, act) {
  const made = document.createElement("button");
  made.textContent = label;
  made.setAttribute("aria-pressed", String(pressed));
  made.addEventListener("click", act);
  return made;
}

/** @param {HTMLTableElement | "scroll"} view */
function choose(view) {
  [chosen, page] = [view, 0];
  arrange();
}

function pause() {
  paused = !paused;
  showControls();
  turnTo(page);
}

function fillScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

function showControls() {
  controls.replaceChildren(
    ...(shown && pageCount(shown) > 1 ? [button("Pause", paused, pause)] : []),
    ...lists.map((list) => button(list.dataset.view ?? "", list === shown?.list, () => choose(list))),
    button("Find a name", !shown, () => {
      choose("scroll");
      part("find").focus();
    }),
    ...(shown && document.fullscreenEnabled ? [button("Full screen", false, fillScreen)] : []),
  );
}

/** @param {number} wanted */
function turnTo(wanted) {
  clearTimeout(timer);
  if (!shown) return;
  const { list, size, across, slack } = shown;
  const count = pageCount(shown);
  page = (wanted + count) % count;
  const columns = shown.columns.slice(page * across, (page + 1) * across);
  setType(size, across, slack);
  board.replaceChildren(...columns.map((numbers) => column(list, numbers)));

  const marks = columns.flat().map((number) => list.tBodies[0].rows[number].dataset.mark);
  const seconds = Math.min(7 + marks.length / 5, 14);
  const which = Object.assign(document.createElement("span"), { textContent: `Page ${page + 1} of ${count}` });
  place.replaceChildren(`${marks[0]} – ${marks[marks.length - 1]}`, which);
  pages.replaceChildren(...Array.from({ length: count }, () => document.createElement("i")));
  pages.children[page].className = "shown";
  pages.className = paused ? "" : "turning";
  pages.style.setProperty("--stay", `${seconds}s`);
  place.hidden = pages.hidden = count === 1;
  if (count > 1 && !paused) timer = window.setTimeout(() => turnTo(page + 1), seconds * 1000);
}

function arrange() {
  const view = wide.matches && lists[0].tBodies[0].rows.length ? chosen : "scroll";
  document.body.classList.toggle("projected", view !== "scroll");
  board.hidden = view === "scroll";
  controls.hidden = !wide.matches;
  place.hidden = pages.hidden = true;
  shown = view === "scroll" ? null : fitted(view ?? lists[0]);
  if (shown && !view && lists.length > 1 && pageCount(shown) > MOST_TO_SCAN) shown = fitted(lists[lists.length - 1]);
  showControls();
  turnTo(page);
}

/** @type {Record<string, () => void>} */
const KEYS = { p: pause, f: fillScreen, Home: () => turnTo(0), End: () => turnTo(-1) };
for (const key of ["ArrowRight", "ArrowDown", "PageDown", " "]) KEYS[key] = () => turnTo(page + 1);
for (const key of ["ArrowLeft", "ArrowUp", "PageUp"]) KEYS[key] = () => turnTo(page - 1);

addEventListener("keydown", (event) => {
  const presses = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!shown || presses || event.ctrlKey || event.metaKey || event.altKey || !(event.key in KEYS)) return;
  event.preventDefault();
  KEYS[event.key]();
});
board.addEventListener("click", () => turnTo(page + 1));
addEventListener("resize", arrange);
wide.addEventListener("change", arrange);
arrange();
// The fonts are in the file, but are not read until some text needs them.
document.fonts.ready.then(arrange);
