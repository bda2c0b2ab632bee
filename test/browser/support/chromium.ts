import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome"];
const STAY_OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
];

export function launchChromium(): Promise<Browser> {
  const { CHROMIUM, PATH = "" } = process.env;
  const onPath = PROGRAMS.flatMap((name) =>
    PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const executablePath = (CHROMIUM ? [CHROMIUM] : onPath).find((path) => existsSync(path));
  if (!executablePath) {
    throw new Error(
      "Chromium was not found. Install it with `sudo apt-get install chromium`, or set CHROMIUM to its path.",
    );
  }
  return chromium.launch({ executablePath, args: STAY_OFFLINE });
}
