import { useSignal } from "@preact/signals";
import { isLabyrinthConquered } from "../../words/goal.ts";
import { act } from "../game/act.ts";
import { useLive, useSession } from "../game/live.ts";
import { Minimap } from "../hud/Minimap.tsx";
import { Purse } from "../hud/Vitals.tsx";
import { Button } from "../kit/Button.tsx";
import { Card } from "../kit/Card.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { CopyField } from "../kit/fields.tsx";
import { Tabs } from "../kit/Tabs.tsx";
import { SlotCards, stackName } from "../shop/ItemCard.tsx";
import { Pets } from "../shop/Pets.tsx";
import { Upgrades } from "../shop/Upgrades.tsx";
import { Perks } from "./Perks.tsx";
import { Quests } from "./Quests.tsx";

const PAGES = { Quests, Bag, Upgrades, Perks, Pets, Labyrinth };
type Page = keyof typeof PAGES;

export function Journal() {
  const page = useSignal<Page>(useSession().state?.world.run ? "Bag" : "Quests");
  const Contents = PAGES[page.value];
  return (
    <Dialog
      title="Journal"
      look="wide paged"
      toggledBy="journal"
      heading={
        <>
          <Purse />
          <Tabs names={Object.keys(PAGES) as Page[]} chosen={page} />
        </>
      }
    >
      <Contents />
    </Dialog>
  );
}

function Bag() {
  const stowed = useLive(({ sheet }) => sheet?.stowed.map(stackName).join(", "));
  const session = useSession();
  const drop = (slot: number, quantity?: number) =>
    act(session, { type: "drop", slot, ...(quantity && { quantity }) }, "drop");
  return (
    <>
      <SlotCards
        actions={({ name, quantity }, slot) => (
          <>
            {quantity > 1 && (
              <Button look="small" label={`Drop one ${name}`} onPress={() => drop(slot, 1)}>
                Drop 1
              </Button>
            )}
            <Button look="small" label={`Drop ${name}`} onPress={() => drop(slot)}>
              {quantity > 1 ? "All" : "Drop"}
            </Button>
          </>
        )}
      />
      {stowed && (
        <p class="quiet">{`Under others of their kind, until those are gone: ${stowed}.`}</p>
      )}
      <Gold />
      <p class="quiet">Friends can pick up what you drop. Starter weapons stay with you.</p>
    </>
  );
}

function Gold() {
  const session = useSession();
  const gold = useLive(({ sheet }) => sheet?.gold ?? 0);
  if (gold === 0) return null;
  return (
    <ul class="cards">
      <Card icon="GOLD" title={`${gold} gold`}>
        {[...[10, 50].filter((some) => some < gold), gold].map((quantity) => (
          <Button
            key={quantity === gold ? "all" : quantity}
            look="small"
            label={`Drop ${quantity} gold`}
            onPress={() => act(session, { type: "dropGold", quantity }, "drop")}
          >
            {quantity === gold ? "All" : `Drop ${quantity}`}
          </Button>
        ))}
      </Card>
    </ul>
  );
}

function Labyrinth() {
  return useSession().state?.world.run ? <Minimap whole /> : <OwnLabyrinth />;
}

function OwnLabyrinth() {
  const { seed, mapSize, isConquered } = useLive(({ state }) => ({
    isConquered: state && isLabyrinthConquered(state.world),
    seed: state?.world.labyrinthSeed ?? "",
    mapSize: state?.world.labyrinthMapSize,
  }));
  return (
    <>
      {isConquered && <p class="quest-line">Conquered: the boss of its last floor has fallen.</p>}
      <p>{`A door in Level 1 leads to the Labyrinth. A new game with this seed and ${mapSize} rooms a floor has the same one.`}</p>
      <CopyField label="Seed" text={seed} />
      <Minimap whole />
    </>
  );
}
