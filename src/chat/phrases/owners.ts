import type { Phrase } from '../../base/phrase.ts';
import type { Person } from '../types.ts';

const who = ({ id, name, phone }: Person): string => [`#${id}`, name, phone && `(+${phone})`].filter(Boolean).join(' ');

/** For the operator. Those with a code must never go to a chat. */
export const ownerPhrases = {
  none: {
    id: 'Bot belum punya pemilik, jadi grup yang baru dimasuki diabaikan. Isi OWNER_NUMBERS dengan nomor WhatsApp-mu, atau pakai kode klaim.',
    en: 'The bot has no owner, so it ignores groups that it is newly added to. Set OWNER_NUMBERS to your WhatsApp number, or use the claim code.',
  },
  howToClaim: (code: string): Phrase => ({
    id: `Untuk jadi pemilik, kirim ini dari WhatsApp-mu ke nomor bot lewat chat pribadi (sekali pakai): /claim ${code}`,
    en: `To become an owner, send this from your own WhatsApp to the bot's number, in private (it works once): /claim ${code}`,
  }),
  unheard: (phone: string): Phrase => ({
    id: `OWNER_NUMBERS dibaca sebagai +${phone}, dan nomor itu belum pernah mengirim pesan ke bot. Kalau salah, tulis dengan + dan kode negara.`,
    en: `OWNER_NUMBERS is read as +${phone}, and that number has not written to the bot yet. If it is wrong, write it with + and the country code.`,
  }),
  listedLine: (person: Person): Phrase => ({
    id: `${who(person)}: dari OWNER_NUMBERS`,
    en: `${who(person)}: from OWNER_NUMBERS`,
  }),
  claimedLine: (person: Person): Phrase => ({
    id: `${who(person)}: lewat /claim. Untuk mencabut, ketik: owners remove ${person.id}`,
    en: `${who(person)}: by /claim. To remove them, type: owners remove ${person.id}`,
  }),
  claimed: (person: Person): Phrase => ({
    id: `${who(person)} sekarang pemilik bot. Kalau itu keliru, ketik: owners remove ${person.id}`,
    en: `${who(person)} is now an owner. If that is a mistake, type: owners remove ${person.id}`,
  }),
  becameOwner: { id: 'Jadi pemilik dengan kode klaim.', en: 'Became an owner with the claim code.' },
  wrongCode: (person: Person): Phrase => ({
    id: `${who(person)} mengirim /claim dengan kode yang salah atau sudah tidak berlaku. Untuk melihat kodenya, ketik: owners`,
    en: `${who(person)} sent /claim with a wrong or outdated code. To see the code, type: owners`,
  }),
  exposed: {
    id: 'Kode klaim terlihat di sebuah grup, jadi tidak berlaku lagi. Untuk kode baru, ketik: owners',
    en: 'The claim code was seen in a group, so it no longer works. For a new one, type: owners',
  },
  whichOwner: {
    id: 'Ketik owners remove diikuti nomor # pemilik yang memakai /claim; lihat daftarnya dengan: owners. Pemilik lain dihapus dari OWNER_NUMBERS.',
    en: 'Type owners remove and the # number of an owner who used /claim; to list them, type: owners. Remove the others from OWNER_NUMBERS.',
  },
  removed: { id: 'Orang ini bukan pemilik lagi.', en: 'The person is no longer an owner.' },
  stillListed: {
    id: 'Klaimnya dicabut, tapi orang ini tetap pemilik sampai nomornya dihapus dari OWNER_NUMBERS.',
    en: 'The claim is removed, but the person stays an owner until their number leaves OWNER_NUMBERS.',
  },
};
