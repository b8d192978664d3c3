import { expect, test } from 'vitest';
import { startLinkedBot } from '../../support/linked-bot.ts';

test("the bot's message with a site's link arrives with a preview, while the site is open", async () => {
  const { wa, ani, kelas, ask, gateway } = await startLinkedBot();
  const next = async () => (await wa.nextSent(({ text }) => text, 20_000)).message.extendedTextMessage;
  await ask(ani, kelas, '/ws new pensi');
  await ask(ani, kelas, '/ws write index.html\n<title>Pensi</title><p>Sabtu di aula');
  await wa.say(ani, kelas, '/ws publish');
  const published = await next();
  const [link] = /http\S+/.exec(published.text);
  expect(published).toMatchObject({ matchedText: link, title: 'Pensi', description: 'Sabtu di aula' });

  await ask(ani, kelas, '/ws unpublish');
  gateway.script(`Tadinya di ${link}`);
  await wa.say(ani, kelas, 'mana linknya?', { mentionBot: true });
  const { text, title } = await next();
  expect(text).toContain(link);
  expect(title).toBeFalsy();
});
