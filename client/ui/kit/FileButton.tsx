import { useRef } from "preact/hooks";
import { Button } from "./Button.tsx";
import { tell } from "./tell.tsx";
import { useTask } from "./useTask.ts";

interface Props {
  onPick(file: File): Promise<void>;
  /** The heading under which a refusal stays until it has been read. */
  refusalTitle: string;
  children: string;
}

export function FileButton({ onPick, refusalTitle, children }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const { busy, run } = useTask((text) => tell(refusalTitle, text));
  return (
    <>
      <Button look="small" unavailable={busy.value} onPress={() => picker.current?.click()}>
        {busy.value ? "Reading…" : children}
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={async ({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) await run(() => onPick(file));
          // So that picking the same file again is still a change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
