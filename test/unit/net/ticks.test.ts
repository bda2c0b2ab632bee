import { ClientState } from "@colyseus/core";
import { Decoder, Encoder } from "@colyseus/schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { StateFollower } from "../../../client/net/stateFollower.ts";
import { Mirror } from "../../../server/room/mirror/index.ts";
import { Player } from "../../../server/room/player.ts";
import { BODY_FIELDS } from "../../../shared/movement/body.ts";
import { applyMoves, MoveList } from "../../../shared/protocol/moves.ts";
import { GameState } from "../../../shared/protocol/state/game.ts";
import { decodeTick, encodeTick } from "../../../shared/protocol/tick.ts";
import { forSeeds, generatedGame, makeMove, nextMove } from "../game/generatedPlay.ts";
import { open } from "../game/playground.ts";

function tickOf(sync, moves, patchFollows) {
  const [bytes, cursor] = [new Uint8Array(4096), { offset: 0 }];
  encodeTick(bytes, cursor, sync, moves, patchFollows);
  return bytes.subarray(0, cursor.offset);
}

test("any change of place, pose and flair survives its trip in a tick", () => {
  const mover = fc.record({ motion: fc.integer(), attack: fc.nat(255), auras: fc.nat(255) });
  const change = fc.tuple(fc.integer(), mover);
  const property = fc.property(fc.array(change), fc.nat(2000), (changes, firstTrack) => {
    const [moves, movers] = [new MoveList(), []];
    for (const [index, [from, { motion, attack, auras }]] of changes.entries()) {
      movers[firstTrack + index] = { motion: from };
      moves.addMove(firstTrack + index, from, motion);
      moves.addFlair(firstTrack + index, attack, auras);
    }
    applyMoves(decodeTick(tickOf(undefined, moves, false)).moves, movers);
    expect(movers.flat()).toEqual(changes.map(([, to]) => to));
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
});

test("any sync survives its trip in a tick", () => {
  const body = fc.record(Object.fromEntries(BODY_FIELDS.map((field) => [field, fc.integer()])));
  const sync = fc.record({
    step: fc.nat(),
    packet: fc.nat(255),
    packetArrivalStep: fc.nat(),
    body,
  });
  const property = fc.property(fc.option(sync, { nil: undefined }), fc.boolean(), (sent, more) => {
    const tick = decodeTick(tickOf(sent, undefined, more));
    expect(tick).toEqual({ sync: sent, moves: [], patchFollows: more });
  });
  fc.assert(property, { seed: 9, numRuns: 300 });
});

/** Keys and tracks depend on what a mirror has shown before. */
const pictureOf = (stage) =>
  ["heroes", "enemies", "npcs", "shots"].map((list) =>
    Object.values(stage?.toJSON()[list] ?? {})
      .filter(({ health }) => health !== 0)
      .map(({ track: _, ...mover }) => JSON.stringify(mover))
      .sort(),
  );

test("through doors, deaths and rollbacks, a client sees everything where the rules have it", () => {
  forSeeds(4, (seed) => {
    let { game, members, random } = generatedGame(seed);
    const [state, seen] = [new GameState(), new GameState()];
    const [encoder, decoder] = [new Encoder(state), new Decoder(seen)];
    const mirror = new Mirror(state);
    let [clock, wholeTicks] = [0, 0];
    const follower = new StateFollower(seen, () => wholeTicks++);
    const channel = {
      sendTick(sync, moves, patch) {
        follower.onTick(tickOf(sync, moves, true));
        decoder.decode(patch);
        follower.onPatch();
      },
    };
    const player = new Player({ ref: { channel }, state: ClientState.JOINED }, members[0], 0);
    decoder.decode(encoder.encodeAll());
    encoder.discardChanges();

    function tick() {
      mirror.update(game, clock);
      if (player.updateView(mirror)) mirror.settle();
      const cursor = { offset: 0 };
      encoder.encode(cursor);
      player.sendTick(clock, encoder.encodeView(player.view, cursor.offset, cursor));
      encoder.discardChanges();
      // A mirror that starts now has followed no moves.
      const fresh = new Mirror(new GameState());
      fresh.update(game, clock);
      const [shown] = seen.stages.values();
      expect(pictureOf(shown)).toEqual(pictureOf(fresh.playerOf(members[0])?.stage?.state));
    }

    const checkpoint = game.capture();
    for (let turn = 1; turn <= 120; turn++) {
      const online = game.world.online.map(({ id }) => id);
      if (turn % 20 === 0) game = open(checkpoint, online).game;
      makeMove(game, nextMove(random, game, members), () => ++clock % 3 === 0 && tick());
      tick();
    }
    expect(wholeTicks).toBeGreaterThan(120);
  });
});
