import { format, getFormatDateInfo, getFormatInfo } from 'numfmt';

/** Between the first days of Excel's two calendars. */
const DAYS_TO_1904 = 1462;
/** Digits with zeros or dashes added, as for a student number, a postcode or a phone number. */
const IDENTIFIER = /^(?:[0#\\ ()+-]|"[\d+ -]*")+$/;

export type ShowNumber = (value: number) => string;

/**
 * How a number with this format is written for the model. Dates are ISO and amounts are plain, whatever the cell
 * showed: 03/04 and 1.500 mean one thing in Jakarta and another in New York.
 */
export function numberShower(pattern: string, from1904: boolean): ShowNumber {
  const { isDate, isPercent } = getFormatInfo(pattern);
  if (isDate) {
    const { year, month, day, hours, minutes } = getFormatDateInfo(pattern);
    if (/\[(?:h+|m+|s+)\]/i.test(pattern)) return (value) => format('[h]:mm:ss', value);
    if (!year && !month && !day) return (value) => format('hh:mm:ss', value);
    const iso = hours || minutes ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd';
    return (value) => format(iso, value + (from1904 ? DAYS_TO_1904 : 0));
  }
  if (isPercent) return (value) => `${plain(value * 100)}%`;
  if (!IDENTIFIER.test(pattern) || /^[0#]$/.test(pattern)) return plain;
  return (value) => (Number.isInteger(value) && value >= 0 && value < 1e15 ? format(pattern, value) : plain(value));
}

/** Whole numbers keep every digit. Others keep Excel's fifteen, which hides the noise of 0.1 + 0.2. */
function plain(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}
