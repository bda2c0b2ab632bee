import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { SaveEngine } from "../../../server/durable/storage.ts";
import { documentAfter } from "../../../server/durable/store/records.ts";

export const documentOf = (gold: number) => ({
  // Sizes vary, so that records outgrow their files and shrink within them.
  world: { gold, ballast: String(gold).repeat((gold * 37) % 200) },
  characters: {},
});

export type Facts = {
  place?: "absent" | "present" | "deleted";
  /** Names the document that the game opens with. */
  gold?: number;
  attachment?: number;
  entry?: number | undefined;
};

/** What one game may be after a power cut, given what has been tried and what was told to someone. */
export class Promises {
  private constructor(
    private readonly allowed: Record<keyof Facts, unknown[]>,
    /** The gold of checkpoints that have to be in the history. */
    private readonly history: number[],
  ) {}

  static readonly none = new Promises(
    { place: ["absent"], gold: [], attachment: [], entry: [undefined] },
    [],
  );

  /** Until it is acknowledged, and for good if it fails, a change may or may not have happened. */
  tried(facts: Facts) {
    return this.with(facts, (name, value) => [...this.allowed[name], value]);
  }

  /** Rules out all that was tried before it. */
  acknowledged(facts: Facts) {
    return this.with(facts, (name, value) =>
      this.allowed[name].slice(Math.max(0, this.allowed[name].lastIndexOf(value))),
    );
  }

  keeping(gold: number) {
    return new Promises(this.allowed, [...this.history, gold].slice(-5));
  }

  /** Reads the game as a new process would, and says which promise it breaks. */
  async brokenIn(store, id: string): Promise<string | undefined> {
    const saves = new SaveEngine({ store });
    await saves.close();
    const stored = await store.read(id, "all");
    const found: Facts = { place: "absent", entry: await saves.entries(z.int()).read(id) };
    if (stored) {
      if (stored.records.length === 0) return `no record loads: ${stored.damage}`;
      const golds = stored.records.map(({ document }) => JSON.parse(document).world.gold);
      const lost = this.history.find((gold) => !golds.includes(gold));
      if (lost !== undefined) return `the checkpoint with ${lost} gold is gone`;
      if (stored.damage.some((line) => line.includes("journal")))
        return "a torn tail was called damage";
      const document = documentAfter(id, stored.records[0], stored.commits);
      if (!isDeepStrictEqual(document, documentOf(document.world.gold))) return "a mixed game";
      found.place = stored.deletedAt === undefined ? "present" : "deleted";
      found.gold = document.world.gold;
      found.attachment = await saves.attachments(z.int()).read(id);
    }
    const wrong = Object.entries(found).find(
      ([name, value]) => !this.allowed[name].includes(value),
    );
    return wrong && `${wrong[0]} of ${id} is ${wrong[1]}, not one of [${this.allowed[wrong[0]]}]`;
  }

  private with(facts: Facts, valuesOf) {
    const changed = Object.entries(facts).map(([name, value]) => [name, valuesOf(name, value)]);
    return new Promises({ ...this.allowed, ...Object.fromEntries(changed) }, this.history);
  }
}
