// First, so that every component's styles come after these and can override them.
import "./styles/index.css";
import { render } from "preact";
import { App } from "./App";

render(<App />, document.getElementById("app") as HTMLElement);
