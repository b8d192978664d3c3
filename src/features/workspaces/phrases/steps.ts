import { joinPhrases, type Phrase, verbatim } from '../../../base/phrase.ts';

const DOING: Readonly<Record<string, Phrase>> = {
  new: { id: 'membuat workspace', en: 'making the workspace' },
  use: { id: 'membuka workspace', en: 'opening the workspace' },
  list: { id: 'melihat daftar workspace', en: 'listing the workspaces' },
  info: { id: 'mengecek workspace', en: 'checking the workspace' },
  files: { id: 'melihat daftar file', en: 'listing the files' },
  find: { id: 'mencari teks', en: 'searching' },
  read: { id: 'membaca', en: 'reading' },
  write: { id: 'menulis', en: 'writing' },
  append: { id: 'menambah isi', en: 'adding to' },
  edit: { id: 'mengubah', en: 'editing' },
  mv: { id: 'memindahkan', en: 'moving' },
  rm: { id: 'menghapus', en: 'removing' },
  run: { id: 'menjalankan program', en: 'running the program' },
  install: { id: 'memasang', en: 'installing' },
  import: { id: 'menyimpan file dari chat', en: "saving the chat's file" },
  send: { id: 'mengirim', en: 'sending' },
  zip: { id: 'mengirim zip', en: 'sending a zip' },
  publish: { id: 'menerbitkan situs', en: 'publishing the site' },
  unpublish: { id: 'menutup situs', en: 'closing the site' },
  share: { id: 'membagikan workspace', en: 'sharing the workspace' },
  unshare: { id: 'mencabut akses workspace', en: 'unsharing the workspace' },
  history: { id: 'melihat riwayat', en: 'reading the history' },
  undo: { id: 'membatalkan perubahan', en: 'undoing a change' },
  delete: { id: 'menghapus workspace', en: 'deleting the workspace' },
  restore: { id: 'memulihkan workspace', en: 'restoring the workspace' },
};

/** A call as a line in the list of what a stopped turn has done. */
export function stepPhrase(verb: string, subject: string | undefined): Phrase {
  const doing = DOING[verb] ?? verbatim(`workspace ${verb}`);
  return joinPhrases([doing, subject ? verbatim(subject) : undefined], ' ');
}
