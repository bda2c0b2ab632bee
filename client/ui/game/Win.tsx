import { useEffect } from "preact/hooks";
import { DIFFICULTY_RULES } from "../../../shared/content/difficulty.ts";
import { WIN_TIERS } from "../../../shared/content/ids.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { TORTOISE_CHAMPION, WIN_TIER_FACTS } from "../../../shared/content/winTiers.ts";
import { playSound } from "../../audio/index.ts";
import { Button } from "../kit/Button.tsx";
import { Card } from "../kit/Card.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Fact } from "../kit/Fact.tsx";
import { Icon } from "../kit/Icon.tsx";
import { Vote } from "../party/Vote.tsx";
import { act } from "./act.ts";
import { openMenu } from "./commands.tsx";
import { leaveGame } from "./leave.ts";
import { useLive, useSession } from "./live.ts";
import { useAftermath } from "./useAftermath.ts";

const QUEST_KIND_NAMES = {
  jump: "Jump quests",
  enemiesKilled: "Kill quests",
  goldSpent: "Gold quests",
  shieldsCollected: "Shield quests",
};

export function Win() {
  const session = useSession();
  const { world, score } = useLive(({ state, sheet }) => ({
    world: state?.world,
    score: sheet?.score,
  }));
  useEffect(() => playSound("win"), []);
  if (useAftermath() || !world?.winTier) return null;
  const { name, stars } = WIN_TIER_FACTS[world.winTier];
  const tiers = WIN_TIERS.map((tier) => WIN_TIER_FACTS[tier]);
  const isChampion = world.tortoisesFound >= world.tortoiseTotal;

  return (
    <Dialog title={name} look="win" fixed onMenu={openMenu}>
      <Vote />
      <div class="stars" role="img" aria-label={`${stars} of ${tiers.length} stars`}>
        {tiers.map((tier) => (
          <Icon key={tier.name} name="star" animation={tier.stars <= stars ? "idle" : "empty"} />
        ))}
      </div>
      <p class="centred">Zeus has fallen, and a mortal stands on Olympus.</p>
      <dl class="facts centred">
        <Fact name="Score">{score}</Fact>
        <Fact name="Difficulty">{DIFFICULTY_RULES[world.difficulty].name}</Fact>
        <Fact name="Defeated">{world.kills}</Fact>
        <Fact name="Quests">{world.questsCompleted}</Fact>
        <Fact name="Tortoises">{`${world.tortoisesFound} of ${world.tortoiseTotal}`}</Fact>
      </dl>
      <dl class="facts centred" aria-label="Quests completed, by kind">
        {Object.values(QUESTS).map(({ kind }) => (
          <Fact key={kind} name={QUEST_KIND_NAMES[kind]}>
            {world.questsByKind.get(kind) ?? 0}
          </Fact>
        ))}
      </dl>
      <ul class="cards">
        {tiers.map((tier) => (
          <Honour key={tier.name} icon="star" earned={tier.stars <= stars} {...tier} />
        ))}
        <Honour icon="tortoise" earned={isChampion} {...TORTOISE_CHAMPION} />
      </ul>
      <div class="row fill onward">
        <Button look="primary" autofocus onPress={() => act(session, { type: "leaveWinScreen" })}>
          Keep exploring
        </Button>
        <Button onPress={() => leaveGame(session)}>Back to title</Button>
      </div>
    </Dialog>
  );
}

function Honour(props: { icon: string; name: string; description: string; earned: boolean }) {
  return (
    <Card icon={props.icon} title={props.name} text={props.description} faded={!props.earned}>
      {props.earned && <span class="badge gold">Earned</span>}
    </Card>
  );
}
