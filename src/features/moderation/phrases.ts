import type { Phrase } from '../../base/phrase.ts';
import { titleOf } from '../../chat/phrases/chat.ts';
import type { Trigger } from '../../chat/rules.ts';
import type { Chat, Person } from '../../chat/types.ts';

const namesOf = (people: readonly Person[]): string => people.map(({ id, name }) => name ?? `#${id}`).join(', ');

export const moderationPhrases = {
  about: {
    mute: { id: 'bisukan aku di grup ini', en: 'silence me in this group' },
    unmute: { id: 'izinkan aku bicara lagi', en: 'let me speak again' },
    trigger: { id: 'atur kapan aku menyahut', en: 'choose what makes me answer' },
    block: { id: 'abaikan seseorang di mana pun', en: 'ignore someone everywhere' },
    unblock: { id: 'buka blokir seseorang', en: 'stop ignoring someone' },
    groups: { id: 'grup-grupku, dan mana yang diizinkan', en: 'my groups, and which are admitted' },
    approve: { id: 'izinkan sebuah grup', en: 'admit a group' },
    revoke: { id: 'cabut izin sebuah grup', en: 'shut a group out' },
    claim: { id: 'jadi pemilik bot', en: 'become an owner of the bot' },
  },
  claimUsage: {
    syntax: { id: '/klaim <kode>', en: '/claim <code>' },
    about: { id: 'dengan kode dari konsol atau dasbor', en: 'with the code from the console or the dashboard' },
  },
  claimed: {
    id: 'Kamu pemilik bot ini. Aku menjawab di grup yang ada kamu; cek daftarnya dengan /groups di chat pribadi.',
    en: 'You are an owner of this bot. I answer in the groups that you are in; /groups, in private, lists them.',
  },
  claimRefused: {
    id: 'Kodenya nggak diterima. Ketik owners di konsol bot untuk melihat kode yang berlaku, lalu kirim /klaim <kode> lewat WhatsApp. Setelah lima kali coba, tunggu semenit.',
    en: "That code was not accepted. Type owners in the bot's console to see the current one, then send /claim <code> on WhatsApp. After five tries, wait a minute.",
  },
  mute: {
    id: 'Oke, aku diam dulu di grup ini. Admin bisa ketik /unmute kapan aja.',
    en: "OK, I'll keep quiet here. An admin can type /unmute at any time.",
  },
  unmute: { id: 'Aku aktif lagi!', en: "I'm back!" },
  triggers: {
    commands: { id: 'cuma perintah', en: 'commands only' },
    mention: { id: 'kalau di-tag atau pesanku dibalas', en: 'when I am mentioned or replied to' },
    name: {
      id: 'kalau di-tag, dibalas, atau namaku disebut',
      en: 'when I am mentioned, replied to, or called by name',
    },
    all: { id: 'semua pesan (boros token)', en: 'every message (uses many tokens)' },
  } satisfies Record<Trigger, Phrase>,
  triggerIs: (mode: Trigger, about: Phrase): Phrase => ({
    id: `Di grup ini aku menyahut: ${about.id} (${mode}).`,
    en: `In this group I answer: ${about.en} (${mode}).`,
  }),
  triggerChoices: { id: 'Pilihan lainnya ada di /help trigger.', en: '/help trigger shows the other choices.' },
  blockUsage: (name: string) => ({
    syntax: { id: `/${name} <@orang|nomor>`, en: `/${name} <@person|number>` },
    about: {
      id: 'tanpa nama, di chat pribadi: daftar yang diblokir',
      en: 'without anyone, in private: who is blocked',
    },
  }),
  whoToBlock: {
    id: 'Tag orangnya, atau tulis nomor yang pernah mengirim pesan ke aku, contohnya: /block 0812-3456-7890',
    en: 'Mention the person, or give a number that I have had a message from, for example: /block +62 812 3456 7890',
  },
  cannotBlockOwner: {
    id: 'Pemilik bot nggak bisa diblokir. Hapus dulu dari OWNER_NUMBERS, atau lewat perintah owners di konsol.',
    en: 'An owner cannot be blocked. Remove them from OWNER_NUMBERS first, or with owners in the console.',
  },
  block: (people: readonly Person[]): Phrase => ({
    id: `Diblokir: ${namesOf(people)}.`,
    en: `Blocked: ${namesOf(people)}.`,
  }),
  unblock: (people: readonly Person[]): Phrase => ({
    id: `Blokir dibuka: ${namesOf(people)}.`,
    en: `No longer blocked: ${namesOf(people)}.`,
  }),
  blockedPeople: (people: readonly Person[]): Phrase => {
    const lines = people.map(({ id, name }) => `\n${name ?? '?'}: /unblock #${id}`).join('');
    return lines
      ? { id: `Yang diblokir:${lines}`, en: `Blocked:${lines}` }
      : { id: 'Nggak ada yang diblokir.', en: 'Nobody is blocked.' };
  },
  approveUsage: (name: string) => ({
    syntax: { id: `/${name} [nomor]`, en: `/${name} [number]` },
    about: {
      id: 'grup ini, atau di chat pribadi: grup dengan nomor itu di /groups',
      en: 'this group, or in private: the one with that number in /groups',
    },
  }),
  groupLine: ({ id, name = '?' }: Chat, admitted: boolean, muted: boolean): Phrase => ({
    id: `#${id} ${name}: ${admitted ? 'diizinkan' : 'belum diizinkan'}${muted ? ', dibisukan' : ''}`,
    en: `#${id} ${name}: ${admitted ? 'admitted' : 'not admitted'}${muted ? ', muted' : ''}`,
  }),
  howToApprove: {
    id: 'Ubah dengan /approve <nomor> atau /revoke <nomor>.',
    en: 'Change one with /approve <number> or /revoke <number>.',
  },
  noGroups: { id: 'Aku belum masuk grup WhatsApp mana pun.', en: 'I am in no WhatsApp group yet.' },
  groupsUnknown: {
    id: 'WhatsApp belum memberi daftar grupnya. Pastikan sudah tersambung, lalu coba lagi.',
    en: 'WhatsApp did not list the groups. Check that it is connected, then try again.',
  },
  whichGroup: (name: string): Phrase => ({
    id: `Grup yang mana? Lihat nomornya di /groups, lalu ketik /${name} <nomor>.`,
    en: `Which group? Find its number in /groups, then type /${name} <number>.`,
  }),
  approve: (group: Chat): Phrase => ({
    id: `Grup ${titleOf(group)} sudah diizinkan.`,
    en: `The group ${titleOf(group)} is admitted.`,
  }),
  revoke: (group: Chat): Phrase => ({
    id: `Di grup ${titleOf(group)} sekarang aku cuma menjawab pemilik bot.`,
    en: `In the group ${titleOf(group)} I now answer only the bot's owners.`,
  }),
};
