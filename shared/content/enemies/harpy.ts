import { creatureKind, rush } from "./creatureKind.ts";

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
