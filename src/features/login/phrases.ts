import { joinPhrases, type Phrase, verbatim } from '../../base/phrase.ts';
import { CODE_MINUTES } from '../../chat/one-time-codes.ts';
import { SIGN_IN_DAYS } from './store.ts';

export const loginPhrases = {
  about: {
    login: { id: 'masuk ke situs grup (lewat chat pribadi)', en: "sign in to a group's site (in private)" },
    logout: { id: 'keluar dari semua situs', en: 'sign out of every site' },
  },
  usage: {
    syntax: { id: '/masuk [id atau link situs]', en: '/login [site id or link]' },
    about: {
      id: 'link sekali pakai untuk masuk ke situs itu, atau ke situs yang terakhir dibagikan',
      en: 'a one-time link that signs you in to that site, or to the one shared last',
    },
  },
  inPrivate(siteId: string | undefined): Phrase {
    const command = siteId ? `/login ${siteId}` : '/login';
    return {
      id: `Link masuk hanya untuk kamu sendiri, jadi tidak kukirim di grup. Kirim ini ke aku lewat chat pribadi:\n${command}`,
      en: `A sign-in link is for you alone, so I don't post it in a group. Send me this in a private chat:\n${command}`,
    };
  },
  noSuchSite: {
    id: 'Aku tidak menemukan situs itu di grup-grupmu. Periksa id-nya, atau coba lagi sebentar lagi.',
    en: "I can't find that site in any chat of yours. Check its id, or try again in a moment.",
  },
  whichSite: {
    id: 'Situs yang mana? Ketuk tombol masuk di situsnya, atau kirim /login diikuti link situs itu.',
    en: "Which site? Tap its sign-in button, or send /login followed by the site's link.",
  },
  link: (link: string, group: string | undefined, wasGuessed: boolean): Phrase =>
    joinPhrases(
      [
        {
          id: `Buka link ini untuk masuk ke ${group ? `situs grup ${group}` : 'situsmu'}:`,
          en: `Open this link to sign in to ${group ? `the site of ${group}` : 'your site'}:`,
        },
        verbatim(link),
        {
          id: `Berlaku sekali, selama ${CODE_MINUTES} menit. Jangan diteruskan: siapa pun yang memakainya akan masuk sebagai kamu.`,
          en: `It works once, within ${CODE_MINUTES} minutes. Don't pass it on: whoever uses it is signed in as you.`,
        },
        wasGuessed && {
          id: 'Untuk situs lain, kirim /login diikuti link situsnya.',
          en: 'For another site, send /login followed by its link.',
        },
      ],
      '\n\n',
    ),
  signedOut: {
    id: 'Kamu sudah keluar dari semua situs, di semua perangkat.',
    en: 'You are signed out of every site, on every device.',
  },
};

export const pagePhrases = {
  signIn: { id: 'Masuk', en: 'Sign in' },
  whatToSend: {
    id: 'Kirim pesan ini ke bot lewat chat pribadi, lalu buka link balasannya.',
    en: 'Send this to the bot in a private chat, then open the link that it answers with.',
  },
  openChat: { id: 'Minta link baru di WhatsApp', en: 'Get a new link in WhatsApp' },
  spent: { id: 'Link ini sudah tidak berlaku', en: 'This link no longer works' },
  whySpent: {
    id: `Link masuk hanya berlaku sekali, selama ${CODE_MINUTES} menit.`,
    en: `A sign-in link works once, within ${CODE_MINUTES} minutes.`,
  },
  openInBrowser: { id: 'Buka link ini di browser untuk masuk.', en: 'Open this link in a browser to sign in.' },
  areYou: (name: string): Phrase => ({ id: `Kamu ${name}?`, en: `Are you ${name}?` }),
  onlyIfYours: {
    id: `Lanjutkan hanya kalau kamu sendiri yang meminta link ini ke bot. Browser ini akan tetap masuk selama ${SIGN_IN_DAYS} hari.`,
    en: `Go on only if you asked the bot for this link yourself. This browser will stay signed in for ${SIGN_IN_DAYS} days.`,
  },
  signInAs: (name: string): Phrase => ({ id: `Masuk sebagai ${name}`, en: `Sign in as ${name}` }),
  signedInAs: (name: string): Phrase => ({ id: `Kamu masuk sebagai ${name}`, en: `You are signed in as ${name}` }),
  everywhere: {
    id: 'Untuk keluar di semua perangkat, kirim /logout ke bot.',
    en: 'To sign out on every device, send /logout to the bot.',
  },
  somebodyElses: {
    id: 'Link ini milik orang lain. Untuk memakainya di browser ini, keluar dulu lalu buka lagi link-nya.',
    en: "This link is somebody else's. To use it in this browser, sign out first and open it again.",
  },
  signOut: { id: 'Keluar', en: 'Sign out' },
  back: { id: 'Kembali ke situs', en: 'Back to the site' },
};
