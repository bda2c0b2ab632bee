import { BUFFS } from "../../../shared/content/buffs.ts";
import { BUFF_STATS, UPGRADE_IDS } from "../../../shared/content/ids.ts";
import { ITEMS } from "../../../shared/content/items.ts";
import { UPGRADES } from "../../../shared/content/upgrades.ts";
import type { EffectId } from "../../../shared/protocol/state/sheet.ts";
import { useLive } from "../game/live.ts";
import { Icon } from "../kit/Icon.tsx";
import { leftOf } from "./timeLeft.ts";

const LOOKS = new Map<EffectId, { icon: string; name: string }>([
  ["shield", { icon: "SHIELD", name: ITEMS.SHIELD.name }],
  ["ballisticShield", { icon: "BALLISTIC_SHIELD", name: ITEMS.BALLISTIC_SHIELD.name }],
  ["regeneration", { icon: "REGENERATION", name: "Regeneration" }],
  ...BUFF_STATS.map((id) => [id, { icon: BUFFS[id].potion, name: BUFFS[id].name }] as const),
  ...UPGRADE_IDS.map((id) => [id, { icon: id, name: UPGRADES[id].name }] as const),
]);

export function Effects() {
  const effects = useLive((session) =>
    Array.from(session.sheet?.effects ?? [], (effect) => ({
      id: effect.id,
      left: leftOf(session, effect),
    })),
  );
  return (
    <ul class="effects" aria-label="Effects">
      {effects.map(({ id, left }) => {
        const look = LOOKS.get(id);
        return (
          <li key={id} title={look?.name}>
            {look && <Icon name={look.icon} label={look.name} />}
            {left}
          </li>
        );
      })}
    </ul>
  );
}
