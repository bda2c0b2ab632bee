import { type CreatureKind, creatureKind, rush, shoot } from "./enemies/creatureKind.ts";
import type { NpcKind } from "./ids.ts";
import type { ItemSpec } from "./items.ts";

export interface Npc {
  id: string;
  name: string;
  description: string;
  /** How it stands, and how it fights back when struck. */
  creature: CreatureKind;
  immortal: boolean;
  drops: readonly ItemSpec[];
  /** `{goal}` and `{left}` stand for the quest's numbers. */
  lines: Record<"offer" | "waiting" | "noRoom" | "thanks" | "done", string>;
}

const person = (id: NpcKind, name: string, fights?: Pick<CreatureKind, "moves" | "speed">) => ({
  name,
  creature: creatureKind({
    id,
    name,
    description: "",
    widthPixels: 12,
    heightPixels: 22,
    health: 50,
    gold: 0,
    score: 0,
    gait: "walk",
    speed: 0,
    moves: [],
    ...fights,
  }),
});

export const NPCS: Readonly<Record<NpcKind, Npc>> = {
  hermes: {
    ...person("hermes", "Hermes"),
    id: "level1:hermes",
    description: "God of trade. He keeps the shop.",
    immortal: true,
    drops: [],
    lines: {
      offer: "I mislaid some shields on my rounds. Collect {goal}, and there is a bow in it.",
      waiting: "{left} to go. You can carry one of each kind, so raise yours to make room.",
      noRoom: "Your hands are full. Sell me something, and the bow is yours.",
      thanks: "Keep the shields; I only wanted to know where they were. Here is your bow.",
      done: "Always a pleasure. Buying or selling?",
    },
  },
  wizard: {
    ...person("wizard", "Wizard", {
      speed: 0,
      moves: [shoot("Poison flask", "poison", "lobbed", { damage: 8, rangeTiles: 9 })],
    }),
    id: "level1:wizard",
    description: "He came to the Underworld for the quiet.",
    immortal: false,
    drops: [{ kind: "GOLD" }, { kind: "REGENERATION" }],
    lines: {
      offer: "Who can study with all that rattling? Silence {goal} of them and take my old sword.",
      waiting: "I can still hear them. {left} more.",
      noRoom: "And where would you put a sword? Make room and ask again.",
      thanks: "Silence at last. The sword is yours; mind the edge.",
      done: "Hush. I am reading.",
    },
  },
  philosopher: {
    ...person("philosopher", "Philosopher"),
    id: "level2:philosopher",
    description: "He has proved that motion is impossible.",
    immortal: false,
    drops: [],
    lines: {
      offer: "Motion is impossible. I wager 100 gold that you cannot jump {goal} times.",
      waiting: "You have {left} to go, and first you must do half of those.",
      noRoom: "It seems that you cannot carry any more. I shall wait.",
      thanks: "An illusion, clearly. But a wager is a wager.",
      done: "I am revising my argument.",
    },
  },
  satyr: {
    ...person("satyr", "Satyr", {
      speed: 18,
      moves: [rush("Headbutt", { damage: 8, rangeTiles: 3, speed: 52, activeSteps: 14 })],
    }),
    id: "level2:satyr",
    description: "He holds that gold is for spending.",
    immortal: false,
    drops: [],
    lines: {
      offer: "So grim! Go and spend {goal} gold on yourself, and I will make it worth your while.",
      waiting: "Still clinking? {left} more. Upgrades count, wherever you buy them.",
      noRoom: "No room for my gift? Come back lighter.",
      thanks: "Was that not fun? Here is all I have left. Do not spend it all at once.",
      done: "You could not lend me a coin, could you?",
    },
  },
};
