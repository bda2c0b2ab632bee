import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import type { DialogueState, NpcKind } from "../../../shared/content/ids.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { PIXEL } from "../../../shared/movement/units.ts";
import type { EffectName } from "../../art/effects.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { type Moment, sway } from "../moment.ts";
import { type Creature, CreatureFigure } from "./creatureFigure.ts";
import { Roster } from "./roster.ts";

const QUEST_MARKS: Record<DialogueState, [EffectName, number] | undefined> = {
  LOGGING: ["exclamation", Colour.gold],
  CHECKING: ["question", Colour.grey],
  CLEARING: ["question", Colour.gold],
  ERROR: ["question", Colour.gold],
  DONE: undefined,
};

export class Creatures {
  /** The living enemies on screen, as of the last frame drawn. */
  readonly targets: CreatureFigure[] = [];
  private readonly roster = new Roster<Creature, CreatureFigure>();

  draw(moment: Moment): void {
    const { stage, painter, atlas, timeMs } = moment;
    stage.npcs.forEach((npc) => {
      const figure = this.roster.of(npc, () => new CreatureFigure(npc, NPCS[npc.kind].creature));
      if (figure.draw(moment, false)) drawQuestMark(moment, npc.kind, figure);
    });
    this.targets.length = 0;
    stage.enemies.forEach((enemy) => {
      const kind = ENEMIES.get(enemy.kind);
      if (!kind) return;
      const figure = this.roster.of(enemy, () => new CreatureFigure(enemy, kind));
      if (!figure.draw(moment, stage.frozen)) return;
      this.targets.push(figure);
      if (!enemy.carriesTortoise) return;
      const { x, y, facing } = figure;
      const [backX, backY] = [x - (facing * kind.halfWidth) / PIXEL, y - kind.height / PIXEL / 2];
      painter
        .draw(Plane.props, atlas.pose("tortoise", "idle", timeMs), backX, backY)
        .setScale(-facing, 1);
    });
    this.roster.sweep();
  }
}

function drawQuestMark(moment: Moment, kind: NpcKind, { x, top }: CreatureFigure): void {
  const { state, painter, atlas } = moment;
  const quest = state.world.quests.find(({ npc }) => npc === kind);
  const mark = quest && QUEST_MARKS[quest.dialogueState];
  if (!mark) return;
  const y = top - 8 + sway(moment, 1000) * 1.5;
  painter.glow("glow", x, y, mark[1], 0.35);
  painter.draw(Plane.effects, atlas.effect(mark[0]), x, y).setTint(mark[1]);
}
