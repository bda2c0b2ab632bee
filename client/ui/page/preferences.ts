import { computed, signal } from "@preact/signals";
import { z } from "zod";
import { type Bindings, DEFAULT_BINDINGS } from "../../input/bindings.ts";
import { CONTROLS } from "../../input/controls.ts";
import { stored } from "./stored.ts";

export const volume = stored("localStorage", "volume", z.number().min(0).max(1), () => 0.6);
export const musicVolume = stored("localStorage", "music", z.number().min(0).max(1), () => 0.4);
export const muted = stored("localStorage", "muted", z.boolean(), () => false);
export const bindings = stored<Bindings>(
  "localStorage",
  "keys",
  z.record(z.enum(CONTROLS), z.tuple([z.string(), z.string()])),
  () => DEFAULT_BINDINGS,
);

/** Null follows the system's setting. */
export const motionChoice = stored(
  "localStorage",
  "reducedMotion",
  z.boolean().nullable(),
  () => null,
);

const systemQuery = matchMedia("(prefers-reduced-motion: reduce)");
const systemReducesMotion = signal(systemQuery.matches);
systemQuery.addEventListener("change", ({ matches }) => {
  systemReducesMotion.value = matches;
});

export const reducedMotion = computed(() => motionChoice.value ?? systemReducesMotion.value);
