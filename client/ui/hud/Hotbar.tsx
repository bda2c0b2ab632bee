import { AREA_ATTACK, ITEMS, SPECIAL_ATTACK } from "../../../shared/content/items.ts";
import { PERKS } from "../../../shared/content/perks.ts";
import type { Control } from "../../input/controls.ts";
import { act } from "../game/act.ts";
import { useLive, useSession } from "../game/live.ts";
import { Icon } from "../kit/Icon.tsx";
import { labelFor } from "../page/devices.ts";
import { stackName } from "../shop/ItemCard.tsx";
import { ControlButton } from "./ControlButton.tsx";
import { secondsLeft } from "./timeLeft.ts";

const SLOT_CONTROLS = [
  "slot1",
  "slot2",
  "slot3",
  "slot4",
  "slot5",
  "slot6",
  "slot7",
  "slot8",
] as const;

export function Hotbar() {
  const { slots, stowed, activeSlot, weaponSlot } = useLive(({ sheet }) => ({
    slots: sheet?.slots,
    stowed: sheet?.stowed.filter(({ starter }) => !starter).map(({ kind }) => kind) ?? [],
    activeSlot: sheet?.activeSlot,
    weaponSlot: sheet?.weaponSlot,
  }));
  return (
    <div class="hotbar" role="toolbar" aria-label="Hotbar">
      {SLOT_CONTROLS.map((control, index) => {
        const item = slots?.[index];
        const hasMore = item && stowed.includes(item.kind);
        return (
          <ControlButton
            key={control}
            control={control}
            look={weaponSlot === index + 1 ? "tile in-hand" : item?.kind ? "tile" : "tile empty"}
            label={`Slot ${index + 1}: ${item?.kind ? stackName(item) : "empty"}`}
            pressed={activeSlot === index + 1}
          >
            {item?.kind && <Icon name={item.kind} variant={item.tier - 1} />}
            {item && (item.quantity > 1 || hasMore) && (
              <b class="quantity">{`${item.quantity}${hasMore ? "+" : ""}`}</b>
            )}
            {item && item.tier > 1 && <b class="tier">{"I".repeat(item.tier)}</b>}
            <kbd>{labelFor(control)}</kbd>
          </ControlButton>
        );
      })}
    </div>
  );
}

export function Abilities() {
  const { special, area, freeze, canFreeze, shield, ballistic } = useLive((session) => {
    const { sheet } = session;
    return {
      special: secondsLeft(session, sheet?.specialCooldownSteps ?? 0),
      area: secondsLeft(session, sheet?.areaCooldownSteps ?? 0),
      freeze: secondsLeft(session, sheet?.freezeCooldownSteps ?? 0),
      canFreeze: sheet?.perks.some(({ id, active }) => active && id === "timeLord"),
      shield: sheet?.shieldHeld,
      ballistic: sheet?.ballisticShieldHeld,
    };
  });
  return (
    <div class="abilities" role="toolbar" aria-label="Abilities">
      <Ability control="special" icon="special" name={SPECIAL_ATTACK.name} waitSeconds={special} />
      <Ability control="area" icon="area" name={AREA_ATTACK.name} waitSeconds={area} />
      {canFreeze && (
        <Ability control="freeze" icon="timeLord" name={PERKS.timeLord.name} waitSeconds={freeze} />
      )}
      {ballistic && (
        <Ability control="shield" icon="BALLISTIC_SHIELD" name={ITEMS.BALLISTIC_SHIELD.name} />
      )}
      {shield && !ballistic && <Ability control="shield" icon="SHIELD" name={ITEMS.SHIELD.name} />}
      {shield && ballistic && <SecondShield />}
    </div>
  );
}

/** The key raises the Ballistic Shield first, so this one has only its icon. */
function SecondShield() {
  const session = useSession();
  const { name } = ITEMS.SHIELD;
  return (
    <button
      type="button"
      class="tile ready"
      title={name}
      aria-label={name}
      tabIndex={-1}
      onClick={() => act(session, { type: "raiseShield", kind: "SHIELD" })}
    >
      <Icon name="SHIELD" />
    </button>
  );
}

function Ability(props: { control: Control; icon: string; name: string; waitSeconds?: number }) {
  const { control, icon, name, waitSeconds = 0 } = props;
  return (
    <ControlButton
      control={control}
      look={`tile ${waitSeconds > 0 ? "cooling" : "ready"}`}
      label={waitSeconds > 0 ? `${name}: ready in ${waitSeconds} s` : name}
    >
      <Icon name={icon} />
      {waitSeconds > 0 && <b class="wait">{waitSeconds}</b>}
      <kbd>{labelFor(control)}</kbd>
    </ControlButton>
  );
}
