import { useSignal } from "@preact/signals";
import {
  BeginRunRequest,
  type DailyBoard,
  type RankedRun,
  REPLAY_DAYS,
} from "../../../shared/protocol/daily.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { partyText, resultText, sizeText } from "../../words/daily.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Form } from "../kit/Form.tsx";
import { TextField, Toggle } from "../kit/fields.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { Waiting } from "../kit/Waiting.tsx";
import { api, playerName } from "../page/player.ts";
import { showGame } from "../page/route.ts";
import { watch } from "./watching.tsx";

const DAY_MS = 86_400_000;
const dayAfter = (day: string, days: number) =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, day.length);

const WHY_NO_REPLAY = {
  otherRules: "Replay expired: the rules have changed",
  old: `Replay expired after ${REPLAY_DAYS} days`,
};

export function Daily({ size = 1 }: { size?: number }) {
  const day = useSignal<string | undefined>(undefined);
  const request = useRequest(() => api.value.daily(day.value), day.value);
  const board = request.answer;
  const turnTo = (next: string) => {
    day.value = next;
  };
  return (
    <Dialog title="Daily Labyrinth" look="wide daily">
      <div class="columns">
        <Begin unfinished={board?.unfinished ?? []} />
        {board ? (
          <Ranking board={board} firstSize={size} turnTo={turnTo} />
        ) : (
          <Waiting {...request} />
        )}
      </div>
    </Dialog>
  );
}

function Begin({ unfinished }: Pick<DailyBoard, "unfinished">) {
  const name = useSignal(playerName.peek());
  const showsNames = useSignal(false);

  async function begin(): Promise<void> {
    const request = BeginRunRequest.parse({ playerName: name.value, showsNames: showsNames.value });
    playerName.value = request.playerName;
    showGame((await api.value.beginRun(request)).id);
  }

  return (
    <div class="stack">
      <p>
        Today everyone gets the same maze and the same kit. Go as deep as you can before the party
        falls.
      </p>
      <p class="quiet">
        It takes no slot, and cannot be loaded back. Invite friends from the first room.
      </p>
      {unfinished.map(({ id, day, party }) => (
        <Button key={id} onPress={() => showGame(id)}>
          {`Continue the run of ${day}${party.length > 1 ? ` (${party.length} heroes)` : ""}`}
        </Button>
      ))}
      <Form ready verb="Begin a run" onSubmit={begin}>
        <TextField label="Your name" text={name} />
        <Toggle
          label="Show our names in the ranking"
          checked={showsNames.value}
          onChange={(on) => {
            showsNames.value = on;
          }}
        />
      </Form>
    </div>
  );
}

function Ranking(props: { board: DailyBoard; firstSize: number; turnTo(day: string): void }) {
  const { day, today, ranked } = props.board;
  const chosen = useSignal(props.firstSize);
  const usual = Array.from({ length: LIMITS.playersOnline }, (_, index) => index + 1);
  const sizes = [...new Set([...usual, ...ranked.map(({ size }) => size)])].sort((a, b) => a - b);
  const shown = ranked.filter(({ size }) => size === chosen.value);
  return (
    <section class="stack" aria-label="Ranking">
      <div class="row days">
        <Button look="small" label="The day before" onPress={() => props.turnTo(dayAfter(day, -1))}>
          {"<"}
        </Button>
        <h3>{day === today ? "Today" : day}</h3>
        <Button
          look="small"
          label="The day after"
          unavailable={day >= today}
          onPress={() => props.turnTo(dayAfter(day, 1))}
        >
          {">"}
        </Button>
      </div>
      <nav class="tabs" aria-label="Party size">
        {sizes.map((size) => (
          <Button
            key={size}
            look="tab"
            pressed={size === chosen.value}
            onPress={() => {
              chosen.value = size;
            }}
          >
            {sizeText(size)}
          </Button>
        ))}
      </nav>
      {shown.length === 0 && <p class="quiet centred">No party of this size is ranked.</p>}
      <ol class="cards single">
        {shown.map((run) => (
          <Entry key={run.id} day={day} run={run} />
        ))}
      </ol>
      <p class="quiet">
        A replay needs the rules that made it, so it expires when the game is updated. The ranking
        stays.
      </p>
    </section>
  );
}

function Entry({ day, run }: { day: string; run: RankedRun }) {
  return (
    <li class="card">
      <b class="place">{run.place}</b>
      <div class="card-text">
        <b>{partyText(run)}</b>
        <p class="quiet">{resultText(run)}</p>
        {run.replay !== "ready" && <p class="quiet">{WHY_NO_REPLAY[run.replay]}</p>}
      </div>
      {run.replay === "ready" && (
        <Button look="small" onPress={() => watch(day, run)}>
          Watch
        </Button>
      )}
    </li>
  );
}
