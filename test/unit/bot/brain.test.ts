import { tsImport } from "tsx/esm/api";
import { describe, expect, it } from "vitest";
import { LocalGame } from "../../../scripts/playthrough/localGame.ts";
import { LocalSenses } from "../../../scripts/playthrough/localSenses.ts";
import { hurtByTerrain } from "../../../server/game/life/health.ts";
import { ascentSave, newGameDocument } from "../../../server/game/save.ts";
import { stepsIn } from "../../../shared/movement/units.ts";

// Mapping the levels takes millions of steps, which vitest's own loader runs five times slower.
const { Brain } = await tsImport("../../../client/bot/index.ts", import.meta.url);

function botInGame(seed = "1") {
  const settings = { labyrinthSeed: seed, mapSize: 5 };
  const document = newGameDocument({ seed, difficulty: "EASY", ...settings });
  const game = new LocalGame(ascentSave.restore(document), { debug: true });
  game.join("bot");
  const senses = new LocalSenses(game, "bot");
  const done: string[] = [];
  const act = (action) => game.act("bot", action).ok && done.push(action.type);
  const brain = new Brain(senses, { act, save() {} }, { seed, style: "thorough" });
  let step = 0;
  function playUntil(isDone) {
    for (const last = step + stepsIn(600); step < last && !isDone(); ) {
      game.hold("bot", brain.buttons());
      game.step();
      senses.observe(game, ++step);
    }
    expect(isDone()).toBe(true);
  }
  return { game, senses, done, playUntil };
}

describe("a bot", () => {
  it("talks, shops, fights and lights a shrine on its way to its first door", () => {
    const { senses, done, playUntil } = botInGame();
    playUntil(() => done.includes("enterDoor"));
    expect(done).toEqual(expect.arrayContaining(["talk", "buyPet"]));
    expect(senses.state.world.kills).toBeGreaterThan(0);
    expect(senses.state.world.litShrines.length).toBeGreaterThan(0);
  });

  it("plays the same game from the same seed", () => {
    const [first, second] = [botInGame(), botInGame()].map(({ game, done, playUntil }) => {
      playUntil(() => done.includes("enterDoor"));
      return game.capture();
    });
    expect(second).toEqual(first);
  });

  it("respawns while it has lives, then tries again, and still beats a boss", () => {
    const { game, senses, done, playUntil } = botInGame();
    playUntil(() => done.includes("enterDoor"));
    playUntil(() => {
      const hero = game.character("bot");
      if (hero?.activity === "playing") hurtByTerrain(hero, game.world);
      return done.includes("tryAgain");
    });
    expect(done).toContain("respawn");
    const bosses = senses.state.world.bossesDefeated.length;
    playUntil(() => senses.state.world.bossesDefeated.length > bosses);
  });

  it("clears the Labyrinth's sealed rooms if it finds itself there", () => {
    const { game, senses, playUntil } = botInGame();
    game.act("bot", { type: "tp", level: "labyrinth-1-0_0" });
    playUntil(() => senses.state.world?.clearedRooms.length >= 2);
  });
});
