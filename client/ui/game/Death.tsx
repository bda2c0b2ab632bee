import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { UPGRADE_IDS } from "../../../shared/content/ids.ts";
import { MAX_ACTIVE_PERKS } from "../../../shared/content/perks.ts";
import { UPGRADES } from "../../../shared/content/upgrades.ts";
import { shrineNameOf } from "../../words/places.ts";
import { History } from "../history/History.tsx";
import { PerkChoice } from "../journal/Perks.tsx";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { openDialog } from "../kit/dialogStack.ts";
import { GuestHistory } from "../party/GuestHistory.tsx";
import { Vote } from "../party/Vote.tsx";
import { act } from "./act.ts";
import { openMenu } from "./commands.tsx";
import { leaveGame } from "./leave.ts";
import { useLive, useSession } from "./live.ts";
import { useAftermath } from "./useAftermath.ts";

/** The names of the upgrades that the hero had when last alive. Death clears them from the sheet. */
export function useUpgradesLastHeld(): string[] {
  const names = useRef<string[]>([]);
  return useLive(({ member, sheet }) => {
    if (member?.activity === "playing") {
      const held = UPGRADE_IDS.filter((id) => sheet?.effects.some((effect) => effect.id === id));
      names.current = held.map((id) => UPGRADES[id].name);
    }
    return names.current;
  });
}

export function Death({ upgradesLost }: { upgradesLost: string[] }) {
  const session = useSession();
  const { canRespawn, shrine, lives, perks, isOwner } = useLive(({ sheet, member }) => ({
    canRespawn: sheet?.canRespawn,
    shrine: sheet?.lastShrine ?? "",
    lives: sheet?.lives ?? 0,
    perks: [...(sheet?.perks ?? [])],
    isOwner: member?.owner,
  }));
  const chosen = useSignal(perks.filter(({ active }) => active).map(({ id }) => id));
  if (useAftermath()) return null;

  return (
    <Dialog title="You have fallen" look="death wide" fixed onMenu={openMenu}>
      <Vote />
      <p class="centred">
        Your gold and belongings wait where you fell, for you alone.{" "}
        {upgradesLost.length > 0
          ? `Lost for good: ${upgradesLost.join(", ")}.`
          : "Any upgrades have ended."}
      </p>
      {canRespawn && (
        <Button look="primary" autofocus onPress={() => act(session, { type: "respawn" })}>
          {`Rise at ${shrineNameOf(shrine)}`}
        </Button>
      )}
      <p class="quiet centred">{riseTerms(canRespawn, lives)}</p>
      <h3 class="rule">{`${canRespawn ? "Or start" : "Start"} again from Level 1, with up to ${MAX_ACTIVE_PERKS} perks`}</h3>
      <PerkChoice
        chosen={chosen.value}
        onChange={(perks) => {
          chosen.value = perks;
        }}
      />
      <div class="row fill onward">
        <Button
          look={canRespawn ? "" : "primary"}
          autofocus={!canRespawn}
          onPress={() => act(session, { type: "tryAgain", perks: chosen.value })}
        >
          Try again
        </Button>
        {isOwner && (
          <Button onPress={() => openDialog(<History api={session.api} gameId={session.gameId} />)}>
            Load
          </Button>
        )}
        {!isOwner && <Button onPress={() => openDialog(<GuestHistory />)}>Ask for a load</Button>}
        <Button onPress={openMenu}>Menu</Button>
        <Button onPress={() => leaveGame(session)}>Leave</Button>
      </div>
    </Dialog>
  );
}

function riseTerms(canRespawn: boolean | undefined, lives: number): string {
  if (lives === 0) return "You have no lives left, so you cannot rise at a shrine.";
  if (!canRespawn) return "You have not touched a shrine yet, so there is none to rise at.";
  return lives === 1 ? "That uses your last life." : `That uses one of your ${lives} lives.`;
}
