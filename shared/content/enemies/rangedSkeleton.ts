import { creatureKind, shoot } from "./creatureKind.ts";

export const rangedSkeleton = creatureKind({
  id: "ranged-skeleton",
  name: "Skeleton Archer",
  description: "Backs away and shoots arrows.",
  widthPixels: 12,
  heightPixels: 22,
  health: 30,
  gold: 3,
  score: 100,
  gait: "walk",
  speed: 14,
  sightTiles: 11,
  standOffTiles: 6,
  carriesTortoises: true,
  moves: [
    shoot("Arrow", "arrow", "aimed", {
      damage: 7,
      rangeTiles: 11,
      windupSteps: 38,
      cooldownSteps: 140,
    }),
  ],
});
