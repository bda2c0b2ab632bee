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

/** navigator.clipboard does not exist over plain HTTP, which is how a home network is played. */
function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null): void {
  const focused = document.activeElement;
  field?.focus();
  field?.select();
  if (document.execCommand("copy")) {
    toast("info", "Copied.");
    if (focused instanceof HTMLElement) focused.focus();
  } else {
    toast("refused", "This browser would not copy it. It is selected for you to copy.");
  }
}

interface CopyProps {
  label: string;
  text: string;
  /** For what may be copied by hand, and so must be in view whole. */
  wraps?: boolean;
  autofocus?: boolean;
}

export function CopyField({ label, text, wraps, autofocus }: CopyProps) {
  const ref = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const field = { ref, id: useId(), class: "code", value: text, readOnly: true };
  return (
    <div class="field">
      <label for={field.id}>{label}</label>
      <div class="copy">
        {wraps ? <textarea {...field} rows={2} /> : <input {...field} type="text" />}
        <Button
          look="primary"
          autofocus={autofocus}
          label={`Copy ${label.toLowerCase()}`}
          onPress={() => copyFrom(ref.current)}
        >
          Copy
        </Button>
      </div>
    </div>
  );
}
