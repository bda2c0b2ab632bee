import { UPGRADE_IDS } from "../../../shared/content/ids.ts";
import { UPGRADES } from "../../../shared/content/upgrades.ts";
import { useLive } from "../game/live.ts";
import { leftOf } from "../hud/timeLeft.ts";
import { Card } from "../kit/Card.tsx";
import { Price } from "./Price.tsx";

export function Upgrades() {
  const held = useLive((session) =>
    UPGRADE_IDS.map((id) => {
      const effect = session.sheet?.effects.find((each) => each.id === id);
      return effect && { tier: effect.strength, left: `, ${leftOf(session, effect)} left` };
    }),
  );
  return (
    <ul class="cards">
      {UPGRADE_IDS.map((id, index) => {
        const { name, description, prices, lasts, endsBy } = UPGRADES[id];
        const { tier = 0, left = "" } = held[index] ?? {};
        const price = prices[tier];
        const next = price === undefined ? "" : ` Next: ${lasts[tier]} ${endsBy}.`;
        return (
          <Card
            key={id}
            icon={id}
            title={name}
            text={
              <>
                {description}
                <p class="quest-line">{`Tier ${tier} of ${prices.length}${left}.${next}`}</p>
              </>
            }
          >
            <Price
              offer={`Buy ${name}`}
              gold={price ?? 0}
              action={{ type: "buyUpgrade", id }}
              closed={price === undefined ? "Top tier" : undefined}
            />
          </Card>
        );
      })}
    </ul>
  );
}
