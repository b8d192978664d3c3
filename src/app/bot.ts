import { createAgent } from '../ai/agent.ts';
import { createToolboxes } from '../ai/tools.ts';
import type { Check } from '../base/check.ts';
import type { Configuration } from '../base/config/configuration.ts';
import type { Home } from '../base/config/home.ts';
import type { Settings } from '../base/config/settings.ts';
import type { Log } from '../base/log.ts';
import { type Network, PUBLIC_INTERNET } from '../base/net/network.ts';
import { DiskBudget } from '../base/store/disk-budget.ts';
import { claimHome } from '../base/store/lock.ts';
import type { Playground } from '../channels/playground/channel.ts';
import type { WhatsApp } from '../channels/whatsapp/channel.ts';
import type { PairingOffer } from '../channels/whatsapp/pairing.ts';
import type { Action } from '../chat/actions/action.ts';
import { createCommands } from '../chat/actions/commands.ts';
import { Gate } from '../chat/actions/gate.ts';
import { Dispatcher } from '../chat/dispatcher.ts';
import { Inbox } from '../chat/inbox.ts';
import { Summaries } from '../features/memory/summaries.ts';
import { runReminders } from '../features/reminders/jobs.ts';
import { Reminders } from '../features/reminders/store.ts';
import { createSiteApp } from '../features/sites/routes.ts';
import { Workspaces } from '../features/workspaces/workspaces.ts';
import type { Backups } from '../operator/backups/backups.ts';
import { openDatabase } from '../operator/backups/open.ts';
import { type DataCare, wireData } from '../operator/backups/upkeep.ts';
import { Importer } from '../operator/import/importer.ts';
import { createAdminApp } from '../operator/server/admin-app.ts';
import { Guesses } from '../operator/server/guesses.ts';
import { serve } from '../operator/server/serve.ts';
import { Sessions } from '../operator/server/sessions.ts';
import { createSignInLink, type SignInLink } from '../operator/server/sign-in-link.ts';
import type { Status } from '../operator/status.ts';
import { Converter } from '../sandbox/converter.ts';
import { createSandbox } from '../sandbox/sandbox.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { wireActions } from './actions.ts';
import { wireMind } from './agent.ts';
import { wireChannels } from './channels.ts';
import { wireChat } from './chat.ts';
import { wireUnasked } from './group.ts';
import type { ActionParts } from './parts.ts';
import { wireReceiving } from './receiving.ts';
import { wireStatus } from './status.ts';

export interface BotOptions {
  readonly home: Home;
  readonly configuration: Configuration;
  readonly log: Log;
  /** For tests, whose pages are on loopback. No setting reaches it. */
  readonly network?: Network;
  /** Another bot's, so that both keep to one budget of memory. It stays open when this bot stops. */
  readonly sandbox?: Sandbox;
  onPairing(offer: PairingOffer): void;
}

export interface Bot {
  readonly settings: Settings;
  readonly log: Log;
  readonly playground: Playground;
  readonly consoleChannel: Playground;
  /** Undefined when `WA_ENABLED` is false. */
  readonly whatsapp: WhatsApp | undefined;
  readonly actions: readonly Action[];
  readonly importer: Importer;
  /** For the console's commands. */
  readonly parts: ActionParts;
  /** Loaded when asked for, which is seldom. */
  checks(): Promise<Check[]>;
  status(): Promise<Status>;
  missingAiSettings(): string[];
  signInLink(): SignInLink;
  readonly backups: Backups;
  readonly cleanUp: DataCare['cleanUp'];
  stop(): Promise<void>;
}

/** Resolves once the ports listen. Rejects, with nothing changed, if another bot runs in the same home. */
export async function startBot(options: BotOptions): Promise<Bot> {
  const lock = claimHome(options.home);
  try {
    const bot = await assemble(options);
    return { ...bot, stop: () => bot.stop().finally(lock.release) };
  } catch (error) {
    lock.release();
    throw error;
  }
}

/** Builds every part and passes each what it needs. */
async function assemble(options: BotOptions): Promise<Bot> {
  const { home, configuration, log, network = PUBLIC_INTERNET, onPairing } = options;
  const { settings } = configuration;
  const diskBudget = new DiskBudget({ home, settings, log });
  const db = await openDatabase({ home, settings, log, diskBudget });
  const base = { db, home, settings, log, diskBudget };

  const chat = wireChat(base);
  const sandbox = options.sandbox ?? createSandbox(base);
  const workspaces = new Workspaces(base);
  const converter = new Converter({ home, sandbox });
  const thinking = wireMind({ ...chat, sandbox, converter });
  const { ai, persona } = thinking;
  const reminders = new Reminders(db);
  const parts = { ...chat, ...thinking, network, reminders, sandbox, converter, workspaces };
  const actions = wireActions(parts);
  const gate = new Gate(chat.audit);

  const commands = createCommands(actions, gate);
  const summaries = new Summaries({ ...chat, ai });
  const converse = createAgent({ ...chat, ...thinking, summaries, openToolbox: createToolboxes(actions, gate, log) });
  const dispatcher = new Dispatcher({ ...chat, commands, converse });
  const unasked = wireUnasked({ ...chat, ...thinking });
  const inbox = new Inbox({
    ...chat,
    overheard: unasked.overheard,
    commands,
    dispatcher,
    botNames: () => [persona().name, ...persona().nicknames],
  });

  const receiving = wireReceiving({ ...chat, workspaces, welcomes: unasked.welcomes });
  const { playground, consoleChannel, whatsapp } = await wireChannels({ ...chat, inbox, receiving, onPairing });
  const status = wireStatus(parts, whatsapp);

  const sessions = new Sessions(settings);
  const web = await serve(
    settings,
    createAdminApp({ ...parts, configuration, sessions, guesses: new Guesses(settings), playground, whatsapp, status }),
    createSiteApp({ workspaces, log }),
  );
  const data = wireData({ ...chat, workspaces });
  inbox.resume();
  const importer = new Importer(chat);
  const reminding = runReminders({ ...chat, reminders, inbox });

  return {
    settings,
    log,
    playground,
    consoleChannel,
    whatsapp,
    status,
    missingAiSettings: () => ai.missingSettings(),
    signInLink: () => createSignInLink(configuration, sessions),
    parts,
    checks: async () =>
      (await import('../operator/doctor/checks.ts')).wireChecks({ ...parts, whatsapp, running: true }),
    actions,
    importer,
    backups: data.backups,
    cleanUp: data.cleanUp,
    async stop() {
      await Promise.all([reminding.stop(), importer.close()]);
      await Promise.all([summaries.close(), unasked.close(), dispatcher.close()]);
      await Promise.all([chat.outbox.close(), options.sandbox ? undefined : sandbox.close(), data.stop()]);
      await Promise.all([whatsapp?.close(), web.close()]);
      receiving.close();
      db.close();
    },
  };
}
