import { defineSave, type Migration, sectionsOf } from "ascent-durable";
import { z } from "zod";

export type Pond = { fish: number };
export type Angler = { basket: { perch: number; pike: number } };
const { worldField, characterField } = sectionsOf<Pond, Angler>();
const count = z.int().min(0).default(0);

const everyCatchWasAPerch: Migration = (document) => {
  for (const angler of Object.values(document.characters)) {
    angler.basket = { perch: angler.caught };
    delete angler.caught;
  }
  return document;
};

export const definition = defineSave({
  format: 2,
  migrations: { 1: everyCatchWasAPerch },
  sections: [
    worldField("fish", count),
    characterField("basket", z.object({ perch: count, pike: count })),
  ],
  createWorld: () => ({ fish: 100 }),
  createCharacter: () => ({ basket: { perch: 0, pike: 0 } }),
});

export function cast(pond: Pond, { basket }: Angler) {
  if (pond.fish > 0) basket[pond.fish-- % 3 === 0 ? "pike" : "perch"]++;
  return { ...pond, ...basket };
}
