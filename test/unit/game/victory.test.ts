import { describe, expect, test } from "vitest";
import { winTierOf } from "../../../server/game/victory/victory.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import {
  act,
  enemiesOf,
  goTo,
  kill,
  openWith,
  pickupsOf,
  reload,
  slay,
  stand,
  start,
  talkTo,
  useDoor,
} from "./playground.ts";

describe("the win", () => {
  const bosses = LEVELS.flatMap(({ enemies }) =>
    enemies.filter(({ boss }) => boss).map(({ id }) => id),
  );
  const sideBosses = bosses.filter((id) => id !== "level3:boss");
  const threeQuests = { jump: 1, goldSpent: 1, enemiesKilled: 1 };

  function slayById(game, id) {
    goTo(game, id);
    slay(
      game,
      enemiesOf(game.character("ann")).find((enemy) => enemy.id === id),
    );
  }

  function killZeus(world) {
    const scene = openWith({ level: "level3" }, world);
    scene.game.join("bob");
    slay(
      scene.game,
      enemiesOf(scene.ann).find(({ boss }) => boss),
    );
    return scene;
  }

  test.each([
    ["VICTORY", { killedEnemyIds: sideBosses.slice(1), completedQuestsByKind: threeQuests }],
    ["GLORY", { killedEnemyIds: sideBosses, completedQuestsByKind: { jump: 2 } }],
    ["LEGEND", { killedEnemyIds: sideBosses, completedQuestsByKind: threeQuests }],
  ])("can be a %s", (tier, world) => {
    expect(winTierOf(reload(killZeus(world).game).world)).toBe(tier);
  });

  test("raises a checkpoint, shows a screen where nobody can save, and stays won", () => {
    const first = killZeus({}).game;
    expect(first.tick([], 0).checkpoints).toMatchObject([{ kind: "win" }]);
    const { game } = reload(first);
    expect(game.save("ann").reason).toMatch(/win screen/);
    act(game, { type: "leaveWinScreen" });
    expect(game.save("ann").ok).toBe(true);
    kill(game);
    act(game, { type: "tryAgain", perks: [] });
    expect(game.capture().world.completed).toBe(true);
  });

  test("waits for the next door of those who were elsewhere, and is not shown to a newcomer", () => {
    const first = start({}, ["ann", "bob", "cy"]);
    kill(first.game, "bob");
    first.game.leave("cy");
    slayById(first.game, "level3:boss");
    const { game } = reload(first.game);
    act(game, { type: "tryAgain", perks: [] }, "bob");
    for (const id of ["cy", "di"]) game.join(id);
    const activitiesIn = ({ world }) => world.online.map(({ activity }) => activity);
    expect(activitiesIn(game)).toEqual(["won", "playing", "playing", "playing"]);
    for (const id of ["bob", "cy", "di"]) useDoor(game, "level1:to-labyrinth", id);
    expect(activitiesIn(game)).toEqual(["won", "won", "won", "playing"]);
    act(game, { type: "leaveWinScreen" }, "cy");
    expect(activitiesIn(reload(game).game)).toEqual(["won", "won", "playing", "playing"]);
  });

  test("is shown again for each honour earned afterwards: Champion, Glory and Legend", () => {
    const { game, ann } = killZeus({
      killedEnemyIds: sideBosses.slice(2),
      completedQuestsByKind: { jump: 1, goldSpent: 1 },
      tortoises: { tortoiseTotal: 3, foundTortoiseIds: ["level1_a", "level2_a"] },
    });
    const leaveWinScreen = () => act(game, { type: "leaveWinScreen" });
    leaveWinScreen();
    const tortoise = pickupsOf(ann).find(({ item }) => !item);
    stand(ann, tortoise);
    act(game, { type: "pickUp", id: tortoise.key });
    leaveWinScreen();
    talkTo(game, "level1:wizard");
    for (const enemy of enemiesOf(ann).slice(0, 3)) slay(game, enemy);
    for (const id of sideBosses.slice(0, 2)) slayById(game, id);
    leaveWinScreen();
    talkTo(game, "level1:wizard");
    expect([ann.activity, winTierOf(game.world)]).toEqual(["won", "LEGEND"]);
  });

  test("also comes from entering Level 3 with Zeus already dead", () => {
    const { game, ann } = openWith({}, { killedEnemyIds: ["level3:boss"] });
    useDoor(game, "level2:to-level3");
    expect(ann.activity).toBe("won");
  });
});
