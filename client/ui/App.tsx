import { shownReplay } from "./daily/watching.tsx";
import { GameScreen } from "./game/GameScreen.tsx";
import { topDialog } from "./kit/dialogStack.ts";
import { Toasts } from "./kit/Toasts.tsx";
import { runningGameId } from "./page/route.ts";
import { TitleScreen } from "./title/TitleScreen.tsx";

export function App() {
  const gameId = runningGameId.value;
  return (
    <>
      {gameId === null ? (
        (shownReplay.value ?? <TitleScreen />)
      ) : (
        <GameScreen key={gameId} gameId={gameId} />
      )}
      <PageToasts />
    </>
  );
}

const PageToasts = () => (topDialog.value ? null : <Toasts />);
