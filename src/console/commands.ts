import type { Bot } from '../bot.ts';
import { parsePhoneNumber } from '../config/phone.ts';
import { OperatorError } from '../errors.ts';
import { consolePhrases as phrases } from '../i18n/console.ts';
import { joinPhrases, type Phrase, verbatim } from '../i18n/phrase.ts';
import { showPairing } from './pairing.ts';
import type { Terminal } from './terminal.ts';
import { showSignInLink } from './token.ts';

export interface ConsoleContext {
  readonly bot: Bot;
  readonly terminal: Terminal;
  stop(): void;
}

export interface ConsoleCommand {
  readonly help: Phrase;
  /** Throws an `OperatorError` for what the operator can mend. */
  run(rest: string, context: ConsoleContext): Promise<Phrase | undefined>;
}

export const CONSOLE_COMMANDS: ReadonlyMap<string, ConsoleCommand> = new Map<string, ConsoleCommand>([
  [
    'help',
    { help: phrases.help.help, run: async () => joinPhrases([...CONSOLE_COMMANDS.values()].map(({ help }) => help)) },
  ],
  ['status', { help: phrases.help.status, run: async (_, { bot }) => phrases.status(await bot.status()) }],
  ['chat', { help: phrases.help.chat, run: chat }],
  ['pair', { help: phrases.help.pair, run: pair }],
  ['qr', { help: phrases.help.qr, run: qr }],
  ['token', { help: phrases.help.token, run: async (_, { bot }) => showSignInLink(bot) }],
  ['doctor', { help: phrases.help.doctor, run: doctor }],
  ['cleanup', { help: phrases.help.cleanup, run: async (_, { bot }) => phrases.cleanedUp(await bot.cleanUp()) }],
  ['stop', { help: phrases.help.stop, run: async (_, { stop }) => void stop() }],
]);

async function chat(rest: string, { bot }: ConsoleContext): Promise<Phrase> {
  if (!rest) return phrases.help.chat;
  // A console takes one line, so `\n` stands for a line break, and `\\n` for a backslash and an n.
  const text = rest.replace(/\\\\n|\\n/g, (typed) => (typed === '\\n' ? '\n' : '\\n'));
  const replies = await bot.consoleChannel.say({ from: 'Operator', text, admin: false, addressed: true });
  return joinPhrases(
    replies.map((reply) =>
      'text' in reply ? verbatim(reply.text) : phrases.file(reply.file.name, reply.file.bytes.length),
    ),
  );
}

async function pair(rest: string, { bot }: ConsoleContext): Promise<undefined> {
  const whatsapp = requireWhatsApp(bot);
  const number = parsePhoneNumber(rest);
  if (!number) throw new OperatorError(phrases.badNumber);
  await whatsapp.pair(number);
  return undefined;
}

async function qr(_: string, { bot, terminal }: ConsoleContext): Promise<Phrase | undefined> {
  const whatsapp = requireWhatsApp(bot);
  const status = whatsapp.status();
  if (status.state === 'open') return phrases.alreadyLinked;
  if (status.qr) return void showPairing(terminal, bot.settings.BOT_LANGUAGE, { kind: 'qr', qr: status.qr });
  whatsapp.start();
  return phrases.waitingForQr;
}

/** Prints each finding as it comes, since a check may take a while. */
async function doctor(_: string, { bot, terminal }: ConsoleContext): Promise<Phrase> {
  for (const check of bot.checks) {
    const finding = await check();
    if (finding)
      terminal.block(joinPhrases([phrases.verdicts[finding.verdict], finding.text], ' ')[bot.settings.BOT_LANGUAGE]);
  }
  return phrases.checked;
}

function requireWhatsApp({ whatsapp }: Bot): NonNullable<Bot['whatsapp']> {
  if (!whatsapp) throw new OperatorError(phrases.whatsappOff);
  return whatsapp;
}
