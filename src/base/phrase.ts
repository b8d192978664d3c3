export const LANGUAGES = ['id', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Something the bot says, in every language. Whoever shows it picks one. `model` is for `forModel`. */
export type Phrase = Readonly<Record<Language, string> & { model?: string }>;

/** With its placeholders, such as `/ws read <path> [page]`. */
const WORKSPACE_COMMAND = /\/ws ([a-z]+)(?: <[a-z|]+>(?:\.{3})?| \[[a-z|]+\]| @person)*/g;

/**
 * A phrase as a tool's result. The model cannot type commands, so `/ws` turns into its tool. A phrase that names
 * another command, or one that the person must type, brings its own `model` text.
 */
export function forModel({ en, model }: Phrase): string {
  return model ?? en.replace(WORKSPACE_COMMAND, 'workspace(action=$1)');
}

/** Text that is the same in every language and for the model, such as a link or a program's output. */
export function verbatim(text: string): Phrase {
  return { id: text, en: text, ...(text.includes('/ws ') && { model: text }) };
}

/** Joins the parts that are present. */
export function joinPhrases(parts: readonly (Phrase | undefined | false)[], separator = '\n'): Phrase {
  const present = parts.filter((part): part is Phrase => Boolean(part));
  return {
    id: present.map((part) => part.id).join(separator),
    en: present.map((part) => part.en).join(separator),
    ...(present.some(({ model }) => model !== undefined) && { model: present.map(forModel).join(separator) }),
  };
}
