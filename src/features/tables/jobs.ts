import { setImmediate } from 'node:timers/promises';
import { nobodyIn } from '../../ai/token-budgets.ts';
import type { Language } from '../../base/phrase.ts';
import { clip } from '../../base/text.ts';
import type { Chat } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { groupsFeature } from '../groups/index.ts';
import { notifyPhrases as phrases } from './phrases/notify.ts';
import type { TableService } from './service.ts';
import type { News, Row, Table } from './types.ts';
import { formatAuthor, formatRow } from './values.ts';

const TICK_MS = 1_000;
const GATHER_MS = 10_000;
const RETRY_MS = 60_000;
const GAP_MS = 5 * 60_000;
/** After so many messages in a day, the next ones keep the long gap. */
const BUSY_DAY = 12;
const LONG_GAP_MS = 60 * 60_000;
const MOST_ROWS = 10;
const CELL_LENGTH = 60;
const ROW_LENGTH = 200;

/** Tells each chat of the rows that came from pages, all its tables in one message. Returns what stops it. */
export function runAnnouncements(core: Core, service: TableService): () => void {
  const { db, log, chats, people, rules, admission, outbox, channels } = core;
  const manners = core.use(groupsFeature);
  /** By chat, since when it has had something to be told. */
  let waiting = new Map<number, number>();
  /** Chats under way, and those that rest after a failure. */
  const busy = new Set<number>();
  let stopped = false;

  function isDue(chat: Chat, now: number): boolean {
    const { lastAt, today } = manners.counts.of(chat, 'table-news', now);
    const isRested = now - lastAt >= (today < BUSY_DAY ? GAP_MS : LONG_GAP_MS);
    return isRested && channels.get(chat.channel)?.isOnline === true && !manners.isQuiet(chat, now);
  }

  /** False when it must be tried again. */
  async function announce(chat: Chat): Promise<boolean> {
    const personId = chats.personIdOf(chat);
    const person = personId === undefined ? nobodyIn(chat).person : people.get(personId);
    const verdict = await admission.judge(chat, person);
    if (verdict === 'admission-unknown' || stopped) return false;
    const all: News[] = [];
    for (const { id } of service.withNews().filter(({ chatId }) => chatId === chat.id)) {
      const news = await service.news(id);
      if (news) all.push(news);
      await setImmediate();
      if (stopped) return false;
    }

    const told = verdict === 'admitted' && !rules.silence(chat, person) ? all.filter(({ count }) => count > 0) : [];
    const language = rules.languageOf(chat);
    db.transaction(() => {
      for (const { table } of all) service.markAnnounced(table.id, table.version);
      if (told.length === 0) return;
      const share = Math.floor(MOST_ROWS / told.length);
      outbox.addText(chat, {
        text: '',
        announcements: told.map((news) => describe(news, share, language)),
        // Or the model would later read what a visitor typed as its own words.
        rememberedAnnouncements: told.map((news) => describe(news, 0, language)),
        byModel: false,
        mentions: [],
      });
      manners.counts.add(chat, 'table-news', Date.now());
    });
    waiting.delete(chat.id);
    void outbox.flush(chat.id);
    return true;
  }

  const timer = setInterval(() => {
    const now = Date.now();
    waiting = new Map(service.withNews().map(({ chatId }) => [chatId, Math.min(waiting.get(chatId) ?? now, now)]));
    for (const [chatId, since] of waiting) {
      const chat = chats.get(chatId);
      if (now - since < GATHER_MS || busy.has(chatId) || !isDue(chat, now)) continue;
      busy.add(chatId);
      void announce(chat)
        .catch((error: unknown) => void (stopped || log.error(phrases.failed, error)))
        .then((done) => setTimeout(() => busy.delete(chatId), done ? 0 : RETRY_MS).unref());
    }
  }, TICK_MS).unref();

  return () => {
    stopped = true;
    clearInterval(timer);
  };
}

function describe({ table, count, rows }: News, most: number, language: Language): string {
  const shown = rows.slice(0, most);
  const more = shown.length > 0 ? count - shown.length : 0;
  return [
    phrases.news(table.name, count)[language],
    ...shown.map((row) => `- ${formatAuthor(row.by, language)}: ${quote(table, row, language)}`),
    ...(more > 0 ? [phrases.more(table.name, more)[language]] : []),
  ].join('\n');
}

/** One short line set as code, in which a stranger's text has no formatting, no link and no way out. */
function quote(table: Table, { number, cells }: Row, language: Language): string {
  const tamed = Object.entries(cells).map(([id, value]) => [id, typeof value === 'string' ? tame(value) : value]);
  const line = formatRow(table, { number, cells: Object.fromEntries(tamed) })[language];
  return `\`${clip(line.replaceAll('`', "'"), ROW_LENGTH).trim()}\``;
}

function tame(text: string): string {
  const plain = text
    .replace(/\p{Cf}/gu, '')
    .replace(/(\p{M}{3})\p{M}+/gu, '$1')
    .replaceAll('·', '-')
    .replaceAll('://', '[:]//')
    .replace(/(?<=\S)[.。．｡](?=\p{L}{2}|\d{1,3}\.\d{1,3}\.\d{1,3}[/:])/gu, '[.]');
  return clip(plain, CELL_LENGTH);
}
