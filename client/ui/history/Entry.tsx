import { useSignal } from "@preact/signals";
import { type CheckpointListing, Name } from "../../../shared/protocol/http.ts";
import { kindNameOf, saveAtRisk } from "../../words/timeline.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeDialog, openDialog } from "../kit/dialogStack.ts";
import { Form } from "../kit/Form.tsx";
import { TextField, Toggle } from "../kit/fields.tsx";
import { Icon } from "../kit/Icon.tsx";
import { clockTime, playTime, timeAgo } from "../kit/wording.ts";
import { Picture } from "./Picture.tsx";
import { confirmLoad, type Timeline } from "./timeline.ts";

export interface Listing {
  timeline: Timeline;
  isOwner: boolean;
  refresh(): Promise<void>;
  /** For a member in play who is not the owner. */
  onAsk?(entry: CheckpointListing): void;
}

type Props = Listing & { entry: CheckpointListing };

export function Entry({ autofocus, ...props }: Props & { autofocus: boolean }) {
  const { timeline, isOwner, refresh, onAsk, entry } = props;
  const { api, gameId, entries, limits } = timeline;
  const { id, kind, name, place, by, savedAt, pinned, gold, score, playSeconds } = entry;
  return (
    <li data-pinned={pinned}>
      <Picture fetchScene={() => api.scene(gameId, id)} label={place} />
      <div class="entry-text">
        <div class="row">
          <span class={`badge ${kind}`}>{kindNameOf(entry)}</span>
          {entry.fallen && <span class="badge red">Fallen</span>}
          {entry === saveAtRisk(entries, limits) && <span class="badge red">Next to go</span>}
          {name && <h3>{name}</h3>}
        </div>
        <b>{place}</b>
        <p class="row tallies">
          {gold !== null && <Tally icon="GOLD" label="Party's gold" count={gold} />}
          <Tally icon="score" label="Party's score" count={score} />
          <span>{`${playTime(playSeconds)} played`}</span>
        </p>
        <p class="quiet">
          <time title={clockTime(savedAt)}>{timeAgo(savedAt)}</time>
          {by && `, by ${by}`}
        </p>
      </div>
      <div class="row entry-actions">
        {isOwner && (
          <Button
            look="small primary"
            autofocus={autofocus}
            onPress={() => confirmLoad(timeline, entry)}
          >
            Load
          </Button>
        )}
        {onAsk && (
          <Button look="small primary" autofocus={autofocus} onPress={() => onAsk(entry)}>
            Ask to load
          </Button>
        )}
        {(isOwner || entry.own) && (
          <>
            <Button look="small" onPress={() => openDialog(<Naming {...props} />)}>
              Name
            </Button>
            <Button
              look="small"
              onPress={() => api.label(gameId, id, { pinned: !pinned }).then(refresh)}
            >
              {pinned ? "Unpin" : "Pin"}
            </Button>
          </>
        )}
      </div>
    </li>
  );
}

function Tally({ icon, label, count }: { icon: string; label: string; count: number }) {
  return (
    <span class="counter">
      <Icon name={icon} label={label} />
      {count}
    </span>
  );
}

function Naming({ timeline: { api, gameId, entries, limits }, entry, refresh }: Props) {
  const name = useSignal(entry.name ?? "");
  const hasPinLeft = entries.filter((each) => each.pinned).length < limits.pinned;
  // Whoever names a save means to find it again.
  const pinned = useSignal(entry.pinned || hasPinLeft);
  async function apply(): Promise<void> {
    const label = { name: name.value.trim() && Name.parse(name.value), pinned: pinned.value };
    await api.label(gameId, entry.id, label);
    await refresh();
    closeDialog();
  }
  return (
    <Dialog title="Name this save" look="narrow">
      <Form verb="Apply" onSubmit={apply}>
        <TextField label="Name" text={name} />
        <Toggle
          label="Pin it, so that it is kept for good"
          checked={pinned.value}
          onChange={(on) => {
            pinned.value = on;
          }}
        />
      </Form>
    </Dialog>
  );
}
