import { join } from "node:path";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { defineSave, openFileStore, Saves, sectionsOf } from "../../../server/durable/storage.ts";
import { silentLogger as logger } from "../../support/records.ts";
import { tempFolder } from "../../support/tempFolder.ts";

/** The smallest game: a world with gold in it. */
export const purse = (more = {}) =>
  defineSave({
    format: 1,
    sections: [sectionsOf().worldField("gold", z.int())],
    createWorld: () => ({ gold: 0 }),
    createCharacter: () => ({}),
    ...more,
  });

/** A real saves folder that holds one such game, "slot". */
export async function purseSaves() {
  const folder = tempFolder();
  const store = await openFileStore(folder, { logger });
  const saves = new Saves({ store, definition: purse(), logger });
  onTestFinished(() => saves.close());
  await saves.create({ id: "slot" });
  return {
    folder,
    saves,
    file: (name: string) => join(folder, "games", "slot", name),
    goldOnDisk: async (id = "slot", checkpoint = undefined) =>
      (await saves.read(id, checkpoint)).document.world.gold,
    kinds: async () => (await saves.history("slot")).map(({ kind }) => kind),
  };
}

export function earn(save, gold: number) {
  save.live.world.gold = gold;
  save.changed("progress");
  return save;
}
