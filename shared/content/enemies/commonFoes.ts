// The rank and file. Every export of this file is a kind of enemy.
import { creatureKind, rush, shoot } from "./creatureKind.ts";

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

export const harpy = creatureKind({
  id: "harpy",
  name: "Harpy",
  description: "Hovers, shrieks and swoops. Strike as she pulls up.",
  widthPixels: 16,
  heightPixels: 18,
  health: 30,
  gold: 3,
  score: 120,
  gait: "fly",
  speed: 20,
  standOffTiles: 3,
  carriesTortoises: true,
  moves: [
    rush("Swoop", {
      damage: 7,
      rangeTiles: 5,
      windupSteps: 32,
      speed: 50,
      activeSteps: 22,
      recoverSteps: 44,
      cooldownSteps: 140,
    }),
  ],
});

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
