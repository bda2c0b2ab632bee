import type { Signal } from "@preact/signals";
import { useId, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";
import { toast } from "./Toasts.tsx";

export function TextField(props: { label: string; text: Signal<string>; placeholder?: string }) {
  const { label, text, placeholder } = props;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        value={text}
        placeholder={placeholder}
        autocomplete="off"
        spellcheck={false}
        onInput={({ currentTarget }) => {
          text.value = currentTarget.value;
        }}
      />
    </label>
  );
}

export function Toggle(props: { label: string; checked: boolean; onChange(on: boolean): void }) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      <span>{props.label}</span>
    </label>
  );
}

interface SliderProps {
  label: string;
  value: Signal<number>;
  range: { min: number; max: number; step?: number };
  reading: string;
}

export function Slider({ label, value, range: { min, max, step }, reading }: SliderProps) {
  return (
    <label class="field">
      <span>
        {label} <b aria-hidden="true">{reading}</b>
      </span>
      <input
        type="range"
        min={min}
        max={max}
        step={step}
        value={value.value}
        aria-valuetext={reading}
        onInput={({ currentTarget }) => {
          value.value = currentTarget.valueAsNumber;
        }}
      />
    </label>
  );
}

export function CopyField(props: { label: string; text: string; autofocus?: boolean }) {
  const { label, text, autofocus } = props;
  const input = useRef<HTMLInputElement>(null);
  const id = useId();
  // navigator.clipboard does not exist over plain HTTP, which is how a home network is played.
  function copy(): void {
    const focused = document.activeElement;
    input.current?.focus();
    input.current?.select();
    if (document.execCommand("copy")) {
      toast("info", "Copied.");
      if (focused instanceof HTMLElement) focused.focus();
    } else {
      toast("refused", "This browser would not copy it. It is selected for you to copy.");
    }
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="copy">
        <input ref={input} id={id} type="text" class="code" value={text} readOnly />
        <Button
          look="primary"
          autofocus={autofocus}
          label={`Copy ${label.toLowerCase()}`}
          onPress={copy}
        >
          Copy
        </Button>
      </div>
    </div>
  );
}
