import { defineSave, sectionsOf } from "ascent-durable";
import { z } from "zod";

export type Pond = { fish: number };
export type Angler = { caught: number };
const { worldField, characterField } = sectionsOf<Pond, Angler>();

export const definition = defineSave({
  format: 1,
  sections: [worldField("fish", z.int().min(0)), characterField("caught", z.int().min(0))],
  createWorld: () => ({ fish: 100 }),
  createCharacter: () => ({ caught: 0 }),
});

export function cast(pond: Pond, angler: Angler) {
  if (pond.fish > 0) [pond.fish, angler.caught] = [pond.fish - 1, angler.caught + 1];
  return { ...pond, ...angler };
}
