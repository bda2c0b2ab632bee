import { isWeapon, SLOT_COUNT } from "../../../shared/content/items.ts";
import { playSound } from "../../audio/index.ts";
import { CONTROL_FACTS, type Command } from "../../input/controls.ts";
import { DOUBLE_PRESS_MS } from "../../input/presses.ts";
import type { GameSession } from "../../net/session.ts";
import { nearestUsable } from "../../net/usable.ts";
import { Journal } from "../journal/Journal.tsx";
import { menus, openDialog } from "../kit/dialogStack.ts";
import { Pause } from "../menus/Pause.tsx";
import { Calls } from "../party/Calls.tsx";
import { Shrine } from "../party/Shrine.tsx";
import { Shop } from "../shop/Shop.tsx";
import { accepted, act } from "./act.ts";
import { Dialogue } from "./Dialogue.tsx";

const WHILE_DOWNED: Command[] = ["pause", "journal", "calls", "ping"];

/** Obeys the player's commands. One that is pressed twice in a moment is obeyed once. */
export function commandsFor(session: GameSession): (command: Command) => Promise<void> {
  const readyAtMs = new Map<Command, number>();
  return async (command) => {
    const activity = session.member?.activity;
    if (activity !== "playing" && !(activity === "downed" && WHILE_DOWNED.includes(command)))
      return;
    if (performance.now() < (readyAtMs.get(command) ?? 0)) return;
    const spent = isCostly(session, command) ? readyAtMs : undefined;
    spent?.set(command, Number.POSITIVE_INFINITY);
    await runCommand(session, command);
    spent?.set(command, performance.now() + DOUBLE_PRESS_MS);
  };
}

/** Whether a second press could undo the first or use something up. */
function isCostly(session: GameSession, command: Command): boolean {
  if (command === "interact") return nearestUsable(session) !== undefined;
  const { sheet } = session;
  const slot = command === "useItem" ? sheet?.activeSlot : slotOf(command);
  const kind = sheet?.slots[(slot ?? 0) - 1]?.kind;
  return kind !== undefined && !isWeapon(kind);
}

const slotOf = (command: Command) => Number(command.slice("slot".length));

export function openMenu(): void {
  playSound("open");
  openDialog(<Pause />);
}

function runCommand(session: GameSession, command: Command): unknown {
  const { action } = CONTROL_FACTS[command];
  if (action) return act(session, action);
  const slot = session.sheet?.activeSlot ?? 1;
  switch (command) {
    case "pause":
      return openMenu();
    case "journal":
      playSound("open");
      return openDialog(<Journal />);
    case "calls":
      playSound("open");
      return openDialog(<Calls />);
    case "interact":
      return interact(session);
    case "drop":
      return act(session, { type: "drop", slot }, "drop");
    case "nextSlot":
      return act(session, { type: "selectSlot", slot: (slot % SLOT_COUNT) + 1 }, "select");
    case "useItem":
      return act(session, { type: "useSlot", slot });
    default:
      return act(session, { type: "useSlot", slot: slotOf(command) }, "select");
  }
}

async function interact(session: GameSession): Promise<void> {
  const action = nearestUsable(session)?.action;
  if (!action) return;
  if (action.type === "useShrine") {
    playSound("open");
    return openDialog(<Shrine />);
  }
  if (action.type !== "talk") {
    return act(session, action, action.type === "buyFromStall" ? "buy" : undefined);
  }
  const npc = session.stage?.npcs.get(action.id)?.kind;
  const outcome = await session.act(action);
  // A menu may have been opened while the answer was on its way.
  if (!accepted(outcome) || !npc || menus.value.length > 0) return;
  playSound("talk");
  const line = outcome.text ?? "";
  openDialog(npc === "hermes" ? <Shop line={line} /> : <Dialogue npc={npc} line={line} />);
}
