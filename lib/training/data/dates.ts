const NUMERIC = /^(\d\d?)[./-](\d\d?)[./-](\d{4})\b/;
const WITH_MONTH_NAME = /^(?=.*[a-z]{3})(?=.*\d{4})/i;
/** A spreadsheet's count of days since the end of 1899. */
const SERIAL = /^\d{5}(?:\.\d+)?$/;

/**
 * Gives a function that rewrites a column's dates year first, as a spreadsheet may not have left them. The whole column
 * decides whether day or month leads. A date that it cannot be sure of stays as it is.
 */
export function dateReader(column: string[]): (date: string) => string {
  const parts = column.map((date) => NUMERIC.exec(date));
  const [dayLeads, monthLeads] = [1, 2].map((place) => parts.some((part) => Number(part?.[place]) > 12));
  return (date) => {
    const [, first, second, year] = NUMERIC.exec(date) ?? [];
    if (year && dayLeads !== monthLeads) return (dayLeads ? [year, second, first] : [year, first, second]).join("-");
    if (SERIAL.test(date)) return new Date(Date.UTC(1899, 11, 30 + Number(date))).toISOString().slice(0, 10);
    if (!WITH_MONTH_NAME.test(date) || Number.isNaN(Date.parse(date))) return date;
    const named = new Date(date);
    return `${named.getFullYear()}-${named.getMonth() + 1}-${named.getDate()}`;
  };
}
