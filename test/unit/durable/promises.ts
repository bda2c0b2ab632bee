import { openFileStore } from "../../../server/durable/storage.ts";

export const FOLDER = "/host/saves";
export const ID = "game";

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

/** What a disk may hold after a power cut, given what has been tried and what acknowledged. */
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

  acknowledged(facts: Facts) {
    return this.with(facts, (_, value) => [value]);
  }

  keeping(gold: number) {
    return new Promises(this.allowed, [...this.history, gold].slice(-5));
  }

  /** Opens the disk as a new process would, and says which promise it breaks. */
  async brokenBy(disk): Promise<string | undefined> {
    const store = await openFileStore(FOLDER, { disk, readOnly: true });
    const stored = await store.read(ID);
    const found: Facts = { place: "absent", entry: (await store.entries.read("entry")) as number };
    if (stored) {
      const golds = stored.records.map(({ json }) => JSON.parse(json).world.gold);
      if (golds.length === 0) return `no record loads: ${stored.damage}`;
      if (stored.records[0].json !== JSON.stringify(documentOf(golds[0]))) return "a mixed record";
      const lost = this.history.find((gold) => !golds.includes(gold));
      if (lost !== undefined) return `the checkpoint with ${lost} gold is gone`;
      found.place = stored.deletedAt === undefined ? "present" : "deleted";
      found.gold = golds[0];
      found.attachment = (await store.attachments.read(ID)) as number;
    }
    const wrong = Object.entries(found).find(
      ([name, value]) => !this.allowed[name].includes(value),
    );
    return wrong && `${wrong[0]} is ${wrong[1]}, not one of [${this.allowed[wrong[0]]}]`;
  }

  private with(facts: Facts, valuesOf) {
    const changed = Object.entries(facts).map(([name, value]) => [name, valuesOf(name, value)]);
    return new Promises({ ...this.allowed, ...Object.fromEntries(changed) }, this.history);
  }
}
