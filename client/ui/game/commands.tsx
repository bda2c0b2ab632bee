import { SLOT_COUNT } from "../../../shared/content/items.ts";
import { playSound } from "../../audio/index.ts";
import type { Command } from "../../input/controls.ts";
import type { GameSession } from "../../net/session.ts";
import { nearestUsable } from "../../net/usable.ts";
import { Journal } from "../journal/Journal.tsx";
import { menus, openDialog } from "../kit/dialogStack.ts";
import { Pause } from "../menus/Pause.tsx";
import { Shop } from "../shop/Shop.tsx";
import { accepted, act } from "./act.ts";
import { Dialogue } from "./Dialogue.tsx";

export function runCommand(session: GameSession, command: Command): unknown {
  if (session.member?.activity !== "playing") return;
  const slot = session.sheet?.activeSlot ?? 1;
  switch (command) {
    case "pause":
      playSound("open");
      return openDialog(<Pause />);
    case "journal":
      playSound("open");
      return openDialog(<Journal />);
    case "interact":
      return interact(session);
    case "shield":
      return act(session, { type: "raiseShield" });
    case "freeze":
      return act(session, { type: "freezeTime" });
    case "drop":
      return act(session, { type: "drop", slot }, "drop");
    case "nextSlot":
      return act(session, { type: "selectSlot", slot: (slot % SLOT_COUNT) + 1 }, "select");
    case "useItem":
      return act(session, { type: "useSlot", slot });
    default:
      return act(
        session,
        { type: "useSlot", slot: Number(command.slice("slot".length)) },
        "select",
      );
  }
}

async function interact(session: GameSession): Promise<void> {
  const action = nearestUsable(session)?.action;
  if (!action) return;
  if (action.type !== "talk") {
    return act(session, action, action.type === "buyFromStall" ? "buy" : undefined);
  }
  const npc = session.stage?.npcs.get(action.id)?.kind;
  const outcome = await session.act(action);
  // A second press, or a menu, may have come while the answer was on its way.
  if (!accepted(outcome) || !npc || menus.value.length > 0) return;
  playSound("talk");
  const line = outcome.text ?? "";
  openDialog(npc === "hermes" ? <Shop line={line} /> : <Dialogue npc={npc} line={line} />);
}
