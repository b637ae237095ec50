// Starts the page on the `levelwright` program's server. The web site has a start of its own.

import { server } from "./server/host.js";
import { showPage } from "./shell/page.js";

showPage(server);
