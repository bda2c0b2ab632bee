import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { messageOf } from "../../errors.ts";
import { RandomStream } from "../../rooms/ordinary/randomStream.ts";
import type { Report } from "../program.ts";
import { interruption, showProgress } from "../progress.ts";
import { countOf } from "../text.ts";
import type { HostNews } from "./messages.ts";
import { type Bot, Player } from "./player.ts";
import { Victim } from "./victim.ts";

export interface CrashtestOptions {
  room?: string;
  bot?: string;
  options?: object;
  clients: number;
  kills: number;
  signal: NodeJS.Signals;
  ignore?: string[];
  seed: number;
}

type Findings = {
  kills: number;
  /** How many changes of state the clients were sent, which shows that there was play to lose. */
  changesShown: number;
  /** Restarts after which a client had been shown a state newer than the restored one. */
  shownAndLost: number;
  fieldsLost: string[];
  clientsLost: number;
  wrongStates: number;
};

const MOVE_MS = 50;
const LIFE_MS = { min: 150, max: 700 };
const FIRST_CHANGE_MS = 10_000;
const RETURN_DEADLINE_MS = 60_000;

export async function crashtest(options: CrashtestOptions, module = ""): Promise<Report> {
  const bot: Bot = options.bot ? await import(pathToFileURL(resolve(options.bot)).href) : {};
  // The SDK announces every attempt to reconnect.
  console.info = () => {};
  const folder = await mkdtemp(join(tmpdir(), "ascent-crashtest-"));
  const trial = new Trial(options, bot, module, folder);
  let trouble: string | undefined;
  try {
    await trial.run();
  } catch (error) {
    if (trial.findings.kills === 0) throw error;
    trouble = messageOf(error);
  } finally {
    await trial.end();
    await rm(folder, { recursive: true, force: true });
    showProgress("");
  }
  return reportOf(trial.findings, trouble);
}

class Trial {
  readonly findings: Findings = {
    kills: 0,
    changesShown: 0,
    shownAndLost: 0,
    fieldsLost: [],
    clientsLost: 0,
    wrongStates: 0,
  };
  readonly #options: CrashtestOptions;
  readonly #bot: Bot;
  readonly #victim: Victim;
  readonly #random: () => number;
  readonly #interrupted = interruption();
  readonly #players: Player[] = [];
  readonly #restoredSteps = new Map<string, number>();
  #isRestarting = false;

  constructor(options: CrashtestOptions, bot: Bot, module: string, folder: string) {
    this.#options = options;
    this.#bot = bot;
    const stream = new RandomStream(String(options.seed));
    this.#random = () => stream.next();
    this.#victim = new Victim({ module, room: options.room, folder }, (news) => this.#hear(news));
  }

  async run(): Promise<void> {
    const { findings } = this;
    await this.#victim.start();
    while (findings.kills < this.#options.kills) {
      await this.#fillSeats();
      await this.#play();
      await this.#crash();
      await this.#checkStates();
      showProgress(`${findings.kills}/${countOf(this.#options.kills, "kill")}`);
    }
  }

  async end(): Promise<void> {
    for (const player of this.#players) player.stop();
    await this.#victim.kill("SIGKILL");
  }

  #hear(news: HostNews): void {
    if (news.kind === "left" && !this.#isRestarting) {
      const player = this.#players.find(({ room }) => room.sessionId === news.sessionId);
      if (player) player.wasDismissed = true;
    } else if (news.kind === "restored") {
      const { ignore = [] } = this.#options;
      const isIgnored = (path: string) =>
        ignore.some((start) => `${path}.`.startsWith(`${start}.`));
      const lost = news.lost.filter((path) => !isIgnored(path));
      this.findings.fieldsLost = [...new Set([...this.findings.fieldsLost, ...lost])];
      this.#restoredSteps.set(news.roomId, news.step);
    }
  }

  /** A match may end, and its players then start another. */
  async #fillSeats(): Promise<void> {
    for (let index = 0; index < this.#options.clients; index++) {
      if (this.#players[index]?.status === "playing") continue;
      const joinOptions = this.#options.options ?? {};
      this.#players[index] = await Player.join(this.#victim.url, this.#bot, joinOptions, index);
    }
    await this.#untilNone("away");
  }

  async #play(): Promise<void> {
    const lifeMs = LIFE_MS.min + this.#random() * (LIFE_MS.max - LIFE_MS.min);
    // Its life is counted from the first change, so that a slow machine is killed in play too.
    let endMs = performance.now() + FIRST_CHANGE_MS;
    const shownBefore = this.findings.changesShown;
    const count = () => {
      if (this.findings.changesShown++ === shownBefore) endMs = performance.now() + lifeMs;
    };
    for (const { room } of this.#players) room.onStateChange(count);
    while (performance.now() < endMs) {
      for (const { room, status } of this.#players) {
        if (status === "playing") await this.#bot.default?.(room, this.#random);
      }
      const waitMs = Math.max(0, Math.min(MOVE_MS, endMs - performance.now()));
      await delay(waitMs, undefined, { signal: this.#interrupted });
    }
    for (const { room } of this.#players) room.onStateChange.remove(count);
  }

  async #crash(): Promise<void> {
    const { findings } = this;
    if (!(await this.#victim.kill(this.#options.signal))) {
      throw new Error("The server stopped before it was killed.");
    }
    findings.kills++;
    await this.#untilNone("playing");
    const seated = this.#players.filter(({ wasDismissed }) => !wasDismissed);
    const shown = seated.map(({ room, shownStep }) => ({ roomId: room.roomId, shownStep }));
    this.#restoredSteps.clear();
    this.#isRestarting = true;
    await this.#victim.start();
    await this.#untilNone("away");
    this.#isRestarting = false;
    findings.clientsLost += seated.filter(({ status }) => status === "gone").length;
    if (shown.some(({ roomId, shownStep }) => shownStep > (this.#restoredSteps.get(roomId) ?? 0))) {
      findings.shownAndLost++;
    }
  }

  async #checkStates(): Promise<void> {
    const unchecked = new Set(this.#players.filter(({ status }) => status === "playing"));
    for (const player of unchecked) {
      player.checkState((isRight) => {
        unchecked.delete(player);
        if (!isRight) this.findings.wrongStates++;
      });
    }
    await this.#until(() => [...unchecked].every(({ status }) => status !== "playing"));
  }

  #untilNone(status: Player["status"]): Promise<void> {
    return this.#until(() => this.#players.every((player) => player.status !== status));
  }

  async #until(isDone: () => boolean): Promise<void> {
    const deadlineMs = performance.now() + RETURN_DEADLINE_MS;
    while (!isDone()) {
      if (performance.now() > deadlineMs) throw new Error("The room has stopped answering.");
      await delay(10, undefined, { signal: this.#interrupted });
    }
  }
}

function reportOf(findings: Findings, trouble: string | undefined): Report {
  const { kills, changesShown, shownAndLost, fieldsLost, clientsLost, wrongStates } = findings;
  const failures = [
    trouble,
    fieldsLost.length > 0 &&
      "Fields were lost. List each in serverOnly, rebuild it in onRestore, or use an alarm for a timer.",
    shownAndLost > 0 && "Clients were shown a state that was lost.",
    clientsLost > 0 && "Clients could not come back by themselves.",
    wrongStates > 0 && "Clients came back to a wrong state.",
    changesShown === 0 &&
      "The state never changed, so nothing was tested. Give a --bot that plays.",
  ].filter(Boolean);
  const text = [
    `Kills                         ${kills}`,
    `Changes shown to clients      ${changesShown}`,
    `Kills that lost one of them   ${shownAndLost}`,
    `Clients that did not return   ${clientsLost}`,
    `Clients with a wrong state    ${wrongStates}`,
    `Fields that did not survive   ${fieldsLost.join(", ") || "none"}`,
  ].join("\n");
  const failure = failures.join(" ") || undefined;
  return { json: { ok: !failure, ...findings }, text, failure };
}
