import type { Person } from '../../chat/types.ts';
import { type Entry, readHistoryFile } from './history-file.ts';
import { fingerprint, inSlices, type Job, markImported, wasImported } from './job.ts';
import { addOldMessage, bookRoom } from './old-messages.ts';
import { importPhotos, noteMissingPhoto, type WantedPhoto } from './photos.ts';
import { isWithheld, type Place, personAt, placeAt, wasReset } from './places.ts';

/** One file of `data/history`. */
export async function importHistory(job: Job): Promise<void> {
  const { db } = job.parts;
  const { counts } = job;
  const { address, entries, times } = await readHistoryFile(job);
  const inChat = (key: string): string => fingerprint(address, key);
  const names = new Map<string | undefined, string | undefined>();
  const fresh = new Set<Entry>();
  await inSlices(job, entries, (entry) => {
    const { key, wordsKey, lostItsQuestion, addresses, name } = entry;
    if (addresses[0] && name) names.set(addresses[0], name);
    if (wasImported(db, inChat(lostItsQuestion && wordsKey ? wordsKey : key))) counts.known += 1;
    else fresh.add(entry);
  });
  await bookRoom(job, [...fresh]);

  function senderOf({ addresses: [own, ...others], name }: Entry, { chat }: Place): Person {
    const latestName = names.get(own) ?? name;
    // Their other number gets a record too, so that it is hidden from the AI wherever someone typed it.
    for (const other of chat.kind === 'private' && own ? [own, ...others] : others) personAt(job.parts, other);
    if (chat.kind === 'private') return personAt(job.parts, address, latestName);
    return personAt(job.parts, own ?? `unknown-${fingerprint(address, name ?? '')}`, latestName);
  }

  const photos = new Map<number, WantedPhoto>();
  let floor = 0;
  await inSlices(job, entries.entries(), ([index, entry]) => {
    const { byModel, text, hasPhoto, wordsKey } = entry;
    if (!fresh.has(entry) && !hasPhoto && !fresh.has(entries[index + 1] ?? entry)) return;
    const place = placeAt(job.parts, address);
    const { chat } = place;
    const key = inChat(entry.key);
    if (!fresh.has(entry)) {
      const sql = 'SELECT id, sent_at AS sentAt FROM messages WHERE chat_id = ? AND external_id = ?';
      const stored = db.get<{ id: number; sentAt: number }>(sql, chat.id, key);
      // What a file has gained comes after what it had, though the two estimates may disagree.
      floor = Math.max(floor, stored?.sentAt ?? 0);
      if (stored && hasPhoto) photos.set(entry.place, { messageId: stored.id, sentAt: stored.sentAt, isNew: false });
      return;
    }
    const sender = byModel ? undefined : senderOf(entry, place);
    if (wasReset(job.parts, chat) || isWithheld(job.parts, sender ?? place.person)) {
      counts.withheld += 1;
      return;
    }
    const sentAt = Math.max(floor, times[index] ?? 0);
    const messageId = addOldMessage(db, { chat, key, sender, byModel, sentAt, text });
    markImported(db, key);
    if (wordsKey) markImported(db, inChat(wordsKey));
    counts.messages += 1;
    if (!hasPhoto) return;
    noteMissingPhoto(db, messageId);
    photos.set(entry.place, { messageId, sentAt, isNew: true });
  });
  await importPhotos(job, photos);
}
