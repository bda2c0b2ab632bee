import type { Action } from "../../../shared/protocol/actions.ts";
import { act } from "../game/act.ts";
import { useLive, useSession } from "../game/live.ts";
import { Button } from "../kit/Button.tsx";
import { Icon } from "../kit/Icon.tsx";

interface Props {
  /** The whole offer in words, without its price: "Buy Health Potion". */
  offer: string;
  /** How much of a stack it is for. */
  amount?: string;
  gold: number;
  action: Action;
  /** Shown in place of the price when the offer is closed. */
  closed?: string;
}

/** One that is too dear can still be pressed: the server says how much is missing. */
export function Price({ offer, amount, gold, action, closed }: Props) {
  const session = useSession();
  const isSale = action.type === "sell";
  const isTooDear = useLive(({ sheet }) => !isSale && (sheet?.gold ?? 0) < gold);
  return (
    <Button
      look={`small price ${isTooDear ? "too-dear" : ""}`}
      label={closed ? `${offer}: ${closed}` : `${offer} for ${gold} gold`}
      unavailable={Boolean(closed)}
      onPress={() => act(session, action, action.type === "spin" ? "spin" : "buy")}
    >
      {closed || (
        <>
          {amount && <span class="amount">{amount}</span>}
          <Icon name="GOLD" />
          {isSale ? `+${gold}` : gold}
        </>
      )}
    </Button>
  );
}
