// Every export of this file is a boss. Health and damage are as at rank 1: its level scales both.
import { bossKind, charge, fury, hunt, march, stamp, swipe, volley } from "./bossKind.ts";
import { blink } from "./creatureKind.ts";

const BULL = {
  widthPixels: 24,
  heightPixels: 34,
  speed: 18,
  standOffTiles: 1.5,
};
const GORGON = { widthPixels: 18, heightPixels: 30, speed: 16, standOffTiles: 2 };
const GIANT = { widthPixels: 26, heightPixels: 42, speed: 12, standOffTiles: 2 };

const tailLash = swipe("Tail lash", { damage: 11, rangeTiles: 3.5, speed: 40, reachPixels: 18 });
const club = swipe("Club", { damage: 15, windupSteps: 46, speed: 0, reachPixels: 32 });
const axe = swipe("Axe", { damage: 12 });
const vanish = (name: string, fromPhase: number) =>
  blink(name, { damage: 0, minRangeTiles: 6, fromPhase, recoverSteps: 20, cooldownSteps: 300 });

export const cerberus = bossKind({
  id: "cerberus",
  name: "Cerberus",
  description: "Chained in place. Fire bursts from the ground wherever you hide.",
  widthPixels: 44,
  heightPixels: 30,
  health: 1950,
  speed: 0,
  moves: [
    hunt("Hellfire", "geyser", { damage: 10 }),
    march("Ring of fire", "geyser", { damage: 10, fromPhase: 1, spacingTiles: 4, volleys: 3 }),
    swipe("Bite", { damage: 13, rangeTiles: 3.5, speed: 0, reachPixels: 32 }),
    volley("Three fires", "fireball", { damage: 9, volleys: 3, activeSteps: 36 }),
  ],
  furies: [
    fury("Hunting flames", "geyser", "under", { damage: 10 }),
    fury("Inferno", "geyser", "under", { damage: 10, count: 3, spacingTiles: 5 }),
  ],
});

export const queenMedusa = bossKind({
  ...GORGON,
  id: "queen-medusa",
  name: "Medusa",
  description: "Whoever stands in her stare turns to stone.",
  health: 1950,
  moves: [
    hunt("Stare", "stare", { damage: 6, cooldownSteps: 360 }),
    hunt("Venom", "venom", { damage: 8, fromPhase: 1, cooldownSteps: 420 }),
    tailLash,
    volley("Gaze", "gaze", { damage: 6, rangeTiles: 11 }),
  ],
  furies: [
    fury("Hall of statues", "stare", "under", { damage: 6, volleys: 4 }),
    fury("Nest of vipers", "venom", "under", { damage: 8 }),
  ],
});

export const asterion = bossKind({
  ...BULL,
  id: "asterion",
  name: "The Minotaur",
  description: "Jump his charge and strike while he reels. His roar brings the roof down.",
  health: 2150,
  moves: [
    hunt("Roar", "boulder", { damage: 12, cooldownSteps: 380 }),
    charge({ damage: 16 }),
    stamp("Stamp", { damage: 10, fromPhase: 1 }),
    axe,
  ],
  furies: [
    fury("Cave-in", "boulder", "under", { damage: 12 }),
    fury("Earthquake", "shockwave", "around", { damage: 10, volleys: 4 }),
  ],
});

export const shadeGeneral = bossKind({
  ...BULL,
  id: "shade-general",
  name: "The Shade General",
  description: "His dead soldiers thrust their spears up through the floor.",
  health: 2000,
  moves: [
    hunt("Ambush", "spears", { damage: 10, volleys: 2, cooldownSteps: 360 }),
    vanish("Fade", 1),
    march("Phalanx", "spears", { damage: 10, spacingTiles: 1.5, volleys: 6, activeSteps: 48 }),
    axe,
  ],
  furies: [
    fury("Forced march", "spears", "under", { damage: 10, volleys: 10 }),
    fury("Field of spears", "spears", "under", { damage: 10, count: 5, spacingTiles: 3.5 }),
  ],
});

export const nessus = bossKind({
  id: "nessus",
  name: "Nessus",
  description: "Gallops off to shoot, and darkens the sky with arrows.",
  widthPixels: 30,
  heightPixels: 32,
  health: 1600,
  speed: 24,
  standOffTiles: 5,
  moves: [
    hunt("Arrow rain", "arrowRain", { damage: 9, count: 3, spacingTiles: 4 }),
    hunt("Poisoned arrow", "venom", { damage: 8, fromPhase: 1, cooldownSteps: 480 }),
    charge({ damage: 12, minRangeTiles: 0, rangeTiles: 4, speed: 72, activeSteps: 26 }),
    volley("Double shot", "arrow", { damage: 8, volleys: 2, activeSteps: 24 }),
  ],
  furies: [
    fury("Pursuit", "arrowRain", "under", { damage: 9, volleys: 10 }),
    fury("Black sky", "arrowRain", "under", { damage: 9, count: 5, spacingTiles: 3.5 }),
  ],
});

export const brontes = bossKind({
  ...GIANT,
  id: "brontes",
  name: "Brontes the Smith",
  description: "Hurls slag, and burns a line with his eye. Jump the line.",
  health: 2200,
  moves: [
    hunt("Slag", "boulder", { damage: 12 }),
    hunt("Burning eye", "beam", { damage: 12, fromPhase: 1, cooldownSteps: 420 }),
    club,
    march("Bellows", "geyser", { damage: 10, spacingTiles: 4, volleys: 3 }),
  ],
  furies: [
    fury("Furnace", "geyser", "under", { damage: 10, count: 3, spacingTiles: 5 }),
    fury("White heat", "beam", "under", { damage: 12, volleys: 4 }),
  ],
});

export const stheno = bossKind({
  ...GORGON,
  id: "stheno",
  name: "Stheno",
  description: "The captain of the guard calls archers and spears down on the wall.",
  health: 1750,
  moves: [
    hunt("Loose!", "arrowRain", { damage: 9, volleys: 2 }),
    march("Pikes", "spears", { damage: 10, spacingTiles: 1.5, volleys: 6, activeSteps: 48 }),
    hunt("Stare", "stare", { damage: 6, fromPhase: 1, cooldownSteps: 480 }),
    tailLash,
  ],
  furies: [
    fury("Volleys", "arrowRain", "under", { damage: 9, count: 3, spacingTiles: 4 }),
    fury("Last stand", "spears", "under", { damage: 10, volleys: 10 }),
  ],
});

export const euryale = bossKind({
  ...GORGON,
  id: "euryale",
  name: "Euryale",
  description: "She rides the storm, and her scream sweeps the hall.",
  health: 1800,
  moves: [
    hunt("Storm call", "thunderbolt", { damage: 10 }),
    vanish("Gust", 0),
    hunt("Scream", "beam", { damage: 10, fromPhase: 1, cooldownSteps: 440 }),
    tailLash,
    volley("Feathers", "feather", { damage: 8, count: 3 }),
  ],
  furies: [
    fury("Wail", "beam", "under", { damage: 10, volleys: 4 }),
    fury("Squall", "thunderbolt", "under", { damage: 10, count: 3, spacingTiles: 4 }),
  ],
});

export const polyphemus = bossKind({
  ...GIANT,
  id: "polyphemus",
  name: "Polyphemus",
  description: "Throws boulders at every sound.",
  health: 1900,
  moves: [
    hunt("Boulder", "boulder", { damage: 12, cooldownSteps: 280 }),
    stamp("Stamp", { damage: 10, fromPhase: 1 }),
    club,
  ],
  furies: [
    fury("Blind rage", "boulder", "under", { damage: 12 }),
    fury("Landslide", "boulder", "under", { damage: 12, count: 3, spacingTiles: 6 }),
  ],
});

export const echidna = bossKind({
  ...GORGON,
  id: "echidna",
  name: "Echidna",
  description: "The mother of monsters leaves no clean ground to stand on.",
  health: 1700,
  moves: [
    hunt("Venom", "venom", { damage: 8, volleys: 2 }),
    vanish("Burrow", 0),
    march("Fangs", "spears", { damage: 10, fromPhase: 1, spacingTiles: 2 }),
    tailLash,
  ],
  furies: [
    fury("Brood", "spears", "under", { damage: 10, count: 3, spacingTiles: 3.5 }),
    fury("Flood of venom", "venom", "under", { damage: 8, volleys: 6 }),
  ],
});

export const bronzeBull = bossKind({
  ...BULL,
  id: "bronze-bull",
  name: "The Bronze Bull",
  description: "A furnace on legs, at the bottom of the Labyrinth.",
  health: 1700,
  moves: [
    hunt("Vent", "geyser", { damage: 10, volleys: 2 }),
    charge({ damage: 14 }),
    stamp("Stamp", { damage: 10, fromPhase: 1 }),
    axe,
  ],
  furies: [
    fury("Boiling over", "geyser", "under", { damage: 10, count: 3, spacingTiles: 5 }),
    fury("Meltdown", "beam", "under", { damage: 12, volleys: 4 }),
  ],
});

export const zeus = bossKind({
  id: "zeus",
  name: "Zeus",
  description: "King of the gods. The more he is hurt, the more of the storm he calls.",
  widthPixels: 24,
  heightPixels: 42,
  health: 2200,
  gold: 20,
  score: 2500,
  speed: 18,
  standOffTiles: 2,
  moves: [
    hunt("Skyfall", "thunderbolt", { damage: 11, volleys: 2 }),
    vanish("Thunderstep", 0),
    march("Procession", "thunderbolt", { damage: 11, fromPhase: 2, spacingTiles: 3.5 }),
    stamp("Thunderclap", { damage: 10, fromPhase: 1, cooldownSteps: 400 }),
    swipe("Smite", { damage: 12, rangeTiles: 3.5, speed: 36, reachPixels: 20 }),
    volley("Bolt", "lightning", { damage: 10 }),
  ],
  furies: [
    fury("Wrath", "thunderbolt", "under", { damage: 11, volleys: 10 }),
    fury("Horizon", "beam", "under", { damage: 11, volleys: 4 }),
    fury("Tempest", "thunderbolt", "under", {
      damage: 11,
      count: 7,
      spacingTiles: 3.5,
      volleys: 6,
    }),
  ],
});
