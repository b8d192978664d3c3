import { setImmediate } from 'node:timers/promises';
import { Parser } from 'htmlparser2';
import { clip } from '../../base/text.ts';
import { oneLine, visible } from './clean-text.ts';

/** What is parsed between two turns of the event loop. */
const CHUNK = 8192;
/** The parser searches the open elements for each closing tag. Browsers stop nesting here too. */
const MAX_DEPTH = 512;
/** Cleaning the text is one step, which nothing can interrupt. */
export const MAX_CHARACTERS = 300_000;
const MAX_ANCHORS = 3000;
const MAX_LABEL = 120;
const MAX_DESCRIPTION = 1000;
/** A `<main>` with less is a shell, and the text is elsewhere. */
const LEAST_MAIN = 200;

const SKIPPED = /^(?:script|style|noscript|template|svg|iframe|canvas|nav|aside|footer|dialog|button|select|textarea)$/;
const SKIPPED_ROLES = /^(?:navigation|banner|contentinfo|complementary|dialog|search)$/;
const PARAGRAPHS = /^(?:p|h[1-6]|pre|blockquote|table|ul|ol|dl|section|article|main|header|figure|hr)$/;
const LINES = /^(?:div|br|li|tr|dt|dd|caption|figcaption|summary|address|form|center)$/;

interface Anchor {
  readonly label: string;
  /** As written, so perhaps relative to `base`. */
  readonly href: string;
}

export interface Article {
  readonly title: string;
  readonly text: string;
  readonly base: string | undefined;
  readonly anchors: readonly Anchor[];
  /** There was more than this. */
  readonly cut: boolean;
}

/** What an element passes on to all that is inside it. */
interface Scope {
  readonly skipped?: boolean;
  readonly main?: boolean;
  readonly pre?: boolean;
  readonly cell?: boolean;
  readonly title?: boolean;
  readonly anchor?: { label: string; readonly href: string } | undefined;
}

/** Text in which white space is owed, and paid only when words follow. */
class Prose {
  text = '';
  #gap = '';
  #marker = '';

  /** The widest gap wins. */
  gap(gap: '\n\n' | '\n' | ' | ' | ' '): void {
    const order = ['', ' ', ' | ', '\n', '\n\n'];
    if (order.indexOf(gap) > order.indexOf(this.#gap)) this.#gap = gap;
  }

  mark(marker: string): void {
    this.#marker = marker;
  }

  write(text: string, exactly = false): void {
    if (this.text.length > MAX_CHARACTERS) return;
    const words = exactly ? text : text.replace(/\s+/g, ' ').trim();
    if (!exactly && /^\s/.test(text)) this.gap(' ');
    if (!words) return;
    this.text += (this.text ? this.#gap : '') + this.#marker + words;
    this.#marker = '';
    this.#gap = !exactly && /\s/.test(text.slice(-1)) ? ' ' : '';
  }
}

/** What a reader would see, without menus and scripts. It builds no tree, and lets other work run as it goes. */
export async function readHtml(html: string, signal: AbortSignal): Promise<Article> {
  const [all, main] = [new Prose(), new Prose()];
  const scopes: Scope[] = [];
  const anchors: Anchor[] = [];
  let title = '';
  let description = '';
  let base: string | undefined;
  const targets = (scope: Scope): Prose[] => (scope.skipped ? [] : scope.main ? [all, main] : [all]);

  const parser = new Parser({
    onopentag(name, attributes) {
      const outer = scopes.at(-1) ?? {};
      const { href, role = '' } = attributes;
      const isCell = name === 'td' || name === 'th';
      const skipped = outer.skipped || SKIPPED.test(name) || SKIPPED_ROLES.test(role) || isHidden(attributes);
      const anchor = name === 'a' && href && !skipped && anchors.length < MAX_ANCHORS ? { label: '', href } : undefined;
      if (anchor) anchors.push(anchor);
      if (name === 'base') base ??= href;
      if (name === 'meta' && /^(?:og:)?description$/.test(attributes.name ?? attributes.property ?? '')) {
        description ||= attributes.content ?? '';
      }
      const scope: Scope = {
        skipped: skipped || name === 'title',
        title: name === 'title' && !skipped && !title,
        main: outer.main || name === 'main' || role === 'main',
        pre: outer.pre || name === 'pre',
        cell: isCell || (outer.cell === true && name !== 'table'),
        anchor: anchor ?? outer.anchor,
      };
      scopes.push(scope);
      for (const prose of targets(scope)) {
        separate(prose, name, scope);
        if (name === 'li') prose.mark('- ');
        if (name === 'sup') prose.mark('^');
        if (isCell) prose.gap(' | ');
      }
    },
    ontext(text) {
      const scope = scopes.at(-1) ?? {};
      if (scope.title) title += text;
      if (scope.anchor && !scope.skipped) scope.anchor.label += text;
      for (const prose of targets(scope)) prose.write(text, scope.pre);
    },
    onclosetag(name) {
      const scope = scopes.pop() ?? {};
      for (const prose of targets(scope)) {
        separate(prose, name, scope);
        if (name === 'li' || name === 'sup') prose.mark('');
      }
    },
  });

  let read = 0;
  for (; read < html.length && scopes.length <= MAX_DEPTH; read += CHUNK) {
    parser.write(html.slice(read, read + CHUNK));
    await setImmediate(undefined, { signal });
  }
  parser.end();
  const { text } = main.text.length >= LEAST_MAIN ? main : all;
  return {
    title: label(title),
    text: visible(clip(text, MAX_CHARACTERS)).trim() || oneLine(clip(description, MAX_DESCRIPTION)),
    base,
    anchors: anchors.map((anchor) => ({ ...anchor, label: label(anchor.label) })),
    cut: read < html.length || text.length > MAX_CHARACTERS,
  };
}

/** A row of a table stays on one line, unless the table lays out whole paragraphs. */
function separate(prose: Prose, name: string, { cell }: Scope): void {
  if (cell && name === 'div') prose.gap(' ');
  else if (PARAGRAPHS.test(name)) prose.gap('\n\n');
  else if (LINES.test(name)) prose.gap('\n');
}

function isHidden({ hidden, style = '' }: Record<string, string>): boolean {
  return (hidden !== undefined && hidden !== 'until-found') || /display: ?none|visibility: ?hidden/i.test(style);
}

function label(text: string): string {
  return clip(oneLine(text.slice(0, 20 * MAX_LABEL)), MAX_LABEL);
}
