import { act } from "../game/act.ts";
import { useLive, useSession } from "../game/live.ts";
import { Button } from "../kit/Button.tsx";
import { Meter } from "../kit/Meter.tsx";
import { device, labelFor } from "../page/devices.ts";
import { Vote } from "./Vote.tsx";

/** What the party needs of a player, shown without taking the controls from them. */
export function PartyNotes() {
  const hasPointer = device.value === "touch";
  return (
    <div class="party-notes">
      <Downed hint={hasPointer ? "" : `${labelFor("calls")}: call for help, or give up.`} />
      <Vote hint={hasPointer ? "" : `Press ${labelFor("calls")} to answer.`} />
    </div>
  );
}

function Downed({ hint }: { hint: string }) {
  const session = useSession();
  const state = useLive(
    ({ member }) =>
      member?.activity === "downed" && {
        seconds: member.downedSeconds,
        tenths: member.revivedTenths,
      },
  );
  if (!state) return null;
  return (
    <section class="party-note downed" aria-label="You are down">
      <b role="alert">You are down</b>
      <p>{`A friend who stands by you within ${state.seconds} s helps you up.`}</p>
      <Meter label="Help" look="health" value={state.tenths} max={10} />
      {hint && <p class="quiet">{hint}</p>}
      <div class="row">
        <Button look="small" onPress={() => act(session, { type: "call", call: "help" })}>
          Call for help
        </Button>
        <Button look="small" onPress={() => act(session, { type: "giveUp" })}>
          Give up
        </Button>
      </div>
    </section>
  );
}
