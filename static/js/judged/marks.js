// Marks as people read them.

const decimals = new Intl.NumberFormat(document.documentElement.lang, { useGrouping: false });

/**
 * 7,5 in the page's language, or 1:07.4.
 * @param {number | null | undefined} value
 * @param {Api.JudgedRules["unit"]} unit
 */
export function markText(value, unit) {
  if (typeof value !== "number") return "";
  if (unit === "points" && Number.isInteger(value) && value >= 0) return String(value); // a grid has thousands
  if (unit === "points" || value < 0) return decimals.format(value).replace("-", "−");
  const hundredths = Math.round(value * 100);
  const seconds = (hundredths % 6000) / 100;
  return `${Math.floor(hundredths / 6000)}:${seconds < 10 ? "0" : ""}${seconds}`;
}

/**
 * @param {Api.JudgedStation} station
 * @param {Api.JudgedRules["unit"]} unit
 */
export const rangeText = ({ min, max }, unit) => (max === null ? "" : `${markText(min, unit)}…${markText(max, unit)}`);
