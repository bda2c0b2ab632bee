import { MAX_STAMINA, STAMINA_POINT } from "../../../shared/movement/body.ts";
import { useLive } from "../game/live.ts";
import { Icon } from "../kit/Icon.tsx";
import { Meter } from "../kit/Meter.tsx";

export function Vitals() {
  return (
    <div class="vitals">
      <Health />
      <Stamina />
      <div class="counters">
        <Purse />
        <Counter icon="life" label="Lives" field="lives" />
        <Counter icon="score" label="Score" field="score" />
      </div>
    </div>
  );
}

export function Health() {
  const [value = 0, max = 0] = useLive(({ member }) => [member?.health, member?.maxHealth]);
  return (
    <div class="gauge">
      <Icon name="heart" />
      <Meter label="Health" look="health" value={value} max={max} numbered />
    </div>
  );
}

function Stamina() {
  const value = useLive(({ body }) => Math.floor((body?.stamina ?? 0) / STAMINA_POINT));
  return (
    <div class="gauge thin">
      <Icon name="stamina" />
      <Meter label="Stamina" look="stamina" value={value} max={MAX_STAMINA / STAMINA_POINT} />
    </div>
  );
}

export const Purse = () => <Counter icon="GOLD" label="Gold" field="gold" />;

function Counter(props: { icon: string; label: string; field: "gold" | "lives" | "score" }) {
  const count = useLive(({ sheet }) => sheet?.[props.field] ?? 0);
  return (
    <span class={`counter ${props.field}`}>
      <Icon name={props.icon} label={props.label} />
      {/* A new key restarts the little hop that marks a change. */}
      <b key={count}>{count}</b>
    </span>
  );
}
