import { CALL_IDS, CALLS, type Call } from "../../../shared/content/party.ts";
import { act } from "../game/act.ts";
import { useLive, useSession } from "../game/live.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeAllDialogs } from "../kit/dialogStack.ts";
import { FriendsToJoin } from "./Friends.tsx";
import { Vote } from "./Vote.tsx";

/** All that a player does with the party in the thick of play. The first call is one press away. */
export function Calls() {
  const session = useSession();
  const isDowned = useLive(({ member }) => member?.activity === "downed");
  const first: Call = isDowned ? "help" : "here";
  function call(call: Call) {
    closeAllDialogs();
    return act(session, { type: "call", call });
  }
  return (
    <Dialog title="Call to the party" look="calls" toggledBy="calls">
      <Vote />
      <div class="call-grid">
        {CALL_IDS.map((id) => (
          <Button key={id} look="small" autofocus={id === first} onPress={() => call(id)}>
            {CALLS[id]}
          </Button>
        ))}
      </div>
      <FriendsToJoin />
      {isDowned && <Button onPress={() => act(session, { type: "giveUp" })}>Give up</Button>}
    </Dialog>
  );
}
