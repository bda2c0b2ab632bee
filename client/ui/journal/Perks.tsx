import type { ComponentChildren } from "preact";
import { MAX_ACTIVE_PERKS, PERKS } from "../../../shared/content/perks.ts";
import type { PerkState } from "../../../shared/protocol/state/sheet.ts";
import { useLive } from "../game/live.ts";
import { Card } from "../kit/Card.tsx";

export function PerkCard({ perk, children }: { perk: PerkState; children: ComponentChildren }) {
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
      <p class="quiet">{`When you fall and try again, you choose up to ${MAX_ACTIVE_PERKS} unlocked perks.`}</p>
    </>
  );
}
