import type { PerkId } from "../../../shared/content/ids.ts";
import { OFFERING_IDS, OFFERINGS } from "../../../shared/content/offerings.ts";
import { MAX_ACTIVE_PERKS } from "../../../shared/content/perks.ts";
import { act } from "../game/act.ts";
import { useLive, useSession } from "../game/live.ts";
import { Purse } from "../hud/Vitals.tsx";
import { PerkChoice } from "../journal/Perks.tsx";
import { Card } from "../kit/Card.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Price } from "../shop/Price.tsx";
import { FriendsToJoin } from "./Friends.tsx";

const ICONS = { vigour: "heart", might: "sword_damage", lives: "life" };

export function Shrine() {
  const session = useSession();
  const { active, counts } = useLive(({ sheet }) => ({
    active: sheet?.perks.filter((perk) => perk.active).map(({ id }) => id) ?? [],
    counts: OFFERING_IDS.map((id) => sheet?.[id] ?? 0),
  }));
  const choose = (perks: PerkId[]) => act(session, { type: "choosePerks", perks }, "select");
  return (
    <Dialog title="Shrine" look="wide" toggledBy="interact" heading={<Purse />}>
      <p class="quiet">You rise here if you die. Only touching another shrine heals you.</p>
      <FriendsToJoin />
      <h3 class="rule">{`Perks: up to ${MAX_ACTIVE_PERKS} at a time`}</h3>
      <PerkChoice chosen={active} onChange={choose} />
      <h3 class="rule">Offerings</h3>
      <ul class="cards">
        {OFFERING_IDS.map((id, index) => {
          const { name, description, prices } = OFFERINGS[id];
          const count = counts[index] ?? 0;
          const text = `${description} You have ${count} of ${prices.length}.`;
          return (
            <Card key={id} icon={ICONS[id]} title={name} text={text}>
              <Price
                offer={`Buy ${name}`}
                gold={prices[count] ?? 0}
                action={{ type: "makeOffering", id }}
                closed={count < prices.length ? undefined : "Full"}
              />
            </Card>
          );
        })}
      </ul>
    </Dialog>
  );
}
