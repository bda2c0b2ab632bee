import { useEffect, useState } from "preact/hooks";

const AFTERMATH_MS = 900;

/** True for a moment, so that the last blow is seen before a screen covers it. */
export function useAftermath(): boolean {
  const [isAftermath, setAftermath] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setAftermath(false), AFTERMATH_MS);
    return () => clearTimeout(timer);
  }, []);
  return isAftermath;
}
