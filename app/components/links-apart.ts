import { findLinks } from "@/lib/core/input/prose/find-links";
import { STARTS_WITH_SCHEME } from "./check/clipboard";

/** What is being written waits for a host, or has opened a quote. */
const AWAITS_ANY = /(?::\/\/|@|(?:^|[\s=:])["']|[(<])$/;
const AWAITS_VALUE = /[?&#][\w.-]+=$/;

/** Text with a link, set apart from the text that it would touch. Glued together, two links would be judged as one. */
export function setApart(before: string, text: string, after: string): string {
  const isAwaited = AWAITS_ANY.test(before) || (AWAITS_VALUE.test(before) && STARTS_WITH_SCHEME.test(text));
  if (isAwaited || !(before + after) || findLinks(text).length === 0) return text;
  const gap = (left: string, right: string): string => (/\S/.test(left.at(-1) ?? "") && /^\S/.test(right) ? "\n" : "");
  return gap(before, text) + text + gap(text, after);
}

function apartIn({ value, selectionStart, selectionEnd }: HTMLTextAreaElement, text: string): string {
  return setApart(value.slice(0, selectionStart), text, value.slice(selectionEnd));
}

/** Puts text in the place of the selection, and returns all that the box then holds. */
export function insertApart(box: HTMLTextAreaElement, text: string): string {
  box.setRangeText(apartIn(box, text), box.selectionStart, box.selectionEnd, "end");
  return box.value;
}

/** Does that for whatever the browser would insert. A phone's keyboard pastes by typing, with no event of a paste. */
export function keepLinksApart(box: HTMLTextAreaElement, onChange: (text: string) => void): () => void {
  function insert(event: InputEvent): void {
    const { data, inputType } = event;
    if (!data || !["insertText", "insertFromPaste"].includes(inputType) || apartIn(box, data) === data) return;
    event.preventDefault();
    onChange(insertApart(box, data));
  }
  box.addEventListener("beforeinput", insert);
  return () => box.removeEventListener("beforeinput", insert);
}
