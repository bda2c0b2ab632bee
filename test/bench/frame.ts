// The browser's script time per frame in the busiest fights: the shipped page, a real server,
// four heroes with pets and shields, and as many items on the ground as a game may hold.
import { setTimeout as sleep } from "node:timers/promises";
import { Crowd, invite } from "../../client/bot/index.ts";
import { GameSession } from "../../client/net/session.ts";
import { LocalGame } from "../../scripts/playthrough/localGame.ts";
import { openSaves } from "../../server/access/openSaves.ts";
import { ascentSave } from "../../server/game/save.ts";
import { MAP_SIZES, PET_NAMES } from "../../shared/content/ids.ts";
import { SHIELD_STEPS } from "../../shared/content/items.ts";
import {
  floorLayout,
  LABYRINTH_FLOORS,
  labyrinthRoomId,
} from "../../shared/content/labyrinth/index.ts";
import { findLevel } from "../../shared/content/levels/index.ts";
import { Button } from "../../shared/movement/buttons.ts";
import { Tile, tileAt } from "../../shared/movement/grid.ts";
import { STEP_MS, TILE } from "../../shared/movement/units.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { buildPage } from "../browser/support/buildPage.ts";
import { launchChromium } from "../browser/support/chromium.ts";
import { ServerProcess } from "../support/serverProcess.ts";
import { MARK_FRAMES, scriptMsByFrame, TRACE_CATEGORIES } from "./frameTrace.ts";
import { quantile, rounded, sum } from "./statistics.ts";

const BUDGET_MS = 4;
const WARM_UP_MS = 4000;
const FIGHT_MS = 10_000;
const BOW_SLOT = 2;
const COIN = { slot: 0, name: "Gold", itemType: "CURRENCY", quantity: 1, maxQuantity: 99 };

const PLAN = { seed: "minos", mapSize: MAP_SIZES.usual };
const LAST_ROOM = labyrinthRoomId(LABYRINTH_FLOORS, floorLayout(PLAN, LABYRINTH_FLOORS).bossKey);

function bossFightIn(levelId) {
  const level = findLevel(levelId, PLAN);
  return { level, enemy: level.enemies.find(({ boss }) => boss) };
}

/** Zeus has the most effects. The Labyrinth's last boss has the most company. */
const FIGHTS = { zeus: bossFightIn("level3"), labyrinth: bossFightIn(LAST_ROOM) };

function floorsOf({ grid }) {
  return [...grid.tiles.keys()]
    .map((index) => ({ x: index % grid.width, y: Math.floor(index / grid.width) }))
    .filter(({ x, y }) => tileAt(grid, x, y) & Tile.solid && tileAt(grid, x, y - 1) === Tile.empty);
}

/** Teleports the party into the level, stands it by the boss and strews the floors with coins. */
function stage(document, memberIds, { level, enemy }) {
  const game = new LocalGame(ascentSave.restore(document), { debug: true });
  for (const id of memberIds) {
    game.join(id);
    game.act(id, { type: "tp", level: level.id });
  }
  const staged = game.capture();
  memberIds.forEach((id, index) => {
    const character = staged.characters[id];
    const pet = PET_NAMES[index % PET_NAMES.length];
    character.position = { posX: enemy.x / TILE - 1.5 - index / 2, posY: enemy.y / TILE };
    Object.assign(character.pets, { ownedPetNames: [pet], activePetName: pet });
    Object.assign(character.inventory, { activeSlot: BOW_SLOT, weaponSlot: BOW_SLOT });
    character.shields.shieldRemainingMillis = Math.floor(SHIELD_STEPS * STEP_MS);
  });
  const floors = floorsOf(level);
  staged.world.droppedLoot = Array.from({ length: LIMITS.groundItems }, (_, index) => {
    const { x, y } = floors[index % floors.length];
    return { level: level.id, x: x + ((index * 0.618) % 1), y, item: COIN };
  });
  return staged;
}

async function layGame(server, fight) {
  const owner = server.newPlayer();
  const { id } = await owner.newGame({
    playerName: "Ariadne",
    difficulty: "HARD",
    labyrinthSeed: PLAN.seed,
  });
  const friends = [];
  for (const name of ["Theseus", "Atalanta", "Orpheus"])
    friends.push(await invite(owner, id, name));
  const memberIds = (await owner.game(id)).members.map((member) => member.id);
  await server.kill("SIGTERM");
  const saves = await openSaves({ saves: server.saves });
  await saves.replace(id, stage((await saves.read(id)).document, memberIds, fight));
  await saves.close();
  await server.restart();
  return { id, owner, friends };
}

async function measure(browser, server, fight) {
  const { id, owner, friends } = await layGame(server, fight);
  const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
  const crowd = new Crowd();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.addInitScript(`
    localStorage["ascent.secret"] = '"${owner.secret}"';
    sessionStorage["ascent.game"] = '"${id}"';
    ${MARK_FRAMES}`);
  try {
    await page.goto(server.url);
    await page.locator(".world canvas").waitFor();
    let buttons = 0;
    const sessions = friends.map((friend) => new GameSession(friend, id));
    for (const session of sessions) crowd.add(session, () => buttons);
    // The first key also starts the sound, whose cost belongs in the figure.
    await page.keyboard.press("Space");
    await sleep(WARM_UP_MS);

    const [witness] = sessions;
    const enemyHealth = () =>
      sum(Array.from(witness.stage.enemies.values(), ({ health }) => health));
    const enemies = witness.stage.enemies.size;
    const healthBefore = enemyHealth();
    await browser.startTracing(page, { categories: TRACE_CATEGORIES });
    buttons = Button.attack;
    for (const key of ["KeyJ", "KeyL"]) await page.keyboard.down(key);
    await sleep(FIGHT_MS);
    const { heroes, pickups } = witness.stage;
    const scene = {
      heroes: heroes.size,
      enemies,
      pickups: pickups.size,
      damageDealt: healthBefore - enemyHealth(),
    };
    const frames = scriptMsByFrame(JSON.parse(await browser.stopTracing()));
    if (errors.length > 0) throw errors[0];
    if (scene.heroes < LIMITS.playersOnline || scene.damageDealt <= 0) {
      throw new Error(`There was no fight to measure: ${JSON.stringify(scene)}`);
    }
    const spread = (clock) => {
      const times = frames.map((frame) => frame[clock]);
      return { median: rounded(quantile(times, 0.5)), p99: rounded(quantile(times, 0.99)) };
    };
    const times = { frames: frames.length, cpuMs: spread("cpu"), wallMs: spread("wall") };
    return { level: fight.level.id, ...scene, ...times };
  } finally {
    await page.close();
    await crowd.disperse();
  }
}

const built = await buildPage();
const server = await ServerProcess.start(["--debug", "--page", built.folder]);
const browser = await launchChromium();
try {
  const results = {};
  for (const [name, fight] of Object.entries(FIGHTS)) {
    results[name] = await measure(browser, server, fight);
  }
  console.log(JSON.stringify({ budgetMs: BUDGET_MS, ...results }, null, 2));
  if (Object.values(results).some(({ cpuMs }) => cpuMs.median >= BUDGET_MS)) process.exitCode = 1;
} finally {
  await browser.close();
  await server.close();
  built.remove();
}
