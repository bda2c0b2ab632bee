import { type Browser, chromium } from "playwright-core";
import { findBrowser } from "./findBrowser.ts";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome"];
const STAY_OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
];

export function launchChromium(): Promise<Browser> {
  const executablePath = findBrowser("CHROMIUM", PROGRAMS);
  return chromium.launch({ executablePath, args: STAY_OFFLINE });
}
