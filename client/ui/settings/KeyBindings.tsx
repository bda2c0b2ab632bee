import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import {
  type BindingPlace,
  DEFAULT_BINDINGS,
  isBindable,
  keyLabel,
  placeOfKey,
  rebind,
} from "../../input/bindings.ts";
import { CONTROL_FACTS, CONTROLS } from "../../input/controls.ts";
import { padLabel } from "../../input/gamepad.ts";
import { Button } from "../kit/Button.tsx";
import { toast } from "../kit/Toasts.tsx";
import { bindings } from "../page/preferences.ts";

function assign(place: BindingPlace, code: string): void {
  const former = placeOfKey(bindings.value, code);
  bindings.value = rebind(bindings.value, place, code);
  if (!former || former.control === place.control) return;
  const keysLeft = bindings.value[former.control].filter(Boolean).map(keyLabel).join(" or ");
  const fate = keysLeft ? `is now ${keysLeft}` : "now has no key";
  toast(
    "info",
    `${keyLabel(code)} was taken from “${CONTROL_FACTS[former.control].name}”, which ${fate}.`,
  );
}

export function KeyBindings() {
  const awaited = useSignal<BindingPlace | undefined>();
  const place = awaited.value;

  useLayoutEffect(() => {
    if (!place) return;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const stop = () => {
      awaited.value = undefined;
    };
    const onKey = (event: KeyboardEvent) => {
      event.preventDefault();
      const { code } = event;
      if (event.repeat) return;
      if (code === "Delete" || code === "Backspace") assign(place, "");
      else if (isBindable(code)) assign(place, code);
      else if (code !== "Escape")
        return toast("refused", "The browser needs that key. Pick another.");
      stop();
    };
    addEventListener("keydown", onKey, options);
    addEventListener("pointerdown", stop, options);
    return () => listening.abort();
  }, [place]);

  return (
    <>
      <p class="quiet" role="status">
        {place
          ? `Press a key for “${CONTROL_FACTS[place.control].name}”. Delete clears it and Escape cancels.`
          : "Pick a key to change it. Escape always opens the menu."}
      </p>
      <table class="keys">
        <thead>
          <tr>
            <th scope="col">Action</th>
            <th scope="col">Key</th>
            <th scope="col">Or</th>
            <th scope="col">Pad</th>
          </tr>
        </thead>
        <tbody>
          {CONTROLS.map((control) => (
            <tr key={control} data-unbound={!bindings.value[control].some(Boolean)}>
              <th scope="row">{CONTROL_FACTS[control].name}</th>
              {([0, 1] as const).map((column) => {
                const label = keyLabel(bindings.value[control][column]);
                const isAwaited = place?.control === control && place.column === column;
                return (
                  <td key={column}>
                    <Button
                      look="small"
                      pressed={isAwaited}
                      label={`${CONTROL_FACTS[control].name}, key ${column + 1}: ${label || "none"}`}
                      onPress={() => {
                        awaited.value = { control, column };
                      }}
                    >
                      {isAwaited ? "?" : label || "-"}
                    </Button>
                  </td>
                );
              })}
              <td class="quiet">{padLabel(control)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Button
        onPress={() => {
          bindings.value = DEFAULT_BINDINGS;
        }}
      >
        Reset all keys
      </Button>
    </>
  );
}
