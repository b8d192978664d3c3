// Finds what a page asks for. Each pattern consumes what it starts on, closed or not, so the time stays linear.

export interface Mention {
  /** A `file` is relative to the file that names it; a `fetch` to whichever page runs the script. */
  readonly kind: 'storage' | 'file' | 'fetch' | 'base';
  readonly text: string;
  readonly offset: number;
}

const COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
const STRING = String.raw`"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\x60(?:\\[^]|[^\x60\\])*\x60?`;
const STORAGE = String.raw`\b(?:localStorage|sessionStorage|indexedDB|document\.cookie|cookieStore)\b`;
const SCRIPT = new RegExp(
  String.raw`${COMMENT}|//.*|\\.|(?<![\w$.])(?<verb>fetch\(|import\(|import|from)\s*(?<url>${STRING})(?<joined>\s*\+)?|${STRING}|(?<api>${STORAGE})`,
  'g',
);
const STYLE = new RegExp(
  String.raw`${COMMENT}|(?:\burl\(|@import)\s*(?<quoted>${STRING})|\burl\((?<bare>[^)]*)|${STRING}`,
  'gi',
);
const ATTRIBUTES = `(?:"[^"]*"|'[^']*'|[^<>"'])*`;
const MARKUP = new RegExp(
  `<!--[^]*?(?:-->|$)|(?<open><(?<raw>script|style|textarea)(?![\\w-])${ATTRIBUTES}>?)(?<body>[^]*?)(?:</\\k<raw>|$)|<[a-z]${ATTRIBUTES}`,
  'gi',
);
const ATTRIBUTE = /([^\s="'<>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?/g;
const DATA_SCRIPT = /\stype=["']?(?!module|(?:text|application)\/javascript)\w/i;

export function* scanScript(source: string, start = 0): Generator<Mention> {
  for (const { groups: { verb, url, joined, api } = {}, index } of source.matchAll(SCRIPT)) {
    const offset = start + index;
    if (api) yield { kind: 'storage', text: api, offset };
    if (!url || joined) continue;
    const text = url.slice(1, -1);
    if (verb === 'fetch(') yield { kind: 'fetch', text, offset };
    // Any other specifier is an import map's to resolve.
    else if (/^\.{0,2}\//.test(text)) yield { kind: 'file', text, offset };
  }
}

export function* scanStyle(source: string, start = 0): Generator<Mention> {
  for (const { groups: { quoted, bare } = {}, index } of source.matchAll(STYLE)) {
    const text = quoted?.slice(1, -1) ?? bare;
    if (text) yield { kind: 'file', text, offset: start + index };
  }
}

export function* scanPage(source: string): Generator<Mention> {
  for (const { 0: whole, groups: { open: tag = whole, raw = '', body = '' } = {}, index } of source.matchAll(MARKUP)) {
    if (tag.startsWith('<!')) continue;
    yield* scanTag(tag, index);
    if (/script/i.test(raw) && !DATA_SCRIPT.test(tag)) yield* scanScript(body, index + tag.length);
    if (/style/i.test(raw)) yield* scanStyle(body, index + tag.length);
  }
}

function* scanTag(tag: string, start: number): Generator<Mention> {
  for (const { 1: name = '', 2: double, 3: single, 4: bare, index } of tag.matchAll(ATTRIBUTE)) {
    const text = (double ?? single ?? bare ?? '').replaceAll('&amp;', '&').replace(/&(?:quot|#39);/g, "'");
    const offset = start + index;
    if (/^(?:href|src|poster|action)$/i.test(name))
      yield { kind: /^<base\s/i.test(tag) ? 'base' : 'file', text, offset };
    else if (/^on/i.test(name)) yield* scanScript(text, offset);
    else if (/^style$/i.test(name)) yield* scanStyle(text, offset);
  }
}
