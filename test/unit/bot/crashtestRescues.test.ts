import { expect, test } from "vitest";
import { Comrades } from "../../../server/cli/crashtest/comrades.ts";
import { SCORE_FOR } from "../../../server/game/life/score.ts";
import { randomFrom } from "../../../shared/random.ts";

/** Each client is told on a socket of its own, so either may know of a tick first. */
function watchRescues() {
  const comrades = new Comrades({ players: [] }, randomFrom("rescues"));
  const [faller, helper] = [{ member: { health: 1 } }, { sheet: { score: 0 } }];
  comrades.sessions.push(faller, helper);
  comrades.play();
  return ({ health, revivals }) => {
    faller.member.health = health;
    helper.sheet.score = revivals * SCORE_FOR.revival;
    return comrades.progress().rescue;
  };
}

const FALLEN = { health: 0, revivals: 0 };
const REVIVED = { health: 1, revivals: 1 };
const FALLEN_AGAIN = { health: 0, revivals: 1 };

test("a revival that the helper hears of first is not counted as a second fall", () => {
  const see = watchRescues();
  const seen = [FALLEN, { health: 0, revivals: 1 }, REVIVED, FALLEN_AGAIN].map(see);
  expect(seen).toEqual([1, 2, 2, 3]);
});

test("a fall or a revival that a crash undoes lowers the count", () => {
  const see = watchRescues();
  expect([FALLEN, REVIVED, FALLEN_AGAIN, REVIVED, FALLEN].map(see)).toEqual([1, 2, 3, 2, 1]);
});
