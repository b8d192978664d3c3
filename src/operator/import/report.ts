import type { Phrase } from '../../base/phrase.ts';

export const noCounts = () => ({
  messages: 0,
  photos: 0,
  memories: 0,
  reminders: 0,
  /** Facts that went into the history, since they did not fit among the memories. */
  notes: 0,
  known: 0,
  withheld: 0,
  photosExpired: 0,
  photosUnreadable: 0,
  photosWithoutRoom: 0,
  overdue: 0,
  remindersOverLimit: 0,
});

export type Counts = ReturnType<typeof noCounts>;

export interface ImportReport {
  readonly files: number;
  readonly counts: Readonly<Counts>;
  readonly problems: readonly Phrase[];
}

export type OnProgress = (line: Phrase) => void;
