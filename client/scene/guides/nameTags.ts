import type { MemberState } from "../../../shared/protocol/state/game.ts";
import { drawHealthBar } from "../actors/marks.ts";
import { Colour, memberColour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import type { Moment } from "../moment.ts";

const TAG_HEIGHT = 33;
const LINE_HEIGHT = 8;
const EDGE_INSET = 8;
/** Leaves the top and bottom of the screen to the HUD. */
const HUD_INSET = 44;

/** The heroes' names: over their heads, or by an arrow at the screen's edge if they are beyond it. */
export class NameTags {
  private readonly written: { x: number; y: number; half: number }[] = [];

  clear(): void {
    this.written.length = 0;
  }

  /** `x` and `y` are the hero's feet. */
  draw(moment: Moment, member: MemberState, x: number, y: number): void {
    if (!moment.camera.sees(x, y - 12, 8)) {
      this.drawArrow(moment, member, x, y - 12);
      return;
    }
    this.write(moment, member, x, y - TAG_HEIGHT);
    if (member !== moment.session.member && member.health > 0 && member.health < member.maxHealth) {
      drawHealthBar(moment, x, y - TAG_HEIGHT + 2, Colour.green, member.health / member.maxHealth);
    }
  }

  private drawArrow(moment: Moment, member: MemberState, x: number, y: number): void {
    const { camera, painter, atlas } = moment;
    const [middleX, middleY] = [camera.left + camera.width / 2, camera.top + camera.height / 2];
    const [across, down] = [x - middleX, y - middleY];
    const share = Math.min(
      (camera.width / 2 - EDGE_INSET) / Math.abs(across),
      (camera.height / 2 - HUD_INSET) / Math.abs(down),
    );
    const [edgeX, edgeY] = [middleX + across * share, middleY + down * share];
    painter
      .draw(Plane.text, atlas.effect("pointer"), edgeX, edgeY)
      .setRotation(Math.atan2(down, across))
      .setTint(memberColour(member.colour));
    this.write(moment, member, edgeX, edgeY - 7);
  }

  /** A name that would cover another moves up a line. */
  private write(
    { camera, painter }: Moment,
    member: MemberState,
    wantedX: number,
    wantedY: number,
  ) {
    const half = painter.labels.of(member.name).anchor.x + 1;
    const x = Math.max(camera.left + half, Math.min(camera.left + camera.width - half, wantedX));
    let y = Math.round(wantedY);
    for (const other of this.written) {
      const covers =
        Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < LINE_HEIGHT;
      if (covers) y = other.y - LINE_HEIGHT;
    }
    this.written.push({ x, y, half });
    this.written.sort((a, b) => b.y - a.y);
    painter.text(member.name, x, y, memberColour(member.colour));
  }
}
