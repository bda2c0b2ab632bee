import { useEffect } from "preact/hooks";
import { loadScene } from "../game/World.tsx";
import { Icon } from "../kit/Icon.tsx";
import { Menus } from "../kit/Menus.tsx";
import { pendingLink } from "../page/route.ts";
import { Backdrop } from "./Backdrop.tsx";
import { LinkMenu } from "./LinkMenu.tsx";
import { MainMenu } from "./MainMenu.tsx";

export function TitleScreen() {
  const link = pendingLink.value;
  // Fetched while the player reads, so that Play has nothing to wait for. The game retries it.
  useEffect(() => void loadScene().catch(() => {}), []);

  return (
    <main class="title">
      <Backdrop />
      <div class="title-column">
        <h1>
          <Icon name="logo" label="Ascent" />
        </h1>
        <p class="tagline">Climb out of the Underworld. Bring friends.</p>
        <div class="panel title-menu">
          {link ? <LinkMenu key={link} link={link} /> : <MainMenu />}
        </div>
      </div>
      <Menus />
    </main>
  );
}
