import { OperatorError } from '../../../base/errors.ts';
import type { Job } from '../job.ts';
import { evalPhrases } from '../phrases.ts';
import { DATA_PAGE_JOBS } from './data-pages.ts';
import { FILE_JOBS } from './files.ts';
import { PAGE_JOBS } from './pages.ts';
import { PHOTO_JOBS } from './photos.ts';
import { REMINDER_JOBS } from './reminders.ts';
import { TABLE_JOBS } from './tables.ts';
import { TALK_JOBS } from './talk.ts';

export const JOBS: readonly Job[] = [
  ...TALK_JOBS,
  ...REMINDER_JOBS,
  ...TABLE_JOBS,
  ...FILE_JOBS,
  ...PHOTO_JOBS,
  ...PAGE_JOBS,
  ...DATA_PAGE_JOBS,
];

/** The jobs with these names, or all of them when there is none. */
export function chooseJobs(typed: string): Job[] {
  const wanted: string[] = typed.toLowerCase().match(/[^\s,]+/g) ?? [];
  const names = JOBS.map(({ name }) => name);
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown) throw new OperatorError(evalPhrases.unknownJob(unknown, names));
  return JOBS.filter(({ name }) => wanted.length === 0 || wanted.includes(name));
}
