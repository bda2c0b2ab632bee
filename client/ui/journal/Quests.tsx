import { BOSSES } from "../../../shared/content/climb.ts";
import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import { levelNameOf } from "../../../shared/content/levels/index.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { TORTOISE_CHAMPION } from "../../../shared/content/winTiers.ts";
import type { QuestState } from "../../../shared/protocol/state/world.ts";
import { goalIn } from "../../words/goal.ts";
import { useLive } from "../game/live.ts";
import { Card } from "../kit/Card.tsx";
import { Icon } from "../kit/Icon.tsx";

export function questStanding({
  npc,
  dialogueState,
  progress,
  goal,
  npcKilled,
}: QuestState): string {
  const { name, id } = NPCS[npc];
  const { description, rewardText } = QUESTS[npc];
  if (dialogueState === "DONE") return `Completed, for ${rewardText}.`;
  if (npcKilled) return `${name} is dead, and the quest with him.`;
  if (dialogueState === "LOGGING") return `Find ${name} in ${levelNameOf(id.split(":")[0] ?? "")}.`;
  if (dialogueState === "CHECKING") return `${progress} of ${goal} ${description}.`;
  return `Return to ${name} for ${rewardText}.`;
}

export function Quests() {
  const world = useLive(({ state }) => state?.world);
  const goal = useLive(({ level, state }) => level && state && goalIn(level, state.world));
  const pileLevel = useLive(({ sheet }) => sheet?.pileLevel);
  if (!world) return null;
  const open = world.quests.filter(({ dialogueState }) => dialogueState !== "DONE");
  const done = world.quests.filter(({ dialogueState }) => dialogueState === "DONE");
  return (
    <>
      <ul class="cards single">
        <Card icon="star" title="The climb" text={goal} />
        {pileLevel && (
          <Card
            icon="GOLD"
            title="Your belongings"
            text={`They dropped where you fell, in ${levelNameOf(pileLevel)}. An arrow there points the way.`}
          />
        )}
      </ul>
      <QuestCards quests={open} />
      <h3 class="rule">{`Completed quests: ${world.questsCompleted}`}</h3>
      <QuestCards quests={done} />
      <h3 class="rule">{`Tortoises: ${world.tortoisesFound} of ${world.tortoiseTotal}`}</h3>
      <div class="row tortoises">
        {Array.from({ length: world.tortoiseTotal }, (_, index) => (
          <span key={index} data-found={index < world.tortoisesFound}>
            <Icon name="tortoise" />
          </span>
        ))}
        <p class="quiet">{`Find them all to become ${TORTOISE_CHAMPION.name}.`}</p>
      </div>
      <h3 class="rule">Bosses</h3>
      <ul class="bosses">
        {BOSSES.map(({ level, spawn: { id, kind } }) => {
          const isDefeated = world.bossesDefeated.includes(id);
          return (
            <li key={id} class={isDefeated ? "" : "quiet"}>
              <Icon
                name="star"
                animation={isDefeated ? "idle" : "empty"}
                label={isDefeated ? "Defeated" : "Alive"}
              />
              {`${ENEMIES.get(kind)?.name}, ${level.name}`}
            </li>
          );
        })}
      </ul>
    </>
  );
}

function QuestCards({ quests }: { quests: QuestState[] }) {
  if (quests.length === 0) return null;
  return (
    <ul class="cards">
      {quests.map((quest) => (
        <Card
          key={quest.npc}
          icon={quest.npc}
          title={QUESTS[quest.npc].name}
          text={questStanding(quest)}
          faded={quest.npcKilled || quest.dialogueState === "LOGGING"}
        />
      ))}
    </ul>
  );
}
