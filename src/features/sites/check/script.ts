import { type AnyNode, type CallExpression, type Program, parse } from 'acorn';
import { simple } from 'acorn-walk';
import { type Fact, lineCounter } from './facts.ts';

/** A `handler` is the value of an attribute such as `onclick`. */
type ScriptGoal = 'classic' | 'module' | 'handler';
type Found = readonly [kind: Fact['kind'], text: string | undefined];

const UNAVAILABLE: ReadonlyMap<string, Fact['kind']> = new Map([
  ['indexedDB', 'database'],
  ['caches.open', 'database'],
  ['document.cookie', 'cookie'],
  ['cookieStore', 'cookie'],
  ['navigator.serviceWorker', 'worker'],
]);
/** Bounds the tree's memory also where Node's own flags lift the thread's limit. */
const MAX_TOKENS = 250_000;
const WRITES = /^(?:post|put|patch|delete)$/i;
const FORM_HANDLING = /^(?:(?:on)?submit|preventDefault)$/i;

/** Parses a script and never runs it. Throws if it is too long or too deep to tell. */
export function scriptFacts(text: string, goal: ScriptGoal): Fact[] {
  const lineAt = lineCounter(text);
  const program = tryParse(text, goal);
  if (program instanceof SyntaxError) {
    const isModule = goal === 'classic' && !(tryParse(text, 'module') instanceof SyntaxError);
    const message = program.message.replace(/ \(\d+:\d+\)$/, '');
    const line = lineAt(Math.min(program.pos, text.trimEnd().length));
    // What it would do once mended is unknown.
    return [
      { kind: isModule ? 'needsModule' : 'syntax', text: message, line },
      { kind: 'handlesForms', text: '', line },
    ];
  }

  const found: { kind: Fact['kind']; text: string; start: number }[] = [];
  function note(node: AnyNode, [kind, text]: Found): void {
    if (text !== undefined) found.push({ kind, text, start: node.start });
  }
  function reference(node: AnyNode): void {
    const name = nameOf(node);
    const kind = UNAVAILABLE.get(name);
    if (kind) note(node, [kind, name]);
    if (FORM_HANDLING.test(fixedText(node) ?? name.split('.').at(-1) ?? '')) note(node, ['handlesForms', '']);
  }
  const imports = ({ source }: { source?: AnyNode | null }): void => {
    if (source) note(source, ['import', fixedText(source)]);
  };
  simple(program, {
    Identifier: reference,
    MemberExpression: reference,
    Literal: reference,
    ImportDeclaration: imports,
    ImportExpression: imports,
    ExportAllDeclaration: imports,
    ExportNamedDeclaration: imports,
    CallExpression: (node) => note(node, requestOf(node)),
    NewExpression(node) {
      const [name, [address]] = [nameOf(node.callee), node.arguments];
      // One that is made from a blob or a data: address does start.
      const isFile = address?.type === 'NewExpression' || /^(?!data:|blob:)./.test(startOf(address) ?? '');
      if (name === 'SharedWorker' || (name === 'Worker' && isFile)) note(node, ['worker', name]);
    },
  });
  return found.sort((a, b) => a.start - b.start).map(({ kind, text, start }) => ({ kind, text, line: lineAt(start) }));
}

function tryParse(text: string, goal: ScriptGoal): Program | (SyntaxError & { pos: number }) {
  let tokens = 0;
  try {
    return parse(text, {
      ecmaVersion: 'latest',
      sourceType: goal === 'module' ? 'module' : 'script',
      allowReturnOutsideFunction: goal === 'handler',
      onToken() {
        if (++tokens > MAX_TOKENS) throw new RangeError('The script is too long to check.');
      },
    });
  } catch (error) {
    // Acorn reports the end of its own stack as a syntax error.
    if (!(error instanceof SyntaxError) || error.message.startsWith('Not enough stack')) throw error;
    return error as SyntaxError & { pos: number };
  }
}

function requestOf({ callee, arguments: [first, second] }: CallExpression): Found {
  const name = nameOf(callee);
  if (name === 'haikaru.table') return ['table', fixedText(first)];
  if (name.endsWith('.open') && WRITES.test(fixedText(first) ?? '')) return ['post', startOf(second)];
  const isPost =
    name === 'fetch'
      ? WRITES.test(methodIn(second) ?? '')
      : /^(?:navigator\.sendBeacon|(?:axios|\$|jQuery)\.(?:post|put|patch|delete))$/.test(name);
  return isPost ? ['post', startOf(first)] : ['fetch', name === 'fetch' ? fixedText(first) : undefined];
}

function methodIn(options: AnyNode | undefined): string | undefined {
  for (const entry of options?.type === 'ObjectExpression' ? options.properties : [])
    if (entry.type === 'Property' && (fixedText(entry.key) ?? nameOf(entry.key)) === 'method')
      return fixedText(entry.value);
  return undefined;
}

/** The last two parts of a dotted name, without `window`. What is not a name counts as `?`. */
function nameOf(node: AnyNode): string {
  const lastPart = (part: AnyNode): string => {
    if (part.type === 'Identifier') return part.name;
    if (part.type !== 'MemberExpression') return '?';
    return (part.computed ? fixedText(part.property) : lastPart(part.property)) ?? '?';
  };
  const owner = node.type === 'MemberExpression' ? lastPart(node.object) : 'window';
  return /^(?:window|self|globalThis)$/.test(owner) ? lastPart(node) : `${owner}.${lastPart(node)}`;
}

function fixedText(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  return node?.type === 'TemplateLiteral' && node.expressions.length === 0 ? startOf(node) : undefined;
}

/** As much of a string as is known before the script runs. */
function startOf(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'BinaryExpression') return startOf(node.left) || undefined;
  return node?.type === 'TemplateLiteral' ? node.quasis[0]?.value.cooked || undefined : fixedText(node);
}
