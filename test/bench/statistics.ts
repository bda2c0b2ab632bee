export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const rounded = (value) => Number(value.toPrecision(3));

/** The median of repeated runs, with their spread. */
export const summary = (values) => ({
  median: rounded(quantile(values, 0.5)),
  min: rounded(Math.min(...values)),
  max: rounded(Math.max(...values)),
});
