import { startBot } from '../../../support/bot.ts';
import { recording, startServices } from '../../../support/services.ts';

export const NO_CHAT_AI = { AI_BASE_URL: '', AI_API_KEY: '', AI_MODEL: '' };

export const audio = (bytes = recording('note.ogg'), mime = 'audio/ogg') => ({
  file: { name: 'rekaman', mime, base64: bytes.toString('base64') },
});

export const bytesOf = ({ file }) => Buffer.from(file.base64, 'base64');

export async function startWithServices(values = {}, options = {}) {
  const services = await startServices();
  const bot = await startBot({ ...services.env, ...values }, options);
  return { ...bot, services, used: () => bot.sql('SELECT total(tokens) AS tokens FROM usage')[0].tokens };
}
