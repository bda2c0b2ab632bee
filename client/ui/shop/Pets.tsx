import { PET_NAMES } from "../../../shared/content/ids.ts";
import { PETS } from "../../../shared/content/pets.ts";
import { act } from "../game/act.ts";
import { useLive, useSession } from "../game/live.ts";
import { Button } from "../kit/Button.tsx";
import { Card } from "../kit/Card.tsx";
import { Price } from "./Price.tsx";

export function Pets({ forSale }: { forSale?: boolean }) {
  const session = useSession();
  const { owned, active } = useLive(({ sheet }) => ({
    owned: [...(sheet?.pets ?? [])],
    active: sheet?.activePet,
  }));
  return (
    <>
      <ul class="cards single">
        {PET_NAMES.map((name) => {
          const isOwned = owned.includes(name);
          const isActive = name === active;
          return (
            <Card
              key={name}
              icon={name}
              title={name}
              text={PETS[name].description}
              faded={!isOwned && !forSale}
            >
              {isOwned && (
                <Button
                  look="small"
                  label={`${name} follows you`}
                  pressed={isActive}
                  onPress={() => act(session, { type: "choosePet", name: isActive ? null : name })}
                >
                  {isActive ? "Following" : "Resting"}
                </Button>
              )}
              {!isOwned && forSale && (
                <Price
                  offer={`Buy ${name}`}
                  gold={PETS[name].price}
                  action={{ type: "buyPet", name }}
                />
              )}
              {!isOwned && !forSale && <span class="badge">Sold by Hermes</span>}
            </Card>
          );
        })}
      </ul>
      <p class="quiet">Every pet is yours for good. One follows you, and the others rest.</p>
    </>
  );
}
