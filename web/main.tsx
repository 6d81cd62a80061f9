import { render } from "preact";
import "./ui/base.css";
import "./ui/parts.css";
import "./ui/frame.css";
import { App } from "./App";
import { python } from "./runtime/python";

// web/offline/check.js has shown this message if the browser cannot run the lab.
if (document.getElementById("too-old")?.hidden) {
  python.start();
  render(<App />, document.getElementById("root") as HTMLElement);
}
