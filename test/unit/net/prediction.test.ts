import fc from "fast-check";
import { expect, test } from "vitest";
import { InputSender } from "../../../client/net/inputSender.ts";
import { Interpolation } from "../../../client/net/interpolation.ts";
import { Prediction } from "../../../client/net/prediction.ts";
import { Controls } from "../../../server/game/input/controls.ts";
import { BodySync } from "../../../server/room/bodySync.ts";
import { createBody, knockBack } from "../../../shared/movement/body.ts";
import { ALL_BUTTONS, Button } from "../../../shared/movement/buttons.ts";
import { RUN_SPEED, stepBody } from "../../../shared/movement/stepBody.ts";
import { STEP_MS, TILE } from "../../../shared/movement/units.ts";
import { decodeInput, encodeInput } from "../../../shared/protocol/input.ts";
import { packMotion } from "../../../shared/protocol/motion.ts";
import { gridOf, playground } from "../../support/grid.ts";

/** An ordered link in simulated time, as TCP is. */
function link(delayOf) {
  const queue = [];
  return {
    send: (nowMs, deliver) =>
      queue.push({ atMs: Math.max(queue.at(-1)?.atMs ?? 0, nowMs + delayOf()), deliver }),
    deliverUpTo(nowMs) {
      while (queue[0]?.atMs <= nowMs) queue.shift().deliver();
    },
  };
}

/** The real controls and the real prediction, joined by two links and run a millisecond at a time. */
function network({ oneWayMs, jitters = [0], frameMs = STEP_MS, world = playground() }) {
  let sent = 0;
  const delayOf = () => oneWayMs + jitters[sent++ % jitters.length];
  const [upLink, downLink] = [link(delayOf), link(delayOf)];
  const { grid, start } = world;
  let step = 65_400;
  const [controls, bodySync] = [new Controls(step), new BodySync()];
  const hero = { body: createBody(start), controls };
  const packetTimes = [];
  let [nowMs, nextFrameMs] = [0, 0];
  let prediction = null;
  const sender = new InputSender((bytes) => {
    packetTimes.push(nowMs);
    upLink.send(nowMs, () => {
      const arrivalStep = step + 1 + Math.floor(((nowMs - 1) % 50) / STEP_MS);
      controls.receive(decodeInput(bytes, step), arrivalStep);
    });
  });

  function tick() {
    controls.beforeTick(hero.body, grid, true, step);
    for (let count = 0; count < 3; count++) {
      controls.beforeStep(++step);
      stepBody(hero.body, hero.controls.held, grid);
    }
    const sync = structuredClone(bodySync.take(hero, step));
    if (!sync) return;
    downLink.send(nowMs, () => {
      const first = !prediction;
      prediction ??= new Prediction(sender, sync.step, nowMs);
      prediction.reconcile(sync, grid, first);
    });
  }

  function hold(buttons, durationMs) {
    for (const endMs = nowMs + durationMs; nowMs < endMs; nowMs++) {
      upLink.deliverUpTo(nowMs);
      if (nowMs % 50 === 0) tick();
      downLink.deliverUpTo(nowMs);
      if (nowMs < nextFrameMs) continue;
      nextFrameMs += frameMs;
      prediction?.advance(nowMs, buttons, grid);
      if (prediction) sender.flush(nowMs, 0);
    }
  }
  hold(0, 1000);
  return { hero, controls, hold, packetTimes, prediction, step: () => step };
}

const runs = fc.array(
  fc.tuple(fc.integer({ min: 0, max: ALL_BUTTONS }), fc.integer({ min: 20, max: 400 })),
  { minLength: 20, maxLength: 50 },
);

test("at up to 200 ms of round trip with jitter, no buttons ever need a correction", () => {
  const conditions = fc.record({
    oneWayMs: fc.integer({ min: 0, max: 100 }),
    jitters: fc.array(fc.integer({ min: 0, max: 60 }), { minLength: 1, maxLength: 30 }),
    frameMs: fc.constantFrom(1000 / 144, 1000 / 60, 1000 / 30),
  });
  const property = fc.property(conditions, runs, (condition, script) => {
    const { hero, hold, prediction, packetTimes } = network(condition);
    for (const [buttons, durationMs] of script) hold(buttons, durationMs);
    hold(0, 1500);
    expect(prediction.corrections).toBe(0);
    expect(prediction.body.jumps).toBe(hero.body.jumps);
    expect(prediction.body.x).toBe(hero.body.x);
    expect(packetTimes.every((time, index) => !(packetTimes[index + 20] - time < 1000))).toBe(true);
  });
  fc.assert(property, { seed: 2, numRuns: 150 });
});

test("a stall too long to replay is corrected, and both sides agree again", () => {
  const jitters = [0];
  const { hero, hold, prediction } = network({ oneWayMs: 40, jitters });
  jitters[0] = 700;
  hold(Button.left, 100);
  jitters[0] = 0;
  hold(Button.left, 300);
  hold(0, 3000);
  expect(prediction.corrections).toBeGreaterThan(0);
  expect(prediction.body.x).toBe(hero.body.x);
});

test("the hero answers on the frame of the press, at 200 ms of round trip", () => {
  const { hold, prediction } = network({ oneWayMs: 100, jitters: [0, 30, 10] });
  const { x } = prediction.body;
  hold(Button.right, 17);
  expect(prediction.body.x).toBeGreaterThan(x);
});

test("a knock-back reaches the prediction and is not undone by late input", () => {
  const { hero, hold, prediction } = network({ oneWayMs: 75, jitters: [0, 50] });
  const { x } = hero.body;
  hold(Button.up, 30);
  knockBack(hero.body, -60, -60, 15);
  hold(0, 1500);
  expect(hero.body.x).toBeLessThan(x - TILE);
  expect(prediction.body.x).toBe(hero.body.x);
});

test("no stream of packets, whatever its steps, outruns a held button", () => {
  const change = fc.record({
    step: fc.integer({ min: -40, max: 90 }),
    buttons: fc.constantFrom(0, Button.right, Button.left),
  });
  const flood = fc.array(fc.array(change, { maxLength: 16 }), { minLength: 30, maxLength: 30 });
  const property = fc.property(flood, (packets) => {
    const world = gridOf(" ".repeat(60), "@".padEnd(60), "#".repeat(60));
    const { hero, controls, hold, step } = network({ oneWayMs: 0, world });
    const firstStep = step();
    controls.receive(
      { number: 0, viewLagSteps: 0, changes: [{ step: firstStep, buttons: 0 }] },
      step(),
    );
    for (const offsets of packets) {
      const changes = offsets.map((offset) => ({ ...offset, step: step() + offset.step }));
      controls.receive({ number: 0, viewLagSteps: 0, changes }, step());
      hold(0, 10);
      expect(hero.body.x - world.start.x).toBeLessThanOrEqual((step() - firstStep) * RUN_SPEED);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

test("a player who goes silent for a second stops", () => {
  const controls = new Controls(0);
  controls.receive(
    { number: 1, viewLagSteps: 0, changes: [{ step: 1, buttons: Button.right }] },
    1,
  );
  controls.beforeStep(60);
  expect(controls).toMatchObject({ held: Button.right, silent: false });
  controls.beforeStep(62);
  expect(controls).toMatchObject({ held: 0, silent: true });
});

test("input survives its encoding, and other bytes are refused without a throw", () => {
  const packet = {
    number: 255,
    viewLagSteps: 7,
    changes: [{ step: 131_073, buttons: ALL_BUTTONS }],
  };
  expect(decodeInput(encodeInput(packet), 131_060)).toEqual(packet);
  const property = fc.property(fc.uint8Array({ maxLength: 80 }), (bytes) => {
    const decoded = decodeInput(bytes, 0);
    if (decoded) expect(encodeInput(decoded)).toEqual(bytes);
    else expect(bytes.length === 2 && bytes[1] <= 20).toBe(false);
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
});

test("another player running at a steady speed is drawn at a steady speed through jitter", () => {
  const jitters = fc.array(fc.integer({ min: 0, max: 60 }), { minLength: 1, maxLength: 12 });
  const property = fc.property(jitters, (delays) => {
    const interpolation = new Interpolation();
    const friend = { motion: packMotion(0, TILE, 0) };
    const stage = { heroes: [friend], enemies: [], npcs: [], shots: [] };
    const downLink = link(() => 100 + delays[step % delays.length]);
    let [nowMs, step, seenStep, lastX] = [0, 0, 0, 0];
    for (; nowMs < 8000; nowMs++) {
      if (nowMs % 50 === 0) {
        const tickStep = ++step * 3;
        downLink.send(nowMs, () => {
          friend.motion = packMotion(tickStep * 32, TILE, 0);
          seenStep = tickStep;
          interpolation.observe(tickStep, stage, nowMs);
        });
      }
      downLink.deliverUpTo(nowMs);
      if (nowMs % 17 !== 0) continue;
      interpolation.advance(nowMs);
      const { x } = interpolation.placeOf(friend, seenStep);
      if (nowMs > 3000) expect(Math.abs(x - lastX - 32)).toBeLessThan(4);
      lastX = x;
    }
  });
  fc.assert(property, { seed: 5, numRuns: 40 });
});
