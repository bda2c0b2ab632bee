import { effect } from "@preact/signals";
import { setVolumes } from "../../audio/index.ts";
import { syncKeyCookie } from "../keys/keyring.ts";
import { toast } from "../kit/Toasts.tsx";
import { device, listenToDevices } from "./devices.ts";
import { musicVolume, muted, reducedMotion, volume } from "./preferences.ts";
import { readLink } from "./route.ts";
import { checkForUpdate, wasUpdated } from "./updates.ts";

/** Everything that lasts as long as the page, whichever screen is showing. */
export function startPage(): void {
  readLink();
  addEventListener("hashchange", readLink);
  listenToDevices();

  effect(() => (muted.value ? setVolumes(0, 0) : setVolumes(volume.value, musicVolume.value)));
  effect(() => {
    const { dataset } = document.documentElement;
    dataset.device = device.value;
    dataset.motion = reducedMotion.value ? "reduced" : "full";
  });

  // The title asks again, and says so if the server is away.
  syncKeyCookie().catch(() => {});
  void checkForUpdate();
  if (wasUpdated.value) toast("info", "The server was updated, so this page reloaded itself.");
  wasUpdated.value = false;
}
