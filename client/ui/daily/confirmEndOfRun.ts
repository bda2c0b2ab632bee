import type { GameSession } from "../../net/session.ts";
import { act } from "../game/act.ts";
import { confirm } from "../kit/confirm.tsx";

export const confirmEndOfRun = (session: GameSession) =>
  confirm({
    title: "End the run?",
    text: "It is ranked as it stands, for the whole party, and cannot be taken up again.",
    verb: "End the run",
    proceed: () => act(session, { type: "endRun" }),
  });
