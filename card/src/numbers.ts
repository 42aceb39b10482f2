export const isNumber = (value: number | null | undefined): value is number => value != null;

export const clamp = (value: number, min: number, max: number) =>
  Math.min(Math.max(value, min), max);

export const roundToStep = (value: number, step: number) => Math.round(value / step) * step;

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
