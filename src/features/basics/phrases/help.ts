import type { Phrase } from '../../../base/phrase.ts';
import type { Section } from '../../../chat/actions/action.ts';

export const SECTION_TITLES: Readonly<Record<Section, Phrase>> = {
  everyday: { id: 'Sehari-hari', en: 'Everyday' },
  make: { id: 'Bikin sesuatu', en: 'Make things' },
  group: { id: 'Grup', en: 'Group' },
  basics: { id: 'Dasar', en: 'Basics' },
  admins: { id: 'Admin grup', en: 'Group admins' },
  owners: { id: 'Pemilik bot', en: 'Owners' },
};

export const helpPhrases = {
  about: { id: 'daftar perintah', en: 'list of commands' },
  usage: {
    syntax: { id: '/help [perintah]', en: '/help [command]' },
    about: { id: 'semua perintah, atau cara pakai salah satunya', en: 'all commands, or how to use one of them' },
  },
  intro: (name: string): Phrase => ({
    id: `Hai, aku ${name}! Ajak ngobrol aja, atau minta dibuatkan script dan halaman web. Di grup, tag aku, balas pesanku, atau sebut namaku.`,
    en: `Hi, I'm ${name}! Just talk to me, or ask for a script or a web page. In a group, mention me, reply to me, or say my name.`,
  }),
  heading: (section: Section): Phrase => ({
    id: `*${SECTION_TITLES[section].id}*`,
    en: `*${SECTION_TITLES[section].en}*`,
  }),
  more: { id: 'Cara pakai tiap perintah, misalnya: /help ws', en: 'For the details of one: /help ws' },
};
