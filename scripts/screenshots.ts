// Makes the README's pictures: the title, and a party of four in a real fight with Zeus.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { Crowd, invite } from "../client/bot/index.ts";
import type { Api } from "../client/net/api.ts";
import { GameSession } from "../client/net/session.ts";
import { openSaves } from "../server/access/openSaves.ts";
import { ascentSave } from "../server/game/save.ts";
import { PET_NAMES } from "../shared/content/ids.ts";
import { SHIELD_STEPS } from "../shared/content/items.ts";
import { LEVELS } from "../shared/content/levels/index.ts";
import { ZEUS_ID } from "../shared/content/winTiers.ts";
import { placeBody } from "../shared/movement/body.ts";
import { Button } from "../shared/movement/buttons.ts";
import { TILE } from "../shared/movement/units.ts";
import { buildPage } from "../test/browser/support/buildPage.ts";
import { launchChromium } from "../test/browser/support/chromium.ts";
import { TestServer } from "../test/support/server.ts";
import { LocalGame } from "./playthrough/localGame.ts";

const IMAGES = join(import.meta.dirname, "..", "docs", "images");
const VIEWPORT = { width: 1280, height: 720 };
const FRIENDS = ["Hector", "Iris", "Castor"];
const TILES_FROM_ZEUS = [8, 11, 14, 17.5];
const BOW_SLOT = 2;
const WAIT_MS = 120_000;

/** Stands the whole party before Zeus, so that nobody has to climb there first. */
async function gatherAtZeus(server: TestServer, owner: Api, gameId: string): Promise<void> {
  const { members } = await owner.game(gameId);
  await server.stop();
  const saves = await openSaves({ saves: server.saves });
  const game = new LocalGame(ascentSave.restore((await saves.read(gameId)).document), {
    debug: true,
  });
  const zeus = LEVELS.flatMap(({ enemies }) => enemies).find(({ id }) => id === ZEUS_ID);
  members.forEach(({ id }, index) => {
    game.join(id);
    game.act(id, { type: "tp", level: "level3" });
    const hero = game.character(id);
    if (!hero || !zeus) throw new Error("The party could not be brought to Zeus.");
    game.act(id, { type: "useSlot", slot: BOW_SLOT });
    if (index === 1) hero.shieldSteps = SHIELD_STEPS;
    const pet = PET_NAMES[index];
    if (pet) Object.assign(hero, { pets: [pet], activePet: pet });
    placeBody(hero.body, { x: zeus.x + (TILES_FROM_ZEUS[index] ?? 0) * TILE, y: zeus.y });
    hero.body.facing = -1;
  });
  await saves.replace(gameId, game.capture());
  await saves.close();
  await server.restart();
}

/** Holds its ground and shoots. The real bot would close in, and hide Zeus from the picture. */
function addArcher(crowd: Crowd, player: Api, gameId: string, hops: boolean): GameSession {
  const session = new GameSession(player, gameId);
  crowd.add(session, () => Button.attack | (hops && session.step % 44 < 22 ? Button.jump : 0));
  return session;
}

/** Resolves when the whole party is shooting and Zeus answers. */
function dramaticMoment(session: GameSession): Promise<void> {
  return new Promise((resolve, reject) => {
    AbortSignal.timeout(WAIT_MS).onabort = () => reject(new Error("Zeus never fought back."));
    session.on("tick", () => {
      const { heroes, shots } = session.stage ?? {};
      const shooters = new Set(Array.from(shots?.values() ?? [], ({ owner }) => owner));
      if (heroes?.size === TILES_FROM_ZEUS.length && shooters.has("") && shooters.size > 2)
        resolve();
    });
  });
}

async function keep(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: join(IMAGES, name), animations: "disabled" });
  console.log(`Wrote docs/images/${name}`);
}

const built = await buildPage();
const server = await TestServer.start({ page: built.folder });
const crowd = new Crowd();
try {
  const browser = await launchChromium();
  try {
    const owner = server.newPlayer();
    const page = await browser.newPage({ viewport: VIEWPORT });
    page.setDefaultTimeout(WAIT_MS);
    await page.addInitScript(
      (secret) => localStorage.setItem("ascent.secret", JSON.stringify(secret)),
      owner.secret,
    );
    await page.goto(server.url, { waitUntil: "networkidle" });
    await page.getByLabel("Your name").fill("Atalanta");
    await page.getByLabel("Your name").blur();
    await keep(page, "title.png");

    const { id } = await owner.newGame({ playerName: "Atalanta" });
    const friends = [];
    for (const name of FRIENDS) friends.push(await invite(owner, id, name));
    await gatherAtZeus(server, owner, id);
    await page.getByRole("button", { name: "Play" }).click();
    await page.getByRole("meter", { name: "Zeus" }).waitFor();
    await page.keyboard.down("KeyJ");
    const archers = friends.map((friend, index) => addArcher(crowd, friend, id, index === 1));
    await Promise.any(archers.map(dramaticMoment));
    await keep(page, "zeus.png");
  } finally {
    await browser.close();
  }
} finally {
  await crowd.disperse();
  await server.close();
  built.remove();
}
