import { z } from "zod";
import { DIALOGUE_STATES, type DialogueState, NPC_KINDS } from "../../../shared/content/ids.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { QUESTS, type QuestKind } from "../../../shared/content/quests.ts";
import { MAX_COUNT } from "../../../shared/fields.ts";
import { canTake } from "../inventory/carrying.ts";
import { createItem } from "../inventory/item.ts";
import { lootLeftIn } from "../loot/loot.ts";
import { clampWithNote, savedId, savedInt } from "../savedValues.ts";
import { idSetSection, worldSection } from "../saving/sections.ts";
import type { Character, Quest, World } from "../state.ts";
import { accept, recordDeed, refuse, type System, tell } from "../system.ts";
import { inReach } from "../travel/terrain.ts";
import { learn } from "../tutorial/tutorial.ts";
import { claimRewards } from "./rewards.ts";

const MAX_TIMES_DONE = 999;

const isUnderWay = (state: DialogueState) => state !== "LOGGING" && state !== "DONE";

export function progressOf({ npc, dialogueState, goal, snapshot }: Quest, world: World) {
  if (dialogueState === "LOGGING") return 0;
  const done = world.questCounters[QUESTS[npc].kind] - snapshot;
  return dialogueState === "CHECKING" ? Math.min(goal, done) : goal;
}

export const questsCompleted = (world: World): number =>
  Object.values(world.completedQuestsByKind).reduce((sum, count) => sum + count);

/** Enemies, their gold and shields do not come back, so a quest for more than is left is met. */
function worldHasRunOut(kind: QuestKind, world: World): boolean {
  if (kind === "enemiesKilled" || kind === "goldSpent") {
    return LEVELS.every(({ enemies }) => enemies.every(({ id }) => world.killedEnemyIds.has(id)));
  }
  if (kind !== "shieldsCollected") return false;
  return !LEVELS.some((level) =>
    lootLeftIn(level, world).some(({ spec }) => spec.kind.endsWith("SHIELD")),
  );
}

function change(quest: Quest, changes: Partial<Quest>, world: World): void {
  world.quests = world.quests.with(world.quests.indexOf(quest), { ...quest, ...changes });
}

function advance(quest: Quest, character: Character, world: World) {
  const { kind, reward } = QUESTS[quest.npc];
  if (quest.dialogueState === "DONE") return "done";
  if (quest.dialogueState === "CHECKING") {
    if (progressOf(quest, world) < quest.goal && !worldHasRunOut(kind, world)) return "waiting";
  }
  if (quest.dialogueState === "LOGGING") {
    change(quest, { dialogueState: "CHECKING", snapshot: world.questCounters[kind] }, world);
    return "offer";
  }
  if (!canTake(character, createItem(reward))) {
    change(quest, { dialogueState: "ERROR" }, world);
    return "noRoom";
  }
  change(quest, { dialogueState: "DONE", snapshot: 0 }, world);
  const timesDone = Math.min(MAX_TIMES_DONE, world.completedQuestsByKind[kind] + 1);
  world.completedQuestsByKind = { ...world.completedQuestsByKind, [kind]: timesDone };
  for (const member of world.online) if (member.activity === "playing") claimRewards(member, world);
  recordDeed(character, "questsCompleted", 1, world);
  return "thanks";
}

function answerOf(quest: Quest, character: Character, world: World): string {
  const line = NPCS[quest.npc].lines[advance(quest, character, world)];
  const left = quest.goal - progressOf(quest, world);
  return line.replace("{goal}", String(quest.goal)).replace("{left}", String(left));
}

const counter = savedInt(0, MAX_COUNT);
const timesDone = savedInt(0, MAX_TIMES_DONE);
const goal = z.int().positive().max(9999).optional();
const isMortal = (id: string) => Object.values(NPCS).some((npc) => npc.id === id && !npc.immortal);

const JUMP_QUESTS = NPC_KINDS.flatMap((npc, index) => (QUESTS[npc].kind === "jump" ? index : []));

/** Other jumps are mere movement: nobody sees them counted. */
function jumpsForQuests({ quests, questCounters }: World): number {
  for (const index of JUMP_QUESTS) {
    if (quests[index]?.dialogueState === "CHECKING") return questCounters.jump;
  }
  return 0;
}

export const quests = {
  sections: [
    worldSection({
      key: "questCounters",
      progress: [
        (world) => world.questCounters.enemiesKilled,
        (world) => world.questCounters.goldSpent,
        (world) => world.questCounters.shieldsCollected,
        jumpsForQuests,
      ],
      volatile: true,
      schema: z.object({
        questJumps: counter,
        questEnemiesKilled: counter,
        questGoldSpent: counter,
        questShieldsCollected: counter,
      }),
      capture: ({ questCounters }) => ({
        questJumps: questCounters.jump,
        questEnemiesKilled: questCounters.enemiesKilled,
        questGoldSpent: questCounters.goldSpent,
        questShieldsCollected: questCounters.shieldsCollected,
      }),
      restore(world, saved) {
        world.questCounters = {
          jump: saved.questJumps,
          enemiesKilled: saved.questEnemiesKilled,
          goldSpent: saved.questGoldSpent,
          shieldsCollected: saved.questShieldsCollected,
        };
      },
    }),

    worldSection({
      key: "completedQuestsByKind",
      progress: [(world) => world.completedQuestsByKind],
      schema: z.strictObject({
        jump: timesDone,
        enemiesKilled: timesDone,
        goldSpent: timesDone,
        shieldsCollected: timesDone,
      }),
      capture: (world) => world.completedQuestsByKind,
      restore(world, saved) {
        world.completedQuestsByKind = saved;
      },
    }),

    worldSection({
      key: "npcs",
      progress: [(world) => world.quests],
      schema: z.array(
        z.object({
          id: savedId,
          dialogueState: z.enum(DIALOGUE_STATES).default("LOGGING"),
          amountXToDo: goal,
          questType: savedId.nullish(),
          amountToDo: goal,
          snapshot: counter,
        }),
      ),
      capture: (world) =>
        world.quests.map(({ npc, dialogueState, goal, snapshot }) => ({
          id: NPCS[npc].id,
          dialogueState,
          amountXToDo: goal,
          ...(isUnderWay(dialogueState) && { questType: QUESTS[npc].questType, amountToDo: goal }),
          snapshot,
        })),
      restore(world, saved, note) {
        for (const { id, dialogueState, amountXToDo, questType, amountToDo, snapshot } of saved) {
          const quest = world.quests.find(({ npc }) => NPCS[npc].id === id);
          if (!quest) {
            note(`npcs: ${JSON.stringify(id)} is not in this game and was skipped`);
          } else if (!isUnderWay(dialogueState)) {
            change(quest, { dialogueState, goal: amountXToDo ?? quest.goal }, world);
          } else if (questType === QUESTS[quest.npc].questType && amountToDo) {
            const counted = world.questCounters[QUESTS[quest.npc].kind];
            const since = clampWithNote(snapshot, counted, `npcs: the snapshot of ${id}`, note);
            change(quest, { dialogueState, goal: amountToDo, snapshot: since }, world);
          } else note(`npcs: ${id} was saved without its own quest, which starts again`);
        }
      },
    }),

    idSetSection("killedNpcIds", () => isMortal),
  ],

  actions: {
    talk(character, { id }, world) {
      const creature = character.stage.creatures.find((each) => each.id === id && each.health > 0);
      const quest = world.quests.find(({ npc }) => npc === creature?.npc);
      if (!creature || !quest) return refuse("There is nobody there to talk to.");
      const { name } = NPCS[quest.npc];
      if (!inReach(character.body, creature)) return refuse(`${name} is out of reach.`);
      learn(character, "talk");
      const answer = answerOf(quest, character, world);
      if (quest.npc !== "hermes") return accept(answer);
      // He guides the dead, so no killing closes a quest, or rules out the Legend.
      const messages = world.quests
        .filter(
          ({ npc, dialogueState }) =>
            dialogueState !== "DONE" && world.killedNpcIds.has(NPCS[npc].id),
        )
        .map(
          (left) => `From the late ${NPCS[left.npc].name}: "${answerOf(left, character, world)}"`,
        );
      return accept([answer, ...messages].join(" "));
    },
  },

  onDeed(_character, deed, amount, world) {
    if (deed === "tortoisesFound" || deed === "questsCompleted") return;
    world.questCounters[deed] = Math.min(MAX_COUNT, world.questCounters[deed] + amount);
    for (const quest of world.quests) {
      if (quest.dialogueState !== "CHECKING" || QUESTS[quest.npc].kind !== deed) continue;
      if (progressOf(quest, world) < quest.goal) continue;
      change(quest, { dialogueState: "CLEARING" }, world);
      tell(
        world,
        null,
        "info",
        `${QUESTS[quest.npc].name} is ready to hand in to ${NPCS[quest.npc].name}.`,
      );
    }
  },

  onKill(_character, { id, npc }, world) {
    if (npc) world.killedNpcIds = new Set(world.killedNpcIds).add(id);
  },
} satisfies System;
