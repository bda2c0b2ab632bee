import { creatureKind, shoot } from "./creatureKind.ts";

export const rangedHarpy = creatureKind({
  id: "ranged-harpy",
  name: "Storm Harpy",
  description: "Keeps her distance and throws a fan of feathers.",
  widthPixels: 16,
  heightPixels: 18,
  health: 20,
  gold: 3,
  score: 120,
  gait: "fly",
  speed: 14,
  sightTiles: 10,
  standOffTiles: 5,
  carriesTortoises: true,
  moves: [
    shoot("Feathers", "feather", "aimed", {
      damage: 6,
      rangeTiles: 9,
      count: 3,
      windupSteps: 36,
      recoverSteps: 50,
      cooldownSteps: 180,
    }),
  ],
});
