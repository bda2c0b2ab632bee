import { PIXEL } from "../../../shared/movement/units.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { type Moment, sway } from "../moment.ts";

export function drawStalls(moment: Moment): void {
  const { level, sheet, painter, atlas } = moment;
  for (const stall of level.stalls) {
    const [x, y] = [stall.x / PIXEL, stall.y / PIXEL];
    const pedestal = atlas.pose("pedestal");
    painter.draw(Plane.props, pedestal, x, y);
    const listing = sheet.stalls.get(stall.id);
    if (!listing?.inStock || !listing.item.kind) {
      painter.text("Sold", x, y + 10, Colour.grey);
      continue;
    }
    const { item, price } = listing;
    const shelf = y - pedestal.stature - 2 + sway(moment, 1600, x) * 1.5;
    painter.glow("glow", x, shelf - 8, Colour.gold, 0.4);
    painter.draw(Plane.props, atlas.pose(item.kind, "idle", 0, item.tier - 1), x, shelf);
    if (item.quantity > 1) painter.text(`x${item.quantity}`, x + 12, shelf, Colour.bone);
    painter.text(`${price}g`, x, y + 10, price <= sheet.gold ? Colour.gold : Colour.rose);
  }
}
