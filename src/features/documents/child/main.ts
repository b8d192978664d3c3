// Runs confined: reads the member's file from `in` and leaves an `Outcome` in `out`.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Outcome } from '../outcome.ts';
import { sectionsOf } from './formats.ts';
import { divide } from './parts.ts';
import { NoParser, Unreadable } from './section.ts';

const [, , language, extension = ''] = process.argv;

const outcome: Outcome = await divide(sectionsOf(readFileSync('in'), extension, language === 'id' ? 'id' : 'en')).catch(
  (error: unknown) => {
    if (error instanceof NoParser) throw error;
    return { problem: error instanceof Unreadable ? error.problem : 'broken' };
  },
);
writeFileSync('out', JSON.stringify(outcome));
process.exit(0);
