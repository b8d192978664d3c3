import { OperatorError } from '../../base/errors.ts';
import { joinPhrases, type Phrase, verbatim } from '../../base/phrase.ts';
import { dataPhrases } from '../backups/phrases.ts';
import { evalPhrases } from '../eval/phrases.ts';
import { importPhrases } from '../import/phrases.ts';
import { confirmable } from './confirm.ts';
import { backup, cleanup, type DataContext, restore } from './data.ts';
import { groups } from './groups.ts';
import { owners } from './owners.ts';
import { consolePhrases as phrases } from './phrases/console.ts';
import { prunePhrases } from './phrases/prune.ts';
import { prune } from './prune.ts';
import type { Terminal } from './terminal.ts';
import { showSignInLink } from './token.ts';
import { usage } from './usage.ts';
import { logout, pair, qr } from './whatsapp.ts';
import { workspaces } from './workspaces.ts';

export interface ConsoleContext extends DataContext {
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
    {
      help: phrases.help.help,
      run: async () => joinPhrases([...new Set([...CONSOLE_COMMANDS.values()].map(({ help }) => help))]),
    },
  ],
  ['status', { help: phrases.help.status, run: async (_, { bot }) => phrases.status(await bot.status()) }],
  ['chat', { help: phrases.help.chat, run: chat }],
  ['pair', { help: phrases.help.pair, run: (rest, { bot }) => pair(rest, bot) }],
  ['qr', { help: phrases.help.qr, run: async (_, { bot, terminal }) => qr(bot, terminal) }],
  ['logout', { help: phrases.help.logout, run: (rest, { bot }) => logout(rest, bot) }],
  ['token', { help: phrases.help.token, run: async (rest, { bot }) => showSignInLink(rest, bot) }],
  [
    'doctor',
    {
      help: phrases.help.doctor,
      run: async (_, { bot, terminal }) => void (await bot.examine((phrase) => terminal.say(phrase, bot.settings))),
    },
  ],
  ['eval', { help: evalPhrases.help, run: createEvalCommand() }],
  ['groups', { help: phrases.help.groups, run: (rest, { bot }) => groups(rest, bot) }],
  ['owners', { help: phrases.help.owners, run: async (rest, { bot }) => owners(rest, bot) }],
  ['workspaces', { help: phrases.help.workspaces, run: async (rest, { bot }) => workspaces(rest, bot) }],
  ['usage', { help: phrases.help.usage, run: async (rest, { bot }) => usage(rest, bot) }],
  ['backup', { help: dataPhrases.help.backup, run: backup }],
  ['restore', { help: dataPhrases.help.restore, run: restore }],
  ['cleanup', { help: dataPhrases.help.cleanup, run: cleanup }],
  ['prune', { help: prunePhrases.help, run: (rest, { bot }) => prune('prune', rest, bot) }],
  ['pangkas', { help: prunePhrases.help, run: (rest, { bot }) => prune('pangkas', rest, bot) }],
  ['import', { help: importPhrases.help, run: importEarlierData }],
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

async function importEarlierData(rest: string, { bot, terminal }: ConsoleContext): Promise<Phrase> {
  if (rest) return importPhrases.takesNothing;
  // What went into the stand-in would be set aside by the restore.
  if (bot.backups.awaitsRestore) return bot.backups.advice();
  return importPhrases.report(await bot.importer.run((line) => terminal.block(line[bot.settings.BOT_LANGUAGE])));
}

/** `eval [job…] confirm`. One runs at a time, so a line typed twice is not paid for twice. */
function createEvalCommand(): ConsoleCommand['run'] {
  let running = false;
  return async (typed, { bot, terminal }) => {
    const { evaluate, planEval } = await import('../eval/evaluate.ts');
    if (running) throw new OperatorError(evalPhrases.alreadyRunning);
    const confirmation = confirmable('eval', typed);
    const plan = planEval(confirmation.rest, bot.parts.ai.missingSettings());
    confirmation.require(plan.quote);
    running = true;
    try {
      await evaluate(plan, bot.parts, (phrase) => terminal.say(phrase, bot.settings));
    } finally {
      running = false;
    }
    return undefined;
  };
}
