import type { Message, Person } from '../types.ts';

/** In a message's text a mention is a number, which means nothing outside that message. */
export function withNames(text: string, mentions: Message['mentions'], nameOf: (person: Person) => string): string {
  const names = new Map(mentions.map(({ token, person }) => [token, nameOf(person)]));
  return text.replace(/@[\p{L}\p{N}_-]+/gu, (token) => names.get(token) ?? token);
}
