export const LANGUAGES = ['id', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Something the bot says, in every language. Whoever shows it picks one; the model is given English. */
export type Phrase = Readonly<Record<Language, string>>;

/** Text that is the same in every language, such as a link or a program's output. */
export function verbatim(text: string): Phrase {
  return { id: text, en: text };
}

/** Joins the parts that are present. */
export function joinPhrases(parts: readonly (Phrase | undefined | false)[], separator = '\n'): Phrase {
  const present = parts.filter((part): part is Phrase => Boolean(part));
  return {
    id: present.map((part) => part.id).join(separator),
    en: present.map((part) => part.en).join(separator),
  };
}
