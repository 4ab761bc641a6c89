// The print screen.
import { find } from "../shared/dom.js";
import { attempt } from "../shared/server.js";
import "./armies.js";
import "./downloads.js";
import "./options.js";
import { showPages } from "./pages.js";
import { start } from "./store.js";

await attempt(find("#screen-error", HTMLElement), async () => {
  await start(showPages);
  find("main", HTMLElement).hidden = false;
});
