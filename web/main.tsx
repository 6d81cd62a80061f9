import { render } from "preact";
import "./ui/base.css";
import "./ui/parts.css";
import { App } from "./App";
import { python } from "./runtime/python";

python.start();
render(<App />, document.getElementById("root") as HTMLElement);
