// Reads a typed mark as scenarios/judged/values.py does, so that a phone with no signal can refuse a bad one.
import { t } from "../text.js";
import { markText } from "./marks.js";

const LARGEST = 1_000_000;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)$/;
const TIME = /^(\d+:(?=[0-5]\d:))?\d+:[0-5]\d(\.\d*)?$/;

/**
 * @param {string} typed
 * @param {Api.JudgedStation} station
 * @param {Api.JudgedRules["unit"]} unit
 * @returns {{value: number, fault?: undefined} | {fault: string}}
 */
export function readMark(typed, { min, max }, unit) {
  const plain = typed.trim().replace(/,/g, ".").replace(/[−–]/g, "-");
  if (!NUMBER.test(plain) && !(unit === "time" && TIME.test(plain))) {
    return unit === "time"
      ? { fault: t("“%(typed)s” is not a time. Write it as 1:07.4, or in seconds.", { typed }) }
      : { fault: t("“%(typed)s” is not a number.", { typed }) };
  }
  if (/\.\d\d0*[1-9]/.test(plain)) return { fault: t("“%(typed)s” has more than two decimals.", { typed }) };
  const value = Math.round(plain.split(":").reduce((sum, part) => sum * 60 + Number(part), 0) * 100) / 100;
  if (value >= min && value <= (max ?? LARGEST)) return { value };
  const ends = { least: markText(min, unit), most: markText(max ?? LARGEST, unit) };
  return { fault: t("The mark must be from %(least)s to %(most)s.", ends) };
}
