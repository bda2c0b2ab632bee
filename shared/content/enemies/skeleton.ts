import { creatureKind, rush } from "./creatureKind.ts";

export const skeleton = creatureKind({
  id: "skeleton",
  name: "Skeleton",
  description: "Closes in, raises its sword and lunges.",
  widthPixels: 12,
  heightPixels: 22,
  health: 45,
  gold: 3,
  score: 100,
  gait: "walk",
  speed: 20,
  carriesTortoises: true,
  moves: [
    rush("Lunge", {
      damage: 8,
      rangeTiles: 2.75,
      windupSteps: 24,
      speed: 44,
      reachPixels: 12,
      cooldownSteps: 80,
    }),
  ],
});
