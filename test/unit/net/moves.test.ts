import { Decoder, Encoder, StateView } from "@colyseus/schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { StateFollower } from "../../../client/net/stateFollower.ts";
import { Mirror } from "../../../server/room/mirror/index.ts";
import { applyMoves, writeMove } from "../../../shared/protocol/moves.ts";
import { GameState } from "../../../shared/protocol/state/game.ts";
import { forSeeds, generatedGame, makeMove, nextMove } from "../game/generatedPlay.ts";
import { open } from "../game/playground.ts";

test("any change of place and pose survives its trip as text", () => {
  const move = fc.tuple(fc.integer(), fc.integer());
  const property = fc.property(fc.array(move), fc.nat(2000), (moves, firstTrack) => {
    const [codes, movers] = [[], []];
    for (const [index, [from, to]] of moves.entries()) {
      movers[firstTrack + index] = { motion: from };
      writeMove(codes, firstTrack + index, from, to);
    }
    applyMoves(Buffer.from(String.fromCharCode(...codes)).toString(), movers);
    expect(movers.flatMap(({ motion }) => motion)).toEqual(moves.map(([, to]) => to));
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
});

test("through doors, deaths and rollbacks, a client's stage equals the server's after each patch", () => {
  forSeeds(4, (seed) => {
    let { game, members, random } = generatedGame(seed);
    const [state, seen] = [new GameState(), new GameState()];
    const [encoder, decoder] = [new Encoder(state), new Decoder(seen)];
    const [mirror, view, follower] = [new Mirror(state), new StateView(), new StateFollower()];
    let [viewed, clock] = [undefined, 0];
    decoder.decode(encoder.encodeAll());
    encoder.discardChanges();

    function patch() {
      mirror.update(game, clock);
      const stage = state.stages.get(game.world.online[0]?.stage.level.id);
      if (viewed && viewed !== stage) view.remove(viewed);
      if (stage && viewed !== stage) view.add(stage);
      viewed = stage;
      const cursor = { offset: 0 };
      encoder.encode(cursor);
      decoder.decode(encoder.encodeView(view, cursor.offset, cursor));
      encoder.discardChanges();
      follower.follow(seen);
      const [shown] = seen.stages.values();
      expect(shown?.toJSON()).toEqual(stage?.toJSON());
    }

    const checkpoint = game.capture();
    for (let turn = 1; turn <= 120; turn++) {
      const online = game.world.online.map(({ id }) => id);
      if (turn % 40 === 0) game = open(checkpoint, online).game;
      makeMove(game, nextMove(random, game, members), () => ++clock % 3 === 0 && patch());
      patch();
    }
  });
});
