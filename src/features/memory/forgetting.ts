import type { Phrase } from '../../base/phrase.ts';
import { forget, type Subject, type Tables } from '../../chat/stored-data.ts';
import type { Turn } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { memoryPhrases as phrases } from './phrases.ts';

interface Parts extends Pick<Core, 'db' | 'eraser' | 'active'> {
  readonly tables: Tables;
}

/** Returns the lines that the tables add to the reply. */
export type Forgetting = (subject: Subject, turn: Turn) => Promise<Phrase[]>;

/** Erases up to the command that asked for it. If it is cut short, the same command finishes it. */
export function createForgetting({ db, eraser, active, tables }: Parts): Forgetting {
  return async (subject, { actor, request, signal }) => {
    const { id } = actor[subject];
    // An answer under way could save a memory, or repeat their words, afterwards.
    active.cancel(
      (other) => other.id < request.id && (subject === 'person' ? other.sender?.id : other.chatId) === id,
      phrases.cancelled,
    );
    const lines: Phrase[] = [];
    const tell = (line: Phrase): void => void lines.push(line);
    await forget(tables, subject, { db, eraser, id, at: Date.now(), lastMessageId: request.id, signal, tell });
    eraser.sweep(Date.now());
    return lines;
  };
}
