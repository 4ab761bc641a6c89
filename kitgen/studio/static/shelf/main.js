// The shelf screen. Each module looks after its own part of the page.
import "./enough.js";
import { sendUnsent } from "./fields.js";
import { openFirst } from "./shelves.js";
import "./stock.js";
import "./tools.js";

await openFirst();
sendUnsent();
