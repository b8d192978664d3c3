import type { Action } from './actions/action.ts';
import { createCommands } from './actions/commands.ts';
import { Gate } from './actions/gate.ts';
import type { ActionParts } from './actions/parts.ts';
import { createToolboxes } from './actions/tools.ts';
import { createAgent } from './agent/agent.ts';
import type { Backups } from './backups/backups.ts';
import { openDatabase } from './backups/open.ts';
import { type Network, PUBLIC_INTERNET } from './browsing/network.ts';
import type { Playground } from './channels/playground/channel.ts';
import type { WhatsApp } from './channels/whatsapp/channel.ts';
import type { PairingOffer } from './channels/whatsapp/pairing.ts';
import { Dispatcher } from './chat/dispatcher.ts';
import { Inbox } from './chat/inbox.ts';
import type { Check } from './check.ts';
import type { Configuration } from './config/configuration.ts';
import type { Home } from './config/home.ts';
import type { Settings } from './config/settings.ts';
import { runReminders } from './jobs/reminders.ts';
import type { Log } from './log.ts';
import { Summaries } from './memory/summaries.ts';
import { MovingIn } from './moving-in/moving-in.ts';
import { Reminders } from './reminders/records.ts';
import { createSandbox } from './sandbox/sandbox.ts';
import type { Sandbox } from './sandbox/types.ts';
import { Workbench } from './sandbox/workbench.ts';
import type { Status } from './status.ts';
import { DiskBudget } from './store/disk-budget.ts';
import { claimHome } from './store/lock.ts';
import { createAdminApp } from './web/admin-app.ts';
import { Guesses } from './web/guesses.ts';
import { serve } from './web/serve.ts';
import { Sessions } from './web/sessions.ts';
import { createSignInLink, type SignInLink } from './web/sign-in-link.ts';
import { createSiteApp } from './web/site-app.ts';
import { wireActions } from './wiring/actions.ts';
import { wireMind } from './wiring/agent.ts';
import { wireChannels } from './wiring/channels.ts';
import { wireChat } from './wiring/chat.ts';
import { type DataCare, wireData } from './wiring/data.ts';
import { wireUnasked } from './wiring/group.ts';
import { wireReceiving } from './wiring/receiving.ts';
import { wireStatus } from './wiring/status.ts';
import { Workspaces } from './workspace/workspaces.ts';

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
  readonly movingIn: MovingIn;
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
  const budget = new DiskBudget({ home, settings, log });
  const db = await openDatabase({ home, settings, log, budget });
  const base = { db, home, settings, log, budget };

  const chat = wireChat(base);
  const sandbox = options.sandbox ?? createSandbox(base);
  const workspaces = new Workspaces(base);
  const workbench = new Workbench({ home, sandbox });
  const thinking = wireMind({ ...chat, sandbox, workbench });
  const { mind, persona } = thinking;
  const reminders = new Reminders(db);
  const parts = { ...chat, ...thinking, network, reminders, sandbox, workbench, workspaces };
  const actions = wireActions(parts);
  const gate = new Gate(chat.audit);

  const commands = createCommands(actions, gate);
  const summaries = new Summaries({ ...chat, mind });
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
  const movingIn = new MovingIn(chat);
  const reminding = runReminders({ ...chat, reminders, inbox });

  return {
    settings,
    log,
    playground,
    consoleChannel,
    whatsapp,
    status,
    missingAiSettings: () => mind.missingSettings(),
    signInLink: () => createSignInLink(configuration, sessions),
    parts,
    checks: async () => (await import('./wiring/doctor.ts')).wireChecks({ ...parts, whatsapp, running: true }),
    actions,
    movingIn,
    backups: data.backups,
    cleanUp: data.cleanUp,
    async stop() {
      await Promise.all([reminding.stop(), movingIn.close()]);
      await Promise.all([summaries.close(), unasked.close(), dispatcher.close()]);
      await Promise.all([chat.outbox.close(), options.sandbox ? undefined : sandbox.close(), data.stop()]);
      await Promise.all([whatsapp?.close(), web.close()]);
      receiving.close();
      db.close();
    },
  };
}
