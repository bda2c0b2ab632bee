import { Button } from "./Button.tsx";
import type { Asked } from "./useRequest.ts";

/** Stands in for an answer from the server that has not come. */
export function Waiting({ problem, isRetrying, refresh }: Asked<unknown> & { refresh(): unknown }) {
  if (!problem) return <p class="quiet waiting">Loading…</p>;
  return (
    <div class="stack">
      <p class="problem" role="alert">
        {problem}
      </p>
      {isRetrying && <p class="quiet">This page keeps trying by itself.</p>}
      <Button autofocus onPress={refresh}>
        Try again
      </Button>
    </div>
  );
}
