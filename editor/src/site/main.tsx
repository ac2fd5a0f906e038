// The page that needs nothing installed.

import { run } from "../app";
import { host } from "./host";
import { Keeping, Ways } from "./panels";

run(host, { keeping: <Keeping />, ways: <Ways /> });

// A link that is pasted into this tab.
addEventListener("hashchange", () => location.reload());
// A browser allows one only over HTTPS or on its own computer. Elsewhere the site needs its network.
navigator.serviceWorker?.register("offline.js");
