// A state between Colyseus's real serializers, with a save that follows it.
import { ClientState, Protocol, SchemaSerializer } from "@colyseus/core";
import { Callbacks, Decoder, Reflection, Schema } from "@colyseus/schema";
import { SchemaSerializer as ClientSerializer } from "@colyseus/sdk";
import { catchUp, StateSaver } from "../../../server/durable/schema/index.ts";
import { applyEdits } from "../../../server/durable/store/edits.ts";

export class Stage {
  serializer = new SchemaSerializer();
  players = [];
  serverOnly = {};
  document = {};

  constructor(state, evolution = {}) {
    this.state = state;
    this.serializer.reset(state);
    this.saver = new StateSaver(this.serializer.encoder, {
      path: ["state"],
      views: () => this.players.map(({ sessionId, view }) => [sessionId, view]),
      serverOnly: () => this.serverOnly,
      ...evolution,
    });
  }

  /** Returns the edits as the journal would hold them. */
  commit(isThorough = false) {
    const json = JSON.stringify(this.saver.takeEdits(isThorough));
    applyEdits(this.document, JSON.parse(json));
    return json;
  }

  saved() {
    this.commit(true);
    return structuredClone(this.document.state);
  }

  patch() {
    this.serializer.applyPatches(this.players.filter(({ isAway }) => !isAway));
    this.serializer.encoder.discardUnreliableChanges();
  }

  join(view, State) {
    this.patch();
    const player = new Player(`s${this.players.length}`, view, this.serializer.handshake(), State);
    this.players.push(player);
    player.raw(this.serializer.getFullState(player));
    view?.changes.clear();
    return player;
  }

  bringBack(player) {
    this.patch();
    player.isAway = false;
    for (const frame of catchUp(this.serializer.encoder, player.view)) player.raw(frame);
  }

  /** The stage that a new process makes from the save. Its players are away. */
  restartAs(state, evolution) {
    const saved = this.saved();
    const next = new Stage(state, evolution);
    const { views, serverOnly, sameWire } = next.saver.restore(saved, { clientsReturn: true });
    Object.assign(next, { serverOnly, sameWire, players: this.players });
    for (const player of next.players) {
      Object.assign(player, { isAway: true, view: views.get(player.sessionId) });
    }
    return next;
  }

  rollBack(saved) {
    this.serverOnly = this.saver.rollBack(saved).serverOnly;
    const present = this.players.filter(({ isAway }) => !isAway);
    for (const player of present) player.isAway = true;
    for (const player of present) this.bringBack(player);
  }
}

const handshakes = new WeakMap();

/** A client that, like a game's scene, knows of instances only what its callbacks tell it. */
class Player {
  state = ClientState.JOINED;
  isAway = false;
  client = new ClientSerializer();
  /** Each callback that has fired, as `[kind, field, value]`. */
  heard = [];
  #scenes = new WeakMap();

  constructor(sessionId, view, handshake, State) {
    Object.assign(this, { sessionId, view });
    // Colyseus never frees the classes that it makes from a handshake, so these share theirs.
    const told = handshakes.get(handshake) ?? Reflection.decode(handshake);
    handshakes.set(handshake, told);
    this.client.state = new (State ?? told.state.constructor)();
    this.client.decoder = new Decoder(this.client.state, State ? undefined : told.context);
    this.callbacks = Callbacks.get(this.client.decoder);
    this.#watch(this.client.state);
  }

  raw(frame) {
    if (frame[0] === Protocol.ROOM_STATE) this.client.setState(frame.slice(), { offset: 1 });
    else this.client.patch(frame.slice(), { offset: 1 });
  }

  /** For each field, the last value heard, or the instances added and not removed. */
  sceneOf(instance) {
    return this.#scenes.get(instance);
  }

  #watch(instance) {
    if (!(instance instanceof Schema) || this.#scenes.has(instance)) return;
    const scene = {};
    this.#scenes.set(instance, scene);
    const metadata = instance.constructor[Symbol.metadata];
    for (const index in metadata) {
      const { name, type } = metadata[index];
      const isCollection = typeof type === "object" && !type.quantized;
      let stops = [];
      this.callbacks.listen(instance, name, (value, previous) => {
        if (!isCollection) {
          this.heard.push(["listen", name, value]);
          scene[name] = value;
          this.#watch(value);
        } else if (!value || !previous) {
          for (const stop of stops) stop();
          scene[name] = [];
          stops = value ? this.#watchItems(instance, name, scene[name]) : [];
        }
      });
    }
  }

  #watchItems(instance, name, items) {
    const onAdd = (item) => {
      this.heard.push(["add", name, item]);
      items.push(item);
      this.#watch(item);
    };
    const onRemove = (item) => {
      this.heard.push(["remove", name, item]);
      items.splice(items.indexOf(item), 1);
    };
    return [
      this.callbacks.onAdd(instance, name, onAdd),
      this.callbacks.onRemove(instance, name, onRemove),
    ];
  }
}
