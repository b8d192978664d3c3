// Which files a turn has made itself, so that clearing them away is no news to the chat.
import type { Survey } from '../../base/fence/tree.ts';
import type { Slot, Turn } from '../../chat/types.ts';

/** For each workspace, the paths with the versions that the turn left there. */
const madeFiles: Slot<Map<string, ReadonlyMap<string, string>>> = () => new Map();

export function isMadeBy(turn: Turn, id: string, { path, version }: Survey['files'][number]): boolean {
  return turn.state(madeFiles).get(id)?.get(path) === version;
}

/** Call it after each of the turn's changes. */
export function noteMadeFiles(turn: Turn, id: string, before: Survey, after: Survey): void {
  const wasMade = new Map(before.files.map((file) => [file.path, isMadeBy(turn, id, file)]));
  const present = new Set(after.files.map(({ path }) => path));
  // If an older file has gone, a new name may be that file's.
  const mayHaveMoved = [...wasMade].some(([path, made]) => !made && !present.has(path));
  const made = after.files.filter(({ path }) => wasMade.get(path) ?? !mayHaveMoved);
  turn.state(madeFiles).set(id, new Map(made.map(({ path, version }) => [path, version])));
}
