import { matchMaker } from "@colyseus/core";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { ErrorCode } from "../../shared/protocol/http.ts";
import type { Games } from "../access/games.ts";
import type { CommitEvent, Relays } from "../durable/index.ts";
import type { Admission } from "../load/admission.ts";
import { STATUS } from "./errors.ts";

/** What `/metrics` shows. It exists only under an admin token, so it costs other hosts nothing. */
export class Metrics {
  readonly registry = new Registry();
  private readonly registers = [this.registry];

  private readonly lateness = new Histogram({
    name: "ascent_step_lateness_seconds",
    help: "How long after its due time a room began its steps.",
    buckets: [0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.05, 0.1, 0.25],
    registers: this.registers,
  });
  private readonly commits = new Histogram({
    name: "ascent_commit_seconds",
    help: "How long a record took to write and sync.",
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5],
    registers: this.registers,
  });
  private readonly saveFailures = new Counter({
    name: "ascent_save_failures_total",
    help: "Attempts to write a record that failed.",
    registers: this.registers,
  });
  private readonly requestFailures = new Counter({
    name: "ascent_request_failures_total",
    help: "HTTP requests that failed through no fault of their sender.",
    registers: this.registers,
  });
  private readonly refusals = new Counter({
    name: "ascent_refusals_total",
    help: "HTTP requests that were turned down, by the code of the answer.",
    labelNames: ["code"],
    registers: this.registers,
  });

  readonly onRefusal = (code: ErrorCode) => this.refusals.inc({ code });
  readonly onTick = (lateMs: number) => this.lateness.observe(lateMs / 1000);
  readonly onCommit = ({ durationMs }: CommitEvent) => this.commits.observe(durationMs / 1000);
  readonly onSaveFailure = () => this.saveFailures.inc();
  readonly onRequestFailure = () => this.requestFailures.inc();

  watchRelays(relays: Relays): void {
    this.gauge("ascent_relayed_sockets", "Sockets carried to another node.", () => relays.size);
  }

  /** Adds the figures that are read at each scrape. */
  watch({ rooms, saves }: Games, admission: Admission): void {
    // Prometheus sees no increase in a series whose first value is already 1.
    for (const code of Object.keys(STATUS)) this.refusals.inc({ code }, 0);
    this.gauge("ascent_load", "The busy share of the main thread.", () => admission.report().load);
    this.gauge(
      "ascent_waiting",
      "Games whose players are in line.",
      () => admission.report().waiting,
    );
    this.gauge("ascent_players", "Players connected.", () => matchMaker.stats.local.ccu);
    this.gauge("ascent_rooms", "Games in play.", () => rooms.size);
    this.gauge(
      "ascent_oldest_unsaved_progress_seconds",
      "The age of the oldest progress that is not yet synced.",
      () => saves.oldestUnsavedProgressMs() / 1000,
    );
    collectDefaultMetrics({ register: this.registry });
  }

  private gauge(name: string, help: string, read: () => number): void {
    new Gauge({
      name,
      help,
      registers: this.registers,
      collect() {
        this.set(read());
      },
    });
  }
}
