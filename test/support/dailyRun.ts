import { Brain, Crowd } from "../../client/bot/index.ts";
import type { Api } from "../../client/net/api.ts";
import { play } from "./serverRequests.ts";

/** A bot that plays a member's hero until its crowd disperses. */
export async function playAsBot(api: Api, gameId: string, crowd = new Crowd()) {
  const session = await play(api, gameId);
  const hands = { act: (action) => void session.act(action), save() {} };
  crowd.add(session, new Brain(session, hands, { seed: 1, style: "thorough" }).buttons);
  return { session, crowd };
}
