import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameSession } from "../../net/session.ts";

export const SessionContext = createContext<GameSession | undefined>(undefined);

export function useSession(): GameSession {
  const session = useContext(SessionContext);
  if (!session) throw new Error("This component belongs inside the game screen.");
  return session;
}

/**
 * Reads part of the game. Ticks come 20 times a second, so the component renders again only when
 * what `select` returns has changed: select what is shown, already rounded, and nothing more.
 */
export function useLive<Part>(select: (session: GameSession) => Part): Part {
  const session = useSession();
  const [, setChanges] = useState(0);
  const part = select(session);
  const latest = useRef({ select, text: "" });
  latest.current = { select, text: JSON.stringify(part) };

  useLayoutEffect(() => {
    const check = () => {
      const { select, text } = latest.current;
      if (JSON.stringify(select(session)) !== text) setChanges((count) => count + 1);
    };
    const stops = (["tick", "status", "obstacle"] as const).map((event) =>
      session.on(event, check),
    );
    return () => {
      for (const stop of stops) stop();
    };
  }, [session]);
  return part;
}
