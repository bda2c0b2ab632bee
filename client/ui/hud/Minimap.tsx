import {
  floorLayout,
  type LabyrinthRoom,
  labyrinthRoomId,
  parseLabyrinthRoomId,
} from "../../../shared/content/labyrinth/index.ts";
import { useLive } from "../game/live.ts";

const CELL = { width: 14, height: 11 };
const NEAR_ROOMS = 2.5;
const MARKS = { shop: "$", boss: "!", start: "", fight: "" };

/** The rooms of this Labyrinth floor that the party has cleared or seen a door to. */
export function Minimap({ whole }: { whole?: boolean }) {
  const map = useLive(({ member, state, sheet }) => {
    const place = parseLabyrinthRoomId(member?.level ?? "");
    if (!place || !state) return undefined;
    const { labyrinthSeed: seed, labyrinthMapSize: mapSize, clearedRooms } = state.world;
    const occupied = [...state.members.values()]
      .filter(({ online }) => online)
      .map(({ level }) => level);
    return {
      ...place,
      plan: { seed, mapSize },
      cleared: [...clearedRooms],
      occupied,
      pile: sheet?.pileLevel,
    };
  });
  if (!map) return null;

  const { rooms } = floorLayout(map.plan, map.floor);
  const idOf = ({ key }: LabyrinthRoom) => labyrinthRoomId(map.floor, key);
  const isCleared = (room: LabyrinthRoom) => map.cleared.includes(idOf(room));
  const visited = [...rooms.values()].filter(
    (room) =>
      room.role === "start" || isCleared(room) || [...map.occupied, map.pile].includes(idOf(room)),
  );
  const passages = visited.flatMap((from) =>
    Object.values(from.neighbours).flatMap((key) => {
      const to = rooms.get(key);
      return to ? [{ from, to }] : [];
    }),
  );
  const known = [...new Set([...visited, ...passages.map(({ to }) => to)])];
  const framed = whole ? known : known.filter(({ key }) => key === map.key);
  const clearedCount = known.filter(isCleared).length;

  return (
    <figure class={`minimap ${whole ? "whole" : ""}`}>
      <svg
        viewBox={frameOf(framed, whole ? 1.6 : NEAR_ROOMS)}
        role="img"
        aria-label={`Map of floor ${map.floor}: ${clearedCount} of ${rooms.size} rooms cleared`}
      >
        <path d={passages.map(({ from, to }) => `M${centreOf(from)}L${centreOf(to)}`).join("")} />
        {known.map((room) => (
          <g
            key={room.key}
            class={room.role}
            transform={`translate(${centreOf(room)})`}
            data-here={room.key === map.key}
            data-visited={visited.includes(room)}
            data-occupied={map.occupied.includes(idOf(room))}
          >
            <rect x={-5} y={-4} width={10} height={8} />
            <text y={2.5}>{idOf(room) === map.pile ? "X" : MARKS[room.role]}</text>
          </g>
        ))}
      </svg>
      <figcaption>
        {whole
          ? `Floor ${map.floor}. $ is the shop, ! the boss and X where you fell.`
          : `Seed: ${map.plan.seed}`}
      </figcaption>
    </figure>
  );
}

const centreOf = ({ x, y }: LabyrinthRoom) => `${x * CELL.width} ${y * CELL.height}`;

function frameOf(rooms: LabyrinthRoom[], marginRooms: number): string {
  const span = (places: number[], size: number) => {
    const from = Math.min(...places) - marginRooms;
    return [from * size, (Math.max(...places) + marginRooms - from) * size];
  };
  const [left, width] = span(
    rooms.map(({ x }) => x),
    CELL.width,
  );
  const [top, height] = span(
    rooms.map(({ y }) => y),
    CELL.height,
  );
  return `${left} ${top} ${width} ${height}`;
}
