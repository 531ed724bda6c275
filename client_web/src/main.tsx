import "./styles/index.css";
import { render } from "preact";
import { Page } from "./ui/Page";

render(<Page>Spider Race</Page>, document.body);
