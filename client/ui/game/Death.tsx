import { useSignal } from "@preact/signals";
import type { PerkId } from "../../../shared/content/ids.ts";
import { MAX_ACTIVE_PERKS, PERKS } from "../../../shared/content/perks.ts";
import { PerkCard } from "../journal/Perks.tsx";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { openDialog } from "../kit/dialogStack.ts";
import { History } from "../menus/History.tsx";
import { showTitle } from "../page/route.ts";
import { act } from "./act.ts";
import { useLive, useSession } from "./live.ts";
import { useAftermath } from "./useAftermath.ts";

export function Death() {
  const session = useSession();
  const { canRespawn, lives, perks, isOwner } = useLive(({ sheet, member }) => ({
    canRespawn: sheet?.canRespawn,
    lives: sheet?.lives ?? 0,
    perks: [...(sheet?.perks ?? [])],
    isOwner: member?.owner,
  }));
  const chosen = useSignal(perks.filter(({ active }) => active).map(({ id }) => id));
  if (useAftermath()) return null;

  // One too many takes the place of the oldest choice.
  const toggle = (id: PerkId) => {
    const others = chosen.value.filter((each) => each !== id);
    chosen.value = chosen.value.includes(id) ? others : [...others, id].slice(-MAX_ACTIVE_PERKS);
  };

  return (
    <Dialog title="You have fallen" look="death wide" fixed>
      <p class="centred">Your gold and belongings wait where you fell.</p>
      {canRespawn && (
        <Button look="primary" autofocus onPress={() => act(session, { type: "respawn" })}>
          {`Rise at the shrine (${lives === 1 ? "last life" : `1 of ${lives} lives`})`}
        </Button>
      )}
      <h3 class="rule">{`${canRespawn ? "Or start" : "Start"} again from Level 1, with up to ${MAX_ACTIVE_PERKS} perks`}</h3>
      <ul class="cards">
        {perks.map((perk) => (
          <PerkCard key={perk.id} perk={perk}>
            {perk.unlocked && (
              <Button
                look="small"
                label={PERKS[perk.id].name}
                pressed={chosen.value.includes(perk.id)}
                onPress={() => toggle(perk.id)}
              >
                {chosen.value.includes(perk.id) ? "Chosen" : "Choose"}
              </Button>
            )}
          </PerkCard>
        ))}
      </ul>
      <div class="row fill onward">
        <Button
          look={canRespawn ? "" : "primary"}
          autofocus={!canRespawn}
          onPress={() => act(session, { type: "tryAgain", perks: chosen.value })}
        >
          Try again
        </Button>
        {isOwner && (
          <Button onPress={() => openDialog(<History gameId={session.gameId} />)}>Load</Button>
        )}
        <Button onPress={showTitle}>Leave</Button>
      </div>
    </Dialog>
  );
}
