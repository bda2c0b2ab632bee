import type { MemberState } from "../../../shared/protocol/state/game.ts";
import { memberColour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import type { Moment } from "../moment.ts";

const INSET = 8;
/** Leaves the top and bottom of the screen to the HUD. */
const HUD_INSET = 44;

/** Points from the edge of the screen to a friend who is beyond it. */
export function drawFriendArrow(moment: Moment, member: MemberState, x: number, y: number): void {
  const { camera, painter, atlas } = moment;
  const [halfWidth, halfHeight] = [camera.width / 2, camera.height / 2];
  const [across, down] = [x - camera.left - halfWidth, y - camera.top - halfHeight];
  const share = Math.min(
    (halfWidth - INSET) / Math.abs(across),
    (halfHeight - HUD_INSET) / Math.abs(down),
  );
  const [edgeX, edgeY] = [halfWidth + across * share, halfHeight + down * share];
  const colour = memberColour(member.colour);
  painter
    .draw(Plane.text, atlas.effect("pointer"), camera.left + edgeX, camera.top + edgeY)
    .setRotation(Math.atan2(down, across))
    .setTint(colour);
  const half = painter.labels.of(member.name).anchor.x + 2;
  const nameX = Math.max(half, Math.min(camera.width - half, edgeX));
  painter.text(member.name, camera.left + nameX, camera.top + edgeY + (down < 0 ? 13 : -7), colour);
}
