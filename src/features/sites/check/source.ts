import { Parser } from 'htmlparser2';
import * as v from 'valibot';
import { scanStyle } from '../scan.ts';
import { type Fact, lineCounter, type Source } from './facts.ts';
import { scriptFacts } from './script.ts';

const MAX_FACTS = 1000;
/** The parser's time grows with the square of it. */
const MAX_DEPTH = 2000;
const MAX_TEXT_LENGTH = 500;
const BUNDLE = { length: 20_000, lineLength: 300 };
const TRUE_OF_A_BUNDLE = /^(?:syntax|needsModule|import|table|handlesForms)$/;

/** Any other type, such as JSON, a template or `text/babel`, is data to a browser. */
const CLASSIC_TYPE = /^(?:(?:text|application)\/(?:x-)?(?:java|ecma)script)?$/;
/** By name, since `once` and `online` are attributes too. */
const HANDLER =
  /^on(?:(?:dbl|aux)?click|change|input|invalid|submit|reset|select|search|focus(?:in|out)?|blur|(?:un)?load|error|scroll|wheel|resize|toggle|close|cancel|copy|cut|paste|drop|contextmenu|play|pause|ended|timeupdate|hashchange|(?:key|mouse|pointer|touch|drag|animation|transition|before|loaded|canplay)[a-z]*)$/;
const LOADED_LINK = /\b(?:icon|manifest|preload|modulepreload)\b/i;
const IMPORT_MAP = v.pipe(v.string(), v.parseJson(), v.object({ imports: v.record(v.string(), v.string()) }));

/** Each fact once. A text past the limit is a data: address or the like, which needs no check. */
export function factsOf({ text, goal }: Source): Fact[] {
  const all = goal === 'page' ? pageFacts(text) : goal === 'style' ? styleFacts(text) : fileFacts(text, goal);
  const facts = new Map<string, Fact>();
  for (const fact of all) {
    const key = `${fact.kind} ${fact.kind === 'syntax' ? fact.line : fact.text}`;
    if (fact.text.length <= MAX_TEXT_LENGTH && !facts.has(key)) facts.set(key, fact);
  }
  // A long gallery must not crowd out the script below it.
  let files = 0;
  return [...facts.values()].filter(({ kind }) => kind !== 'file' || ++files <= MAX_FACTS).slice(0, 2 * MAX_FACTS);
}

/** A bundle holds libraries, which mention features that its own code never uses. */
function fileFacts(text: string, goal: 'classic' | 'module'): Fact[] {
  const isBundle = text.length > BUNDLE.length && text.length / lineCounter(text)(text.length) > BUNDLE.lineLength;
  return scriptFacts(text, goal).filter(({ kind }) => !isBundle || TRUE_OF_A_BUNDLE.test(kind));
}

function styleFacts(source: string): Fact[] {
  const lineAt = lineCounter(source);
  return [...scanStyle(source)].map(({ text, offset }) => ({
    kind: /\.css(?:$|\?)/i.test(text) ? 'style' : 'file',
    text,
    line: lineAt(offset),
  }));
}

function pageFacts(source: string): Fact[] {
  const facts: Fact[] = [];
  const lineAt = lineCounter(source);
  /** What a `<template>` holds is filled in before it is used. */
  let templates = 0;
  let depth = 0;
  let attributeLines = new Map<string, number>();
  let body: { read: (text: string) => Fact[]; text: string; line: number } | undefined;
  function add(inner: readonly Fact[], firstLine: number): void {
    if (templates === 0) for (const fact of inner) facts.push({ ...fact, line: firstLine + fact.line - 1 });
  }

  const parser: Parser = new Parser({
    onattribute(name) {
      if (!attributeLines.has(name)) attributeLines.set(name, lineAt(parser.startIndex));
    },
    onopentag(tag, attributes) {
      if (++depth > MAX_DEPTH) throw new RangeError('The page is too deep to check.');
      const line = lineAt(parser.endIndex);
      if (tag === 'form' && attributes.action === undefined) add(attributeFacts(tag, 'action', '', attributes), line);
      for (const [name, value] of Object.entries(attributes))
        add(attributeFacts(tag, name, value, attributes), attributeLines.get(name) ?? line);
      attributeLines = new Map();
      if (tag === 'template') templates += 1;
      // In SVG a script is markup, with CDATA and character references.
      const read = parser.isInForeignContext() ? undefined : bodyReader(tag, attributes);
      body = read && { read, text: '', line };
    },
    ontext(text) {
      if (body) body.text += text;
    },
    onclosetag(tag) {
      depth -= 1;
      if (body) add(body.read(body.text), body.line);
      body = undefined;
      if (tag === 'template') templates -= 1;
    },
  });
  parser.end(source);
  return facts;
}

type Attributes = Readonly<Record<string, string>>;

function scriptType({ type = '', nomodule }: Attributes): 'classic' | 'module' | 'importmap' | undefined {
  const name = type.trim().toLowerCase();
  if (name === 'module' || name === 'importmap') return name;
  return CLASSIC_TYPE.test(name) && nomodule === undefined ? 'classic' : undefined;
}

function bodyReader(tag: string, attributes: Attributes): ((text: string) => Fact[]) | undefined {
  if (tag === 'style') return styleFacts;
  if (tag !== 'script' || attributes.src !== undefined) return undefined;
  const type = scriptType(attributes);
  if (type === 'importmap') return importMapFacts;
  return type ? (text) => scriptFacts(text, type) : (text) => (/submit/i.test(text) ? [fact('handlesForms')] : []);
}

function importMapFacts(text: string): Fact[] {
  const map = v.safeParse(IMPORT_MAP, text);
  const files = Object.values(map.success ? map.output.imports : {}).filter((address) => !address.endsWith('/'));
  return [fact('importMap'), ...files.map((address) => fact('module', address))];
}

function attributeFacts(tag: string, name: string, value: string, attributes: Attributes): Fact[] {
  // Also as Alpine, Vue and htmx spell it.
  const forms = /submit|^hx-/.test(name) ? [fact('handlesForms')] : [];
  if (HANDLER.test(name)) return [...forms, ...scriptFacts(value, 'handler')];
  if (name === 'style') return styleFacts(value);
  if (name === 'srcset' && !value.includes('data:'))
    return value.split(/\s[\d.]+[wx]\s*,?|,\s/).map((address) => fact('file', address));
  if (tag === 'form' && name === 'action') {
    const method = attributes.method?.toLowerCase();
    return method === 'dialog' ? [] : [fact(method === 'post' ? 'form' : 'query', value)];
  }
  if (!/^(?:href|src|poster)$/.test(name)) return forms;
  if (tag === 'base') return [fact('base', value)];
  if (tag === 'link' && /\bstylesheet\b/i.test(attributes.rel ?? '')) return [fact('style', value)];
  if (tag === 'link' && !LOADED_LINK.test(attributes.rel ?? '')) return [];
  const type = tag === 'script' ? scriptType(attributes) : undefined;
  return [fact(type === 'classic' || type === 'module' ? type : 'file', value)];
}

function fact(kind: Fact['kind'], text = ''): Fact {
  return { kind, text, line: 1 };
}
