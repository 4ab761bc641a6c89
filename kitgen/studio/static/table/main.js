// The table screen. Each module looks after its own part of the page.
import "./store.js";
