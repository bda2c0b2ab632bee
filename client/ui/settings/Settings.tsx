import { useSignal } from "@preact/signals";
import { playSound } from "../../audio/index.ts";
import { Dialog } from "../kit/Dialog.tsx";
import { Slider, Toggle } from "../kit/fields.tsx";
import { Tabs } from "../kit/Tabs.tsx";
import { motionChoice, musicVolume, muted, reducedMotion, volume } from "../page/preferences.ts";
import { KeyBindings } from "./KeyBindings.tsx";
import { RecoveryCode } from "./RecoveryCode.tsx";

const PAGES = ["General", "Controls", "Recovery code"] as const;

export function Settings() {
  const page = useSignal<(typeof PAGES)[number]>("General");
  return (
    <Dialog title="Settings" look="paged" heading={<Tabs names={PAGES} chosen={page} />}>
      {page.value === "General" && <General />}
      {page.value === "Controls" && <KeyBindings />}
      {page.value === "Recovery code" && <RecoveryCode />}
    </Dialog>
  );
}

function General() {
  return (
    <>
      <div onChange={() => playSound("confirm")}>
        <Slider
          label="Sounds"
          value={volume}
          range={{ min: 0, max: 1, step: 0.05 }}
          reading={`${Math.round(volume.value * 100)}%`}
        />
      </div>
      <Slider
        label="Music"
        value={musicVolume}
        range={{ min: 0, max: 1, step: 0.05 }}
        reading={`${Math.round(musicVolume.value * 100)}%`}
      />
      <Toggle
        label="Mute"
        checked={muted.value}
        onChange={(on) => {
          muted.value = on;
        }}
      />
      <Toggle
        label="Reduce motion"
        checked={reducedMotion.value}
        onChange={(on) => {
          motionChoice.value = on;
        }}
      />
      <p class="quiet credits">
        Licences: <Licence file="pixelify-sans">Pixelify Sans</Licence>,{" "}
        <Licence file="silkscreen">Silkscreen</Licence> and <Licence file="code">libraries</Licence>
        .
      </p>
    </>
  );
}

const Licence = ({ file, children }: { file: string; children: string }) => (
  <a href={`/licences/${file}.txt`} target="_blank" rel="noreferrer">
    {children}
  </a>
);
