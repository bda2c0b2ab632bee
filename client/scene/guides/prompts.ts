import { slotToSwap } from "../../../shared/content/bag.ts";
import { bossesOwedFor, sideBossesInWords } from "../../../shared/content/climb.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { TUTORIAL_PROMPTS } from "../../../shared/content/tutorial.ts";
import { PIXEL, type Point } from "../../../shared/movement/units.ts";
import { nearestUsable, type UseAction } from "../../net/usable.ts";
import { purposeOfDoor } from "../../words/goal.ts";
import { stackNameOf } from "../../words/items.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import type { Moment } from "../moment.ts";

const TUTORIAL_REACH = { across: 88, down: 56 };
const FADE_MS = 140;
const PADDING = 3;
const BUBBLE_HEIGHT = 17;
const HEIGHT_ABOVE: Record<UseAction["type"], number> = {
  enterDoor: 68,
  talk: 54,
  buyFromStall: 44,
  pickUp: 44,
  useShrine: 52,
};

interface Prompt extends Point {
  /** `{name}` stands for a control. */
  text: string;
}

const DOOR_OFFERS = {
  onward: "{interact} Go on towards Zeus",
  aside: "{interact} Enter the side room",
  back: "{interact} Enter",
};

function offerOf({ stage, level, sheet, state }: Moment, { type, id }: UseAction): string {
  if (type === "enterDoor") {
    const door = level.doors.find((each) => each.id === id);
    if (stage.sealed) return "Sealed until every enemy falls";
    const owed = door ? bossesOwedFor(door.toLevel, state.world) : 0;
    if (owed > 0) return `Opens after ${sideBossesInWords(owed)}`;
    return door ? DOOR_OFFERS[purposeOfDoor(level, door)] : "";
  }
  if (type === "useShrine") return "{interact} Perks, offerings and friends";
  if (type === "talk") {
    const npc = stage.npcs.get(id);
    return `{interact} Talk to ${npc ? NPCS[npc.kind].name : ""}`;
  }
  const item = type === "pickUp" ? stage.pickups.get(id) : sheet.stalls.get(id)?.item;
  // Gold and tortoises are always taken on touch.
  const name = item ? stackNameOf(item) : "";
  const isFull = sheet.slots.every(({ kind }) => kind);
  const given = sheet.slots[slotToSwap(sheet) - 1];
  if (type === "pickUp" && name && isFull && given && !item?.kind.endsWith("SHIELD")) {
    return `{interact} Swap ${stackNameOf(given)} for ${name}`;
  }
  return name && `{interact} ${type === "pickUp" ? "Take" : "Buy"} ${name}`;
}

function offerPrompt(moment: Moment): Prompt | undefined {
  const usable = nearestUsable(moment.session);
  const text = usable && offerOf(moment, usable.action);
  if (!usable || !text) return undefined;
  return { text, x: usable.x / PIXEL, y: usable.y / PIXEL - HEIGHT_ABOVE[usable.action.type] };
}

function tutorialPrompt({ level, sheet, hero }: Moment): Prompt | undefined {
  let nearest: Prompt | undefined;
  let nearestDistance = TUTORIAL_REACH.across;
  for (const prompt of level.prompts) {
    const [x, y] = [prompt.x / PIXEL, prompt.y / PIXEL];
    const distance = Math.abs(x - hero.x);
    if (distance >= nearestDistance || Math.abs(y - hero.y) > TUTORIAL_REACH.down) continue;
    if (sheet.tutorialDone.includes(prompt.step)) continue;
    nearestDistance = distance;
    nearest = { text: TUTORIAL_PROMPTS[prompt.step], x, y: y - 52 };
  }
  return nearest;
}

/** One hint at a time: what the Use button would do, or else the nearest lesson not yet learned. */
export class Prompts {
  private text = "";
  private sinceMs = 0;

  constructor(private readonly labelFor: (control: string) => string) {}

  draw(moment: Moment): void {
    const playing = moment.session.member?.activity === "playing";
    const prompt = playing ? (offerPrompt(moment) ?? tutorialPrompt(moment)) : undefined;
    if (prompt?.text !== this.text) this.sinceMs = moment.timeMs;
    this.text = prompt?.text ?? "";
    if (prompt)
      this.drawBubble(moment, prompt, Math.min(1, (moment.timeMs - this.sinceMs) / FADE_MS));
  }

  private drawBubble({ painter, camera, captions }: Moment, prompt: Prompt, opacity: number): void {
    const parts = prompt.text.split(/[{}]/).flatMap((part, index) => {
      const isKey = index % 2 === 1;
      const words = isKey ? this.labelFor(part) : part.trim();
      if (!words) return [];
      const label = painter.labels.of(words);
      return { label, isKey, width: label.frame.width + (isKey ? 2 : 0) };
    });
    const width = parts.reduce((sum, part) => sum + part.width + PADDING, PADDING);
    const rightmost = camera.left + camera.width - width - 2;
    let x = Math.round(Math.max(camera.left + 2, Math.min(rightmost, prompt.x - width / 2)));
    const bottom = captions.place(x + width / 2, prompt.y + 6, width + 2, BUBBLE_HEIGHT + 1);
    const baseline = Math.max(camera.top + 12, bottom - 6);
    const plate = (left: number, top: number, length: number, height: number, colour: number) => {
      painter.box(Plane.text, left + 1, top, length - 2, height, colour).setAlpha(opacity);
      painter.box(Plane.text, left, top + 1, length, height - 2, colour).setAlpha(opacity);
    };
    plate(x - 1, baseline - 11, width + 2, BUBBLE_HEIGHT, Colour.slate);
    plate(x, baseline - 10, width, 15, Colour.ink);
    for (const { label, isKey, width } of parts) {
      x += PADDING;
      if (isKey) {
        plate(x, baseline - 7, width, 10, Colour.ember);
        plate(x, baseline - 8, width, 10, Colour.gold);
      }
      const middle = x + label.anchor.x + (isKey ? 1 : 0);
      painter.draw(Plane.text, label, middle, baseline).setAlpha(opacity);
      x += width;
    }
  }
}
