import type { ComponentChildren } from "preact";
import { ITEMS } from "../../../shared/content/items.ts";
import type { ItemState } from "../../../shared/protocol/state/item.ts";
import { withQuantity } from "../../words/items.ts";
import { useLive } from "../game/live.ts";
import { Card } from "../kit/Card.tsx";

export const stackName = ({ name, quantity }: ItemState): string => withQuantity(name, quantity);

export function ItemCard(props: { item: ItemState; faded?: boolean; children: ComponentChildren }) {
  const { item, faded, children } = props;
  if (!item.kind) return <li class="card vacant quiet">Empty slot</li>;
  const { description } = ITEMS[item.kind];
  return (
    <Card
      icon={item.kind}
      variant={item.tier - 1}
      title={stackName(item)}
      text={description}
      faded={faded}
    >
      {children}
    </Card>
  );
}

/** The player's five slots, each with what `actions` offers for it. */
export function SlotCards({
  actions,
}: {
  actions(item: ItemState, slot: number): ComponentChildren;
}) {
  const slots = useLive(({ sheet }) => [...(sheet?.slots ?? [])]);
  return (
    <ol class="cards">
      {slots.map((item, index) => (
        <ItemCard key={index} item={item}>
          {item.starter ? <span class="badge">Starter</span> : actions(item, index + 1)}
        </ItemCard>
      ))}
    </ol>
  );
}
