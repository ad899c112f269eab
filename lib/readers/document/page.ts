import { unescape } from "node:querystring";
import { type Context, type Entry, found, type Link, type Part } from "../entry";
import { checkNesting } from "../limits";
import { parseHtml } from "./html";
import { type Drawing, readDrawing } from "./picture";
import { readScripts, type Scripted } from "./script";
import { VisibleText } from "./visible-text";

const DATA_URL = /^data:([^;,]*)([^,]*),(.*)$/is;
const HIDDEN_SCRIPT = {
  code: "hidden-script",
  message: "Its script does not show where it leads, and scripts are never run.",
};
const PASSWORD_FORM = {
  code: "password-form",
  message: "It asks for a password, and does not show where that is sent.",
};

/** A page and the pages in it, with their scripts read. */
export interface Page {
  links: Link[];
  /** Of the outermost page. */
  text?: VisibleText;
  /** The pictures and files that it carries. */
  parts: Part[];
  drawings: Drawing[];
  hasScript: boolean;
  hasScriptLink: boolean;
  isOpaque: boolean;
  asksForPassword: boolean;
  hasFormTarget: boolean;
}

export async function* readPage(html: string, context: Context): AsyncGenerator<Entry> {
  yield* entriesOf(await openPage(html), context);
}

/** A script by itself, as a file or in a PDF. */
export async function* readScriptFile(script: string, context: Context): AsyncGenerator<Entry> {
  const page = { ...emptyPage(), hasScript: true };
  await addScripted(page, await readScripts([script], []), 0);
  yield* entriesOf(page, context);
}

export async function openPage(html: string): Promise<Page> {
  const page = emptyPage();
  await addPage(page, html, 0);
  return page;
}

/** What a page holds besides its links. */
export async function* restOfPage(page: Page, context: Context): AsyncGenerator<Entry> {
  for (const part of page.parts) yield* context.readPart(part, context);
  for (const drawing of page.drawings) yield* readDrawing(drawing, context);
  const { source, isAttachment = false } = context;
  const isPasswordForm = page.asksForPassword && !page.hasFormTarget && !page.hasScriptLink;
  if (!isPasswordForm && !page.isOpaque && !(page.hasScript && isAttachment && !page.hasScriptLink)) return;
  const error = isPasswordForm ? PASSWORD_FORM : HIDDEN_SCRIPT;
  yield { source, error, page: { isAttachment, showsTarget: page.hasScriptLink } };
}

async function* entriesOf(page: Page, context: Context): AsyncGenerator<Entry> {
  for (const link of page.links) yield found(context.source, link);
  yield* restOfPage(page, context);
}

function emptyPage(): Page {
  const signs = {
    hasScript: false,
    hasScriptLink: false,
    isOpaque: false,
    asksForPassword: false,
    hasFormTarget: false,
  };
  return { links: [], parts: [], drawings: [], ...signs };
}

async function addPage(page: Page, html: string, depth: number): Promise<void> {
  checkNesting(depth);
  const markup = parseHtml(html);
  const { links, text, scripts, handlers, values, pages, dataUrls, asksForPassword, hasFormTarget } = markup;
  for (const drawing of markup.drawings) page.drawings.push(drawing);
  page.text ??= text;
  for (const link of links) page.links.push(link);
  for (const url of new Set(dataUrls)) page.parts.push(partOf(url, page.parts.length + 1));
  page.hasScript ||= scripts.length > 0;
  page.asksForPassword ||= asksForPassword;
  page.hasFormTarget ||= hasFormTarget;
  for (const inner of pages) await addPage(page, inner, depth + 1);
  if (scripts.length + handlers.length > 0)
    await addScripted(page, await readScripts([...scripts, ...handlers], values), depth);
}

async function addScripted(page: Page, { links, pages, files, isOpaque }: Scripted, depth: number): Promise<void> {
  const before = page.links.length;
  for (const url of links) page.links.push({ url });
  for (const file of files) page.parts.push({ name: `embedded file ${page.parts.length + 1}`, content: () => file });
  for (const inner of pages) await addPage(page, inner, depth + 1);
  page.hasScriptLink ||= page.links.length > before;
  page.isOpaque ||= isOpaque;
}

function partOf(dataUrl: string, number: number): Part {
  const [, type = "", parameters = "", data = ""] = DATA_URL.exec(dataUrl) ?? [];
  const content = (): Buffer => Buffer.from(unescape(data), /;\s*base64/i.test(parameters) ? "base64" : "utf8");
  return { name: `embedded file ${number}`, type: type.trim().toLowerCase(), content };
}
