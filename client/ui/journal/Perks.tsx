import type { ComponentChildren } from "preact";
import type { PerkId } from "../../../shared/content/ids.ts";
import { MAX_ACTIVE_PERKS, PERKS } from "../../../shared/content/perks.ts";
import type { PerkState } from "../../../shared/protocol/state/sheet.ts";
import { useLive } from "../game/live.ts";
import { Button } from "../kit/Button.tsx";
import { Card } from "../kit/Card.tsx";

function PerkCard({ perk, children }: { perk: PerkState; children: ComponentChildren }) {
  const { name, description, unlock, goal } = PERKS[perk.id];
  const text = (
    <>
      {description}
      {!perk.unlocked && <p class="quest-line">{`${unlock}: ${perk.progress} of ${goal}`}</p>}
    </>
  );
  return (
    <Card icon={perk.id} title={name} text={text} faded={!perk.unlocked}>
      {children}
    </Card>
  );
}

export function PerkChoice(props: { chosen: PerkId[]; onChange(chosen: PerkId[]): unknown }) {
  const { chosen, onChange } = props;
  const perks = useLive(({ sheet }) => [...(sheet?.perks ?? [])]);
  // One too many takes the place of the oldest choice.
  const toggle = (id: PerkId) => {
    const others = chosen.filter((each) => each !== id);
    return onChange(chosen.includes(id) ? others : [...others, id].slice(-MAX_ACTIVE_PERKS));
  };
  return (
    <ul class="cards">
      {perks.map((perk) => (
        <PerkCard key={perk.id} perk={perk}>
          {perk.unlocked && (
            <Button
              look="small"
              label={PERKS[perk.id].name}
              pressed={chosen.includes(perk.id)}
              onPress={() => toggle(perk.id)}
            >
              {chosen.includes(perk.id) ? "Chosen" : "Choose"}
            </Button>
          )}
        </PerkCard>
      ))}
    </ul>
  );
}

export function Perks() {
  const perks = useLive(({ sheet }) => [...(sheet?.perks ?? [])]);
  return (
    <>
      <ul class="cards">
        {perks.map((perk) => (
          <PerkCard key={perk.id} perk={perk}>
            <span class={`badge ${perk.active ? "gold" : ""}`}>
              {perk.active ? "Active" : perk.unlocked ? "Unlocked" : "Locked"}
            </span>
          </PerkCard>
        ))}
      </ul>
      <p class="quiet">{`At a shrine, and when you try again, you choose up to ${MAX_ACTIVE_PERKS} unlocked perks.`}</p>
    </>
  );
}
