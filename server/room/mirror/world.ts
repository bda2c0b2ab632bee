import { NPCS } from "../../../shared/content/npcs.ts";
import { SHOP_LISTINGS } from "../../../shared/content/shop.ts";
import { namesSeenBy, WORLD_FIELDS } from "../../../shared/fields.ts";
import { ListingState } from "../../../shared/protocol/state/item.ts";
import { QuestState, type WorldState } from "../../../shared/protocol/state/world.ts";
import { progressOf, questsCompleted } from "../../game/quests/quests.ts";
import type { World } from "../../game/state.ts";
import { tortoiseTotalOf } from "../../game/tortoises/tortoises.ts";
import { bossesDefeated, winTierOf } from "../../game/victory/victory.ts";
import { copyFields, fillList, fillListing, fillTexts } from "./fill.ts";

const SHOWN_FIELDS = namesSeenBy(WORLD_FIELDS, "party");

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
  fillList(state.shop, SHOP_LISTINGS, ListingState, (shown, listing, index) => {
    const inStock = world.shopItemSlots.includes(index + 1);
    if (shown.price !== listing.price || shown.inStock !== inStock)
      fillListing(shown, listing, inStock);
  });
  fillTexts(state.litShrines, world.litShrineIds);
  fillTexts(state.bossesDefeated, bossesDefeated(world));
  state.kills = world.questCounters.enemiesKilled;
  state.tortoisesFound = world.foundTortoiseIds.size;
  state.tortoiseTotal = tortoiseTotalOf(world);
  state.labyrinthSeed = world.labyrinthPlan.seed;
  state.labyrinthMapSize = world.labyrinthPlan.mapSize;
  fillTexts(state.clearedRooms, world.clearedRooms);
  state.winTier = winTierOf(world) ?? "";
}
