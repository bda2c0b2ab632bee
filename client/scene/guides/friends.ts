// Where friends are and what they call out, beyond the name over each one's head.
import { LEVELS } from "../../../shared/content/levels/index.ts";
import type { Door, Level } from "../../../shared/content/levels/level.ts";
import { PIXEL } from "../../../shared/movement/units.ts";
import type { Notice } from "../../../shared/protocol/messages.ts";
import { memberColour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { caption, every, type Moment, sway } from "../moment.ts";
import { drawArrow } from "./nameTags.ts";

const CALL_MS = 4000;
const PULSE_MS = 650;

/** Outside the Labyrinth all of its rooms are one place, since they are behind one door. */
const isSamePlace = (a: string, b: string) =>
  a === b || ![a, b].some((id) => LEVELS.some((level) => level.id === id));

function leadsTo(from: string, goal: string, passed: readonly string[]): boolean {
  if (isSamePlace(from, goal)) return true;
  const doors = passed.includes(from) ? [] : LEVELS.find(({ id }) => id === from)?.doors;
  return doors?.some(({ toLevel }) => leadsTo(toLevel, goal, [...passed, from])) ?? false;
}

/** Within the Labyrinth only a neighbouring room is found. Its map shows the rest. */
export function doorTowards({ id, doors, region }: Level, goal: string): Door | undefined {
  const direct = doors.find(({ toLevel }) => toLevel === goal);
  if (direct || region === "labyrinth") return direct;
  return doors.find(({ toLevel }) => leadsTo(toLevel, goal, [id]));
}

export class Friends {
  /** Each member's latest call. */
  private readonly calls = new Map<string, Required<Notice> & { heardAtMs: number }>();

  hear({ from, ...notice }: Notice, timeMs: number): void {
    if (from) this.calls.set(from.memberId, { ...notice, from, heardAtMs: timeMs });
  }

  draw(moment: Moment): void {
    this.drawCalls(moment);
    const { state, level, camera } = moment;
    for (const { online, level: goal, name, colour } of state.members.values()) {
      const door = online && goal && goal !== level.id && doorTowards(level, goal);
      if (!door) continue;
      const [x, y] = [door.x / PIXEL, door.y / PIXEL];
      if (camera.sees(x, y - 16, 0))
        caption(moment, `To ${name}`, { x, y: y - 52 }, memberColour(colour));
      else drawArrow(moment, `To ${name}`, x, y - 16, memberColour(colour));
    }
  }

  private drawCalls(moment: Moment): void {
    const { state, level, camera, painter, atlas, particles, timeMs, reducedMotion } = moment;
    for (const [memberId, { text, from, heardAtMs }] of this.calls) {
      if (timeMs - heardAtMs > CALL_MS) this.calls.delete(memberId);
      if (from.level !== level.id) continue;
      const colour = memberColour(state.members.get(memberId)?.colour ?? 0);
      const [x, y] = [from.x / PIXEL, from.y / PIXEL];
      if (!camera.sees(x, y - 12, 0)) {
        drawArrow(moment, text, x, y - 12, colour);
        continue;
      }
      const bob = reducedMotion ? 0 : 2 * sway(moment, PULSE_MS);
      painter
        .draw(Plane.text, atlas.effect("pointer"), x, y - 46 + bob)
        .setRotation(Math.PI / 2)
        .setTint(colour);
      caption(moment, text, { x, y: y - 54 }, colour);
      if (every(moment, PULSE_MS)) particles.add("ring", x, y - 12, colour, PULSE_MS);
    }
  }
}
