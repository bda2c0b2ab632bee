import { useEffect, useState } from "preact/hooks";

const AFTERMATH_MS = 900;

/** True for a moment, so the last blow is seen and a mashed key presses nothing on the next screen. */
export function useAftermath(): boolean {
  const [isAftermath, setAftermath] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setAftermath(false), AFTERMATH_MS);
    return () => clearTimeout(timer);
  }, []);
  return isAftermath;
}
