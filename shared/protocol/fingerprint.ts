import { Metadata } from "@colyseus/schema";
import { CONTENT_VERSION } from "../content/version.ts";
import { BODY_FIELDS, createBody } from "../movement/body.ts";
import { Button } from "../movement/buttons.ts";
import { randomFrom } from "../random.ts";
import { ACTIONS } from "./actions.ts";
import { encodeInput } from "./input.ts";
import { CreatureStance, HeroStance, packMotion } from "./motion.ts";
import { MoveList } from "./moves.ts";
import { GameState } from "./state/game.ts";
import { AttackKind, Aura } from "./state/stage.ts";
import { encodeTick } from "./tick.ts";

/** Only names and types, because the page and the server may have other versions of the library. */
function shapeOf(type: unknown): unknown {
  if (typeof type === "string") return type;
  const parts = typeof type === "function" ? Metadata.getFields(type) : Object(type);
  return Object.entries(parts).map(([name, part]) => [name, shapeOf(part)]);
}

/** The binary messages have no declaration, so a sample of each stands for its layout. */
function samples(): number[] {
  const [bytes, cursor, moves] = [new Uint8Array(256), { offset: 0 }, new MoveList()];
  moves.addMove(1, packMotion(160, 320, 1), packMotion(480, 960, 2));
  moves.addFlair(2, 3, 4);
  const sync = { step: 5, packet: 6, packetArrivalStep: 7, body: createBody({ x: 8, y: 9 }) };
  encodeTick(bytes, cursor, sync, moves, true);
  const input = encodeInput({ number: 1, viewLagSteps: 2, changes: [{ step: 3, buttons: 4 }] });
  return [...bytes.subarray(0, cursor.offset), ...input];
}

/** A number that changes with the state's schema, the actions, the binary messages and the content. */
export function fingerprintOf(messages: unknown): number {
  const actions = Object.entries(ACTIONS).map(([type, { input }]) => [
    type,
    Object.entries(input).map(([name, field]) => [name, field.type]),
  ]);
  const codes = [BODY_FIELDS, Button, HeroStance, CreatureStance, AttackKind, Aura];
  const shapes = [messages, shapeOf(GameState), actions, codes, samples(), CONTENT_VERSION];
  return randomFrom(JSON.stringify(shapes)).int(1, 2 ** 31 - 1);
}
