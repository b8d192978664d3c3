import { posix } from 'node:path';
import { unescape as decode } from 'node:querystring';
import { setImmediate } from 'node:timers/promises';
import { SiteNames } from '../names.ts';
import type { Fact, Goal } from './facts.ts';
import { type Problem, problems } from './phrases.ts';

/** Facts that are judged in one check. */
const MAX_STEPS = 100_000;
const STEPS_BETWEEN_PAUSES = 1000;

const PAGE = /\.html?$/i;
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]*:|\/\/|\/site\/)/i;
const LOCALHOST = /^(?:https?:)?\/\/(?:localhost|127\.0\.0\.1)(?:[:/]|$)/i;
/** Filled in later by a script or a template. */
const UNFINISHED = /[{}<]/;
const NEEDS_BUILD = /\.(?:[jt]sx|m?ts|vue|svelte)$/i;
/** It tests for a feature before it uses one, names more fonts than anyone copies, and is not the member's to mend. */
const LIBRARY = /[.-]min\.\w+$|(?:^|\/)vendors?\//i;
const TABLE_ADDRESS = /(?:^|\/)_haikaru\/tables\/([^/]+)/;
const GOALS: Partial<Record<Fact['kind'], Goal>> = {
  style: 'style',
  classic: 'classic',
  module: 'module',
  import: 'module',
};

/** A `table` is a problem only for as long as it is not attached. */
export type Suspicion = { readonly path: string; readonly line: number } & (
  | { readonly problem: Problem }
  | { readonly table: string }
);

interface Page {
  /** Where its relative addresses start. Undefined if that is on another site. */
  readonly base: string | undefined;
  readonly hasImportMap: boolean;
}

/** Goes from each page through all that it loads, as a browser would. */
export class SiteWalk {
  readonly suspicions = new Map<string, Suspicion>();
  isWhole = true;
  readonly #names: SiteNames;
  #steps = 0;

  constructor(
    private readonly served: readonly string[],
    private readonly read: (path: string, goal: Goal) => Promise<readonly Fact[] | undefined>,
    private readonly show: (text: string) => string,
  ) {
    this.#names = new SiteNames(served);
  }

  /** The file that the server gives for a path: in any letter case, and for a folder its index. */
  find(path: string): string | undefined {
    return this.#names.find(posix.normalize(path)) ?? this.#names.find(posix.join(path, 'index.html'));
  }

  async run(): Promise<void> {
    for (const path of this.served) if (PAGE.test(path)) await this.#walkPage(path);
  }

  async #walkPage(pagePath: string): Promise<void> {
    const own = await this.#factsOf(pagePath, 'page');
    const base = own.find(({ kind }) => kind === 'base')?.text ?? '';
    const page: Page = {
      base: ELSEWHERE.test(base) ? undefined : posix.dirname(resolve(posix.dirname(pagePath), `${base}x`)),
      hasImportMap: own.some(({ kind }) => kind === 'importMap'),
    };
    let mayHandleForms = false;
    // It grows while it is walked.
    const loaded = new Map<string, readonly [string, Goal]>([['', [pagePath, 'page']]]);
    for (const [path, goal] of loaded.values()) {
      for (const fact of goal === 'page' ? own : await this.#factsOf(path, goal)) {
        if (++this.#steps % STEPS_BETWEEN_PAUSES === 0) await setImmediate();
        mayHandleForms ||= fact.kind === 'handlesForms';
        if (fact.kind === 'form' || fact.kind === 'query') continue;
        const [target, next] = [this.#judge(fact, path, goal, page), GOALS[fact.kind]];
        if (target && next) loaded.set(`${next} ${target}`, [target, next]);
      }
    }
    for (const fact of own) {
      // A script that takes the form over keeps it from being sent.
      const isSent = (!mayHandleForms && this.isWhole) || TABLE_ADDRESS.test(fact.text);
      if ((fact.kind === 'form' || fact.kind === 'query') && isSent) this.#judge(fact, pagePath, 'page', page);
    }
  }

  async #factsOf(path: string, goal: Goal): Promise<readonly Fact[]> {
    const facts = this.#steps < MAX_STEPS ? await this.read(path, goal) : undefined;
    if (!facts) this.isWhole = false;
    return facts ?? [];
  }

  /** Notes what is wrong with a fact, or else returns the file that it names. */
  #judge(fact: Fact, path: string, goal: Goal, page: Page): string | undefined {
    const { kind, text, line } = fact;
    const note = (what: { problem: Problem } | { table: string }): undefined => {
      const isOwn = kind === 'syntax' || kind === 'needsModule' || 'table' in what || !LIBRARY.test(path);
      if (isOwn) this.suspicions.set(`${path}\n${line}\n${kind}\n${text}`, { path, line, ...what });
      return undefined;
    };
    const blame = (name: Exclude<keyof typeof problems, 'table'>): undefined =>
      note({ problem: problems[name](this.show(text)) });

    switch (kind) {
      case 'base':
      case 'importMap':
      case 'handlesForms':
        return undefined;
      case 'syntax':
      case 'needsModule':
      case 'database':
      case 'cookie':
      case 'worker':
        return blame(kind);
      case 'table':
        return note({ table: text });
    }

    const [url = ''] = text.trim().replaceAll('\\', '/').split(/[?#]/, 1);
    if (LOCALHOST.test(url)) return blame('localhost');
    if (ELSEWHERE.test(url) || UNFINISHED.test(url) || page.base === undefined) return undefined;
    const [, table] = TABLE_ADDRESS.exec(url) ?? [];
    if (table) return note({ table: decode(table) });
    if (url.includes('_haikaru/')) return undefined;
    if (kind === 'post' || kind === 'form') return blame(kind);
    if (url === '') return undefined;
    if (kind === 'import' && !/^\.{0,2}\//.test(url)) return page.hasImportMap ? undefined : blame('bareImport');
    const target = this.find(resolve(goal === 'page' || kind === 'fetch' ? page.base : posix.dirname(path), url));
    if (!target) return blame('missing');
    if (GOALS[kind] === 'module' && NEEDS_BUILD.test(target)) return blame('notBuilt');
    // A module may import JSON or a style.
    return kind === 'import' && !/\.[cm]?js$/i.test(target) ? undefined : target;
  }
}

function resolve(base: string, url: string): string {
  return posix.join(url.startsWith('/') ? '.' : base, decode(url));
}
