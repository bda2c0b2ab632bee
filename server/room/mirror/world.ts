import { NPCS } from "../../../shared/content/npcs.ts";
import { namesSeenBy, WORLD_FIELDS } from "../../../shared/fields.ts";
import { QuestState, VoteState, type WorldState } from "../../../shared/protocol/state/world.ts";
import { mayVote } from "../../game/party/votes.ts";
import { progressOf, questsCompleted } from "../../game/quests/quests.ts";
import type { World } from "../../game/state.ts";
import { tortoiseTotalOf } from "../../game/tortoises/tortoises.ts";
import { bossesDefeated, reachedRank } from "../../game/travel/exits.ts";
import { winTierOf } from "../../game/victory/victory.ts";
import { copyFields, fillList, fillTexts } from "./fill.ts";
import { fillRun } from "./run.ts";

const SHOWN_FIELDS = namesSeenBy(WORLD_FIELDS, "party");

function fillVote(state: VoteState, world: World): void {
  const { vote, ownerId } = world;
  const ballots = vote?.ballots ?? [];
  const voters = new Set([ownerId, ...ballots.map(({ memberId }) => memberId)]);
  state.memberId = vote?.memberId ?? "";
  state.checkpoint = vote?.checkpoint ?? "";
  state.ownerDecides = ballots.some(({ memberId }) => memberId === ownerId);
  fillTexts(
    state.awaited,
    [...voters].filter((id) => vote && mayVote(vote, id, world)),
  );
  state.agreed = ballots.filter(({ agrees }) => agrees).length;
  state.needed = Math.floor(ballots.length / 2) + 1;
}

export function fillWorld(state: WorldState, world: World): void {
  copyFields(state, world, SHOWN_FIELDS);
  state.npcsCanBeHurt = world.npcsCanBeHurt;
  fillList(state.quests, world.quests, QuestState, (shown, quest) => {
    shown.npc = quest.npc;
    shown.dialogueState = quest.dialogueState;
    shown.progress = progressOf(quest, world);
    shown.goal = quest.goal;
    shown.npcKilled = world.killedNpcIds.has(NPCS[quest.npc].id);
  });
  state.questsCompleted = questsCompleted(world);
  for (const [kind, count] of Object.entries(world.completedQuestsByKind)) {
    if (count !== state.questsByKind.get(kind)) state.questsByKind.set(kind, count);
  }
  state.vote ??= new VoteState();
  fillVote(state.vote, world);
  fillRun(state, world);
  fillTexts(state.litShrines, world.litShrineIds);
  fillTexts(state.bossesDefeated, bossesDefeated(world));
  state.reachedRank = reachedRank(world);
  state.kills = world.questCounters.enemiesKilled;
  state.tortoisesFound = world.foundTortoiseIds.size;
  state.tortoiseTotal = tortoiseTotalOf(world);
  state.labyrinthSeed = world.labyrinthPlan.seed;
  state.labyrinthMapSize = world.labyrinthPlan.mapSize;
  state.labyrinthEdition = world.labyrinthPlan.edition ?? 1;
  fillTexts(state.clearedRooms, world.clearedRooms);
  state.winTier = winTierOf(world) ?? "";
}
