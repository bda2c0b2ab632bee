import type { NpcKind } from "../../../shared/content/ids.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { questStanding } from "../journal/Quests.tsx";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeDialog } from "../kit/dialogStack.ts";
import { Icon } from "../kit/Icon.tsx";
import { useLive } from "./live.ts";

export function Speech({ npc, line }: { npc: NpcKind; line: string }) {
  const quest = useLive(({ state }) => state?.world.quests.find((each) => each.npc === npc));
  return (
    <div class="speech">
      <span class="portrait">
        <Icon name={npc} />
      </span>
      <div>
        <p>{line}</p>
        {quest && <p class="quest-line">{`${QUESTS[npc].name}: ${questStanding(quest)}`}</p>}
      </div>
    </div>
  );
}

export function Dialogue({ npc, line }: { npc: NpcKind; line: string }) {
  return (
    <Dialog title={NPCS[npc].name} look="dialogue" toggledBy="interact">
      <Speech npc={npc} line={line} />
      <Button look="small primary" autofocus onPress={closeDialog}>
        Farewell
      </Button>
    </Dialog>
  );
}
