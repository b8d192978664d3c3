import { html, raw } from 'hono/html';
import type { Language, Phrase } from '../../base/phrase.ts';
import { pagePhrases as phrases } from './phrases.ts';

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif;
  --page: #f2f5f4; --card: #fff; --ink: #14201c; --soft: #56645f; --accent: #0b7559; --on-accent: #fff; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0d1311; --card: #18201d; --ink: #e6edea; --soft: #9cada6; --accent: #4fd1a5; --on-accent: #06251b; }
}
* { box-sizing: border-box; }
body { margin: 0; padding: 15vh 1rem 1rem; background: var(--page); color: var(--ink); overflow-wrap: anywhere; }
main { max-width: 26rem; margin: auto; padding: 2rem 1.25rem .75rem; border-radius: 1.25rem; background: var(--card); text-align: center; }
h1 { margin: 0; font-size: 1.4rem; line-height: 1.25; }
p { color: var(--soft); }
code, a, button { display: block; width: 100%; padding: .75rem; border: 0; border-radius: .75rem; }
code { margin-bottom: 1rem; background: var(--page); font-size: .875rem; -webkit-user-select: all; user-select: all; }
a, button { color: var(--accent); font: inherit; font-weight: 600; text-decoration: none; cursor: pointer; }
button, .button { margin-bottom: .5rem; background: var(--accent); color: var(--on-accent); }
`;

/** Each page of signing in is one card. */
export interface Card {
  readonly title: Phrase;
  readonly text: readonly Phrase[];
  /** For the visitor to copy into a chat. */
  readonly command?: string;
  readonly chatLink?: string | undefined;
  readonly form?: { readonly action: string; readonly button: Phrase };
}

/** `home` leads from this page to the site's top. */
export async function renderCard(card: Card, language: Language, home: string): Promise<string> {
  const { title, text, command, chatLink, form } = card;
  const page = await html`<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${phrases.signIn[language]}</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
<main>
<h1>${title[language]}</h1>
${text.map((line) => html`<p>${line[language]}</p>`)}
${command && html`<code>${command}</code>`}
${chatLink && html`<a class="button" href="${chatLink}">${phrases.openChat[language]}</a>`}
${form && html`<form method="post" action="${form.action}"><button>${form.button[language]}</button></form>`}
<a href="${home}">${phrases.back[language]}</a>
</main>
</html>`;
  return String(page);
}
