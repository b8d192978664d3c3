import type { Fence } from '../../../base/fence/fence.ts';
import { joinPhrases, type Phrase, verbatim } from '../../../base/phrase.ts';
import { withoutFirstDigits } from '../../../base/text.ts';
import { readSource, type SiteContents } from '../contents.ts';
import { sitePhrases } from '../phrases.ts';
import { checkPhrases, type Problem, problems } from './phrases.ts';
import { FactReader } from './reader.ts';
import { SiteWalk, type Suspicion } from './walk.ts';

const MAX_FILES = 200;
const MAX_FILE_BYTES = 1024 * 1024;
const MAX_TOTAL_BYTES = 8 * 1024 * 1024;
const MAX_NAMED_FILES = 8;
const MAX_SHOWN_LENGTH = 80;
const MAX_LISTED = { withAdvice: 8, brief: 3 };

export interface SiteCheck {
  /** The files that are public. */
  readonly count: number;
  readonly leftOut: Phrase | undefined;
  readonly isWhole: boolean;
  /** Asks anew which tables are attached, since attaching one changes no file. */
  problems(): Problem[];
}

/** Of the tables that are attached to a site: their names, and whether a page reaches one under a name. */
type TableLookup = (siteId: string) => { readonly names: readonly string[]; has(name: string): boolean };

/** Says what publishing a folder makes public, and what of it will not work in a browser. */
export class SiteChecker {
  readonly #reader = new FactReader();
  #tablesOf: TableLookup = () => ({ names: [], has: () => false });

  findTablesWith(lookup: TableLookup): void {
    this.#tablesOf = lookup;
  }

  async check(id: string, files: Pick<Fence, 'read'>, folder: string, contents: SiteContents): Promise<SiteCheck> {
    const prefix = folder && `${folder}/`;
    const all = [...contents]
      .map(([path, { access }]) => ({ path, access, depth: path.split('/').length }))
      .sort((a, b) => a.depth - b.depth || (a.path < b.path ? -1 : 1));
    const served = all.filter(({ access }) => access !== 'leftOut').map(({ path }) => path);
    const others = all.filter(({ access }) => access === 'leftOut');
    const named = others.slice(0, MAX_NAMED_FILES).map(({ path }) => shorten(prefix + path));

    const walk = await this.#reader.use(async (readFacts) => {
      const opened = new Set<string>();
      let bytesLeft = MAX_TOTAL_BYTES;
      const walk = new SiteWalk(
        served,
        async (path, goal) => {
          const { size = 0, version } = contents.get(path) ?? {};
          if (!opened.has(path)) {
            if (opened.size === MAX_FILES || size > Math.min(MAX_FILE_BYTES, bytesLeft)) return undefined;
            opened.add(path);
            bytesLeft -= size;
          }
          return readFacts(`${id} ${goal} ${version}`, async () => ({
            goal,
            text: await readSource(files, prefix + path, size),
          }));
        },
        shorten,
      );
      await walk.run();
      return walk;
    });

    const suspicions = [...walk.suspicions.values()];
    const noIndex = walk.find('') ? [] : [problems.noIndex()];
    return {
      count: served.length,
      leftOut: others.length > 0 ? sitePhrases.leftOut(named, others.length - named.length, folder) : undefined,
      isWhole: walk.isWhole,
      problems: () => {
        const tables = this.#tablesOf(id);
        return [...noIndex, ...suspicions.flatMap((suspicion) => confirm(suspicion, prefix, tables))];
      },
    };
  }
}

function confirm(suspicion: Suspicion, prefix: string, tables: ReturnType<TableLookup>): Problem[] {
  if ('table' in suspicion && tables.has(suspicion.table)) return [];
  const { what, advice } =
    'table' in suspicion ? problems.table(shorten(suspicion.table), tables.names.join(', ')) : suspicion.problem;
  const place = verbatim(`${shorten(prefix + suspicion.path)}:${suspicion.line}:`);
  return [{ what: joinPhrases([place, what], ' '), advice }];
}

/** The first few, one to a line. */
export function listProblems(found: readonly Problem[], detail: keyof typeof MAX_LISTED): Phrase {
  const lines = found
    .slice(0, MAX_LISTED[detail])
    .map(({ what, advice }) => joinPhrases([verbatim('-'), what, detail === 'withAdvice' && advice], ' '));
  return joinPhrases([...lines, found.length > lines.length && checkPhrases.more(found.length - lines.length)]);
}

function shorten(text: string): string {
  const line = text.replace(/[\s\p{C}]+/gu, ' ').trim();
  if (line.length <= MAX_SHOWN_LENGTH) return line;
  return `…${withoutFirstDigits([...line].slice(-MAX_SHOWN_LENGTH).join(''))}`;
}
