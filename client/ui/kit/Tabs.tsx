import type { Signal } from "@preact/signals";
import { Button } from "./Button.tsx";

interface Props<Name extends string> {
  names: readonly Name[];
  chosen: Signal<Name>;
}

export function Tabs<Name extends string>({ names, chosen }: Props<Name>) {
  return (
    <nav class="tabs" aria-label="Pages">
      {names.map((name) => (
        <Button
          key={name}
          look="tab"
          pressed={name === chosen.value}
          autofocus={name === chosen.value}
          onPress={() => {
            chosen.value = name;
          }}
        >
          {name}
        </Button>
      ))}
    </nav>
  );
}
