import "./ui/page/withoutEval.ts";
import { render } from "preact";
import { App } from "./ui/App.tsx";
import { startPage } from "./ui/page/startPage.ts";

startPage();
render(<App />, document.body);
