import type { NpcKind } from "./ids.ts";
import type { ItemSpec } from "./items.ts";

export type QuestKind = "jump" | "enemiesKilled" | "goldSpent" | "shieldsCollected";
/** Something a player does that quests, perks and honours count. */
export type Deed = QuestKind | "tortoisesFound" | "questsCompleted";

export interface Quest {
  name: string;
  /** What is counted, to follow "3 of 10". */
  description: string;
  questType: string;
  kind: QuestKind;
  goal: number;
  /** Every member gets one. */
  reward: ItemSpec;
  rewardText: string;
}

export const QUESTS: Readonly<Record<NpcKind, Quest>> = {
  hermes: {
    name: "Lost Property",
    description: "shields collected",
    questType: "shieldscollectedquest",
    kind: "shieldsCollected",
    goal: 2,
    reward: { kind: "BOW", tier: 2 },
    rewardText: "a tier-2 bow",
  },
  wizard: {
    name: "Peace and Quiet",
    description: "enemies defeated",
    questType: "enemiesquest",
    kind: "enemiesKilled",
    goal: 3,
    reward: { kind: "SWORD", tier: 3 },
    rewardText: "a tier-3 sword",
  },
  philosopher: {
    name: "On Motion",
    description: "jumps made",
    questType: "jumpquest",
    kind: "jump",
    goal: 10,
    reward: { kind: "GOLD", quantity: 100 },
    rewardText: "100 gold",
  },
  satyr: {
    name: "Live a Little",
    description: "gold spent",
    questType: "goldspentquest",
    kind: "goldSpent",
    goal: 50,
    reward: { kind: "GOLD", quantity: 1 },
    rewardText: "1 gold",
  },
};
