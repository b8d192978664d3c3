import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import type { Fence } from '../../../base/fence/fence.ts';
import { parsePath, showPath, surveyedPath } from '../../../base/fence/path.ts';
import { fencePhrases } from '../../../base/fence/phrases.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import { showCode } from '../../../chat/actions/action.ts';
import { isPackagePath, MEGABYTE } from '../limits.ts';
import { excerpt, pagesOf } from '../lines.ts';
import { findPhrases, findUsage } from '../phrases/reading.ts';
import { FIELDS, isWithin } from './fields.ts';
import { defineVerb } from './verb.ts';

const MAX_TEXT_LENGTH = 200;
const MAX_MATCHES = 30;
/** With so few matches the model gets their neighbours too, which is usually all that an edit needs. */
const AROUND = { matches: 6, lines: 2 };

/** By line number, as grep prints them: `a.js:12: …` for a match and `a.js-13- …` for a neighbour. */
type Rows = Map<number, string>;

interface Match {
  readonly number: number;
  readonly rows: Rows;
}

export const find = defineVerb({
  needs: 'use',
  usage: findUsage,
  input: v.object({
    text: v.pipe(v.string(), v.trim(), v.maxLength(MAX_TEXT_LENGTH), v.regex(/^.+$/)),
    path: FIELDS.path,
  }),
  whenMissing: () => findPhrases.needsText(MAX_TEXT_LENGTH),
  parse: (rest) => ({ text: rest.trim().replace(/^["“](.+)["”]$/, '$1') }),

  async run({ text, path: typed = '' }, { call, workspaces }, { id }) {
    const [files, place, pattern] = [workspaces.files(id), parsePath(typed), patternOf(text)];
    if (!files.kindOf(place)) throw new Refusal(fencePhrases.missing(showPath(place)));
    const paths = (await files.survey()).files
      .map(({ path }) => path)
      .filter((path) => isWithin(path, place) && (place.length > 0 || !isPackagePath(path)));

    const matches: Match[] = [];
    for await (const match of matchesIn(files, paths.sort(), pattern, call.turn.signal)) {
      if (matches.push(match) > MAX_MATCHES) break;
    }
    if (matches.length === 0) return findPhrases.nothing;
    const withNeighbours = call.via === 'tool' && matches.length <= AROUND.matches;
    return joinPhrases([
      showCode(list(matches.slice(0, MAX_MATCHES), withNeighbours), call),
      matches.length > MAX_MATCHES && findPhrases.more(MAX_MATCHES),
    ]);
  },
});

/** The text itself, in any letter case and with the quotes that a phone may have curled. */
function patternOf(text: string): RegExp {
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(literal.replace(/['‘’]/g, "['‘’]").replace(/["“”]/g, '["“”]'), 'iu');
}

async function* matchesIn(
  files: Pick<Fence, 'read'>,
  paths: readonly string[],
  pattern: RegExp,
  signal: AbortSignal,
): AsyncGenerator<Match> {
  for (const path of paths) {
    try {
      for await (const { bytes, firstLine } of pagesOf(files, surveyedPath(path), MEGABYTE)) {
        signal.throwIfAborted();
        if (bytes.includes(0)) break;
        const text = bytes.toString();
        const lines = pattern.test(text) ? text.replace(/\n$/, '').split('\n') : [];
        for (const [index, line] of lines.entries()) {
          if (!pattern.test(line)) continue;
          const start = Math.max(0, index - AROUND.lines);
          const near = lines.slice(start, index + AROUND.lines + 1);
          yield { number: firstLine + index, rows: rowsOf(path, near, firstLine + start, pattern) };
        }
      }
    } catch (error) {
      // A running program may have taken the file away.
      if (!(error instanceof Refusal) || signal.aborted) throw error;
    }
  }
}

function rowsOf(path: string, lines: readonly string[], firstLine: number, pattern: RegExp): Rows {
  return new Map(
    lines.map((line, index) => {
      const [number, column] = [firstLine + index, line.search(pattern)];
      const mark = column < 0 ? '-' : ':';
      return [number, `${path}${mark}${number}${mark} ${excerpt(line, column)}`];
    }),
  );
}

function list(matches: readonly Match[], withNeighbours: boolean): string {
  const shown = matches.flatMap(({ number, rows }) => (withNeighbours ? [...rows.values()] : (rows.get(number) ?? [])));
  return [...new Set(shown)].join('\n');
}
