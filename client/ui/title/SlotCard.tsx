import type { ComponentChildren } from "preact";
import { DIFFICULTY_RULES } from "../../../shared/content/difficulty.ts";
import type { GameListing } from "../../../shared/protocol/http.ts";
import { Fact } from "../kit/Fact.tsx";
import { clockTime, playTime, timeAgo } from "../kit/wording.ts";

interface Props {
  game: GameListing;
  active?: boolean;
  children: ComponentChildren;
}

export function SlotCard({ game, active, children }: Props) {
  return (
    <li class="slot-card" aria-label={game.name} data-active={active}>
      <div class="row">
        <h3>{game.name}</h3>
        {active && <span class="badge">Last played</span>}
        {game.completed && <span class="badge gold">Completed</span>}
        {game.status === "recovered" && <span class="badge gold">Recovered</span>}
        {game.status === "damaged" && <span class="badge red">Damaged</span>}
      </div>
      {game.status === "damaged" ? (
        <p class="quiet">{`${game.problem ?? "This save cannot be read."} Nothing has been overwritten.`}</p>
      ) : (
        <>
          <p>{game.levelName}</p>
          <dl class="facts">
            <Fact name="Score">{game.score}</Fact>
            <Fact name="Difficulty">{DIFFICULTY_RULES[game.difficulty].name}</Fact>
            <Fact name="Played">{playTime(game.playSeconds)}</Fact>
            <Fact name="Saved">
              <time title={clockTime(game.savedAt)}>{timeAgo(game.savedAt)}</time>
            </Fact>
            <Fact name="Party">{game.party.join(", ")}</Fact>
          </dl>
        </>
      )}
      <div class="row">{children}</div>
    </li>
  );
}
