interface Props {
  label: string;
  value: number;
  max: number;
  look: string;
  numbered?: boolean;
}

export function Meter({ label, value, max, look, numbered }: Props) {
  const share = max > 0 ? Math.min(1, value / max) : 0;
  return (
    // biome-ignore lint/a11y/useSemanticElements: <meter> cannot show the trail of lost health.
    <div
      class={`meter ${look}`}
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemin={0}
      aria-valuemax={max}
      data-low={share <= 0.25}
      style={{ "--share": share }}
    >
      {numbered && <span>{`${value}/${max}`}</span>}
    </div>
  );
}
