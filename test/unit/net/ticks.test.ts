import { ClientState } from "@colyseus/core";
import { Decoder } from "@colyseus/schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { StateFollower } from "../../../client/net/stateFollower.ts";
import { GameLoop } from "../../../server/room/gameLoop.ts";
import { Mirror } from "../../../server/room/mirror/index.ts";
import { Player } from "../../../server/room/player.ts";
import { GameSerializer } from "../../../server/room/serializer.ts";
import { BODY_FIELDS } from "../../../shared/movement/body.ts";
import { STEPS_PER_TICK } from "../../../shared/protocol/messages.ts";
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
  ["heroes", "enemies", "npcs", "shots", "pickups"].map((list) =>
    Object.values(stage?.toJSON()[list] ?? {})
      .filter(({ health }) => health !== 0)
      .map(({ track: _, ...mover }) => JSON.stringify(Object.entries(mover).sort()))
      .sort(),
  );

/** A player of the room, and the state that its page would hold. */
function connect(memberId) {
  const seen = new GameState();
  const [decoder, follower] = [new Decoder(seen), new StateFollower(seen, () => {})];
  function decode(bytes) {
    decoder.decode(bytes.slice(), { offset: 1 });
    follower.onPatch();
  }
  function sendTick(sync, moves, patch) {
    follower.onTick(tickOf(sync, moves, patch !== undefined));
    if (patch) decode(patch);
  }
  const client = { ref: { channel: { sendTick } }, state: ClientState.JOINING, send() {} };
  return { client, player: new Player(client, { memberId }), seen, decode };
}

test("through joins, doors, deaths and rollbacks, every client sees what the rules have", () => {
  forSeeds(3, (seed) => {
    const { game, members, random } = generatedGame(seed);
    const [state, serializer] = [new GameState(), new GameSerializer()];
    const gate = { isOpen: true, pass: (release) => release() };
    const save = { changed() {}, checkpoint() {}, commit() {}, gate };
    const loop = new GameLoop({ game, state, serializer, save, onError: expect.unreachable });
    serializer.reset(state);
    const pages = new Map();
    const online = () => loop.game.world.online.map(({ id }) => id);
    let comparisons = 0;

    function comeAndGo() {
      for (const [id, { player }] of pages) {
        if (online().includes(id) && !random.chance(0.01)) continue;
        player.view.dispose();
        pages.delete(id);
      }
      for (const id of online()) if (!pages.has(id)) pages.set(id, connect(id));
      loop.players.splice(0, Infinity, ...[...pages.values()].map(({ player }) => player));
      for (const { client, decode } of pages.values()) {
        if (client.state === ClientState.JOINED || random.chance(0.5)) continue;
        client.state = ClientState.JOINED;
        decode(serializer.getFullState(client));
      }
    }

    function tick() {
      comeAndGo();
      loop.tick(0);
      loop.publish();
      // A mirror that starts now has followed no moves.
      const fresh = new Mirror(new GameState());
      fresh.update(loop.game, loop.game.world.clockStep);
      for (const [id, { player, seen }] of pages) {
        if (!player.hasState) continue;
        const [shown] = seen.stages.values();
        expect(pictureOf(shown)).toEqual(pictureOf(fresh.playerOf(id)?.stage?.state));
        comparisons++;
      }
    }

    const checkpoint = game.capture();
    for (let turn = 1; turn <= 100; turn++) {
      if (turn % 20 === 0) loop.game = open(checkpoint, online()).game;
      const move = nextMove(random, loop.game, members);
      makeMove(loop.game, move, () => loop.game.world.clockStep % STEPS_PER_TICK === 0 && tick());
      tick();
    }
    expect(comparisons).toBeGreaterThan(100);
  });
});
