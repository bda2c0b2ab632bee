import { useLayoutEffect } from "preact/hooks";
import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import { goalIn } from "../../words/goal.ts";
import { RunTimer } from "../daily/Run.tsx";
import { openMenu } from "../game/commands.tsx";
import { useLive, useSession } from "../game/live.ts";
import { whereaboutsOf } from "../game/whereabouts.ts";
import { Journal } from "../journal/Journal.tsx";
import { needsKeyReminder } from "../keys/KeyReminder.tsx";
import { Button } from "../kit/Button.tsx";
import { closeAllDialogs, openDialog } from "../kit/dialogStack.ts";
import { Icon } from "../kit/Icon.tsx";
import { Meter } from "../kit/Meter.tsx";
import { PartyInPlay } from "../menus/Party.tsx";
import { device, labelFor } from "../page/devices.ts";
import { Calls } from "../party/Calls.tsx";
import { CatchUp, isLatecomer } from "../party/CatchUp.tsx";
import { friendsOf } from "../party/Friends.tsx";
import { PartyNotes } from "../party/PartyNotes.tsx";
import { Effects } from "./Effects.tsx";
import { Abilities, Hotbar } from "./Hotbar.tsx";
import { Minimap } from "./Minimap.tsx";
import { SaveMark } from "./SaveMark.tsx";
import { TouchControls } from "./TouchControls.tsx";
import { Vitals } from "./Vitals.tsx";

/** Each part watches only what it shows, so a tick that changes nothing here renders nothing. */
export function Hud() {
  // With friends online the game goes on behind a menu, and the hero can die there.
  useLayoutEffect(() => closeAllDialogs, []);
  const session = useSession();
  useLayoutEffect(() => {
    if (isLatecomer(session)) openDialog(<CatchUp />);
  }, [session]);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a click must not move the focus, or the jump key would press it again.
    <div
      class="hud"
      onMouseDown={(event) => event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div class="hud-top">
        <div class="hud-left">
          <Vitals />
          <RunTimer />
          <Effects />
        </div>
        <div class="hud-right">
          <Shortcuts />
          <div class="row">
            <CallButton />
            <SaveMark />
          </div>
        </div>
        <Friends />
      </div>
      <Arrival />
      <PartyNotes />
      <div class="belt">
        <BossBar />
        <Minimap />
        <Hotbar />
        <Abilities />
        {device.value === "touch" && <TouchControls />}
      </div>
    </div>
  );
}

function Shortcuts() {
  const needsKey = needsKeyReminder(useLive(({ sheet }) => sheet?.score ?? 0));
  return (
    <nav class="row" aria-label="Game">
      <Button look="small" label="Journal" onPress={() => openDialog(<Journal />)}>
        <kbd>{labelFor("journal")}</kbd>Journal
      </Button>
      <Button look={needsKey ? "small flagged" : "small"} label="Menu" onPress={openMenu}>
        <kbd>{device.value === "keyboard" ? "Esc" : labelFor("pause")}</kbd>Menu
      </Button>
    </nav>
  );
}

function CallButton() {
  if (useLive((session) => friendsOf(session).length === 0)) return null;
  return (
    <Button look="small" label="Call to the party" onPress={() => openDialog(<Calls />)}>
      <kbd>{labelFor("calls")}</kbd>Call
    </Button>
  );
}

function Friends() {
  const friends = useLive((session) =>
    friendsOf(session).map(([id, member]) => {
      const { name, colour, health, maxHealth } = member;
      return {
        id,
        name,
        colour,
        health,
        maxHealth,
        where: whereaboutsOf(member).split(" - ")[0],
      };
    }),
  );
  const isOnlyMember = useLive(({ state }) => state?.members.size === 1);
  if (isOnlyMember) {
    return (
      <Button look="small invite" onPress={() => openDialog(<PartyInPlay />)}>
        Invite
      </Button>
    );
  }
  return (
    <ul class="friends" aria-label="Friends online">
      {friends.map(({ id, name, colour, health, maxHealth, where }) => (
        <li key={id}>
          <Icon name="hero" variant={colour} />
          <div>
            <b>{name}</b>
            <p>{where}</p>
            <Meter label={`Health of ${name}`} look="health" value={health} max={maxHealth} />
          </div>
        </li>
      ))}
    </ul>
  );
}

function BossBar() {
  const boss = useLive(({ stage, body }) => {
    for (const { boss, kind, health, maxHealth } of stage?.enemies.values() ?? []) {
      if (boss && (health < maxHealth || body?.penned)) return { kind, health, maxHealth };
    }
    return undefined;
  });
  if (!boss) return null;
  const name = ENEMIES.get(boss.kind)?.name ?? boss.kind;
  return (
    <div class="boss-bar">
      <b>{name}</b>
      <Meter label={name} look="boss" value={boss.health} max={boss.maxHealth} />
    </div>
  );
}

function Arrival() {
  const { name, goal } = useLive(({ level, state }) => ({
    name: level?.name ?? "",
    goal: level && state && goalIn(level, state.world),
  }));
  const [place, lead] = name.split(" - ").reverse();
  return (
    <div class="arrival" role="status">
      <p key={name}>
        {lead && <small>{lead}</small>}
        {place}
        <small class="goal">{goal}</small>
      </p>
    </div>
  );
}
