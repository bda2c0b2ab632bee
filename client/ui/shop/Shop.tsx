import { useSignal } from "@preact/signals";
import { SPIN_KINDS } from "../../../shared/content/ids.ts";
import { SPINS } from "../../../shared/content/shop.ts";
import { Speech } from "../game/Dialogue.tsx";
import { useLive } from "../game/live.ts";
import { Purse } from "../hud/Vitals.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Icon } from "../kit/Icon.tsx";
import { Tabs } from "../kit/Tabs.tsx";
import { ItemCard, SlotCards, stackName } from "./ItemCard.tsx";
import { Pets } from "./Pets.tsx";
import { Price } from "./Price.tsx";
import { Upgrades } from "./Upgrades.tsx";

const PAGES = ["Buy", "Sell", "Spins", "Pets", "Upgrades"] as const;

export function Shop({ line }: { line: string }) {
  const page = useSignal<(typeof PAGES)[number]>("Buy");
  return (
    <Dialog
      title="Hermes's shop"
      look="wide paged"
      toggledBy="interact"
      heading={
        <>
          <Purse />
          <Tabs names={PAGES} chosen={page} />
        </>
      }
    >
      {page.value === "Buy" && <Stock line={line} />}
      {page.value === "Sell" && <Sales />}
      {page.value === "Spins" && <Spins />}
      {page.value === "Pets" && <Pets forSale />}
      {page.value === "Upgrades" && <Upgrades />}
    </Dialog>
  );
}

function Stock({ line }: { line: string }) {
  const listings = useLive(({ sheet }) => [...(sheet?.shop ?? [])]);
  return (
    <>
      <Speech npc="hermes" line={line} />
      <ul class="cards">
        {listings.map(({ item, price, inStock }, index) => (
          <ItemCard key={index} item={item} faded={!inStock}>
            <Price
              offer={`Buy ${stackName(item)}`}
              gold={price}
              action={{ type: "buyItem", slot: index + 1 }}
              closed={inStock ? undefined : "Sold out"}
            />
          </ItemCard>
        ))}
      </ul>
    </>
  );
}

const Sales = () => (
  <SlotCards
    actions={(item, slot) => (
      <>
        {item.quantity > 1 && (
          <Price
            offer={`Sell one ${item.name}`}
            amount="1"
            gold={item.sellPrice}
            action={{ type: "sell", slot, quantity: 1 }}
          />
        )}
        <Price
          offer={`Sell ${stackName(item)}`}
          amount={item.quantity > 1 ? "All" : undefined}
          gold={item.sellPrice * item.quantity}
          action={{ type: "sell", slot }}
        />
      </>
    )}
  />
);

function Spins() {
  return (
    <ul class="cards">
      {SPIN_KINDS.map((kind) => {
        const { name, price, prizes } = SPINS[kind];
        return (
          <li key={kind} class="slot-card">
            <div class="row ends">
              <h3>{name}</h3>
              <Price offer={name} gold={price} action={{ type: "spin", kind }} />
            </div>
            <ul class="prizes">
              {prizes.map((prize) => (
                <li key={prize.name}>
                  <span class="portrait">
                    {"item" in prize ? (
                      <Icon name={prize.item.kind} variant={(prize.item.tier ?? 1) - 1} />
                    ) : (
                      <Icon name={"pet" in prize ? prize.pet : prize.upgrade} />
                    )}
                  </span>
                  <span>{prize.name}</span>
                  <b class="number">{`${prize.weight}%`}</b>
                </li>
              ))}
            </ul>
          </li>
        );
      })}
    </ul>
  );
}
