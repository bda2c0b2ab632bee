import { Button } from "./Button.tsx";

/** Stands in for an answer from the server that has not come. */
export function Waiting({ problem, refresh }: { problem?: string; refresh(): Promise<void> }) {
  if (!problem) return <p class="quiet waiting">Loading…</p>;
  return (
    <div class="stack">
      <p class="problem" role="alert">
        {problem}
      </p>
      <Button onPress={refresh}>Try again</Button>
    </div>
  );
}
