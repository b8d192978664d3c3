import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '../../../base/config/settings.ts';
import { childEnvironment } from '../../../sandbox/environment.ts';
import type { Command } from '../../../sandbox/supervise.ts';
import type { Prompt } from '../../backend.ts';
import type { McpEndpoint } from './mcp.ts';

export const TOOL_PREFIX = 'mcp__bot__';

export interface Guards {
  /** The CLI's own tools that the model gets. */
  readonly builtIn: readonly string[];
  /** A second line of defence. The CLI drops all of its settings, silently, if one of them is invalid. */
  readonly deny: readonly string[];
}

/** Rule D6. Only `doctor` uses any others, to show that these make the difference. */
export const GUARDS: Guards = {
  builtIn: [],
  deny: ['Read(//**)', 'Edit(//**)', 'Bash', 'WebFetch', 'WebSearch'],
};

interface Service {
  /** Undefined: Anthropic's own. */
  readonly url: string | undefined;
  readonly key: string;
  readonly model: string;
}

export interface Invocation {
  readonly program: string;
  /** A private folder that is removed afterwards. It is the CLI's home and its working directory. */
  readonly folder: string;
  readonly service: Service;
  readonly guards: Guards;
  readonly prompt: Prompt;
}

/** Any process can read a command line, so the key goes in the environment, and the token and the persona in files. */
export async function prepareCommand(
  { program, folder, service, guards, prompt }: Invocation,
  mcp: McpEndpoint,
  settings: Settings,
): Promise<Command> {
  const home = join(folder, 'home');
  const [systemFile, mcpFile] = [join(home, 'system.txt'), join(home, 'mcp.json')];
  const bot = { type: 'http', url: mcp.url, headers: { Authorization: mcp.authorization } };
  await mkdir(home, { mode: 0o700 });
  await writeFile(systemFile, prompt.system);
  await writeFile(mcpFile, JSON.stringify({ mcpServers: { bot } }));
  const args = [
    ['-p', '--bare', '--restricted', '--disable-slash-commands', '--no-session-persistence'],
    ['--tools', guards.builtIn.join(',')],
    ['--permission-mode', 'dontAsk'],
    ['--setting-sources', ''],
    ['--settings', JSON.stringify({ permissions: { deny: guards.deny } })],
    ['--strict-mcp-config', '--mcp-config', mcpFile],
    ['--allowedTools', 'mcp__bot'],
    ['--system-prompt-file', systemFile],
    [`--model=${service.model}`, `--max-turns=${settings.AI_MAX_STEPS}`],
    ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
  ].flat();
  const env = {
    ...childEnvironment(home),
    ANTHROPIC_API_KEY: service.key,
    // The CLI adds the /v1 that a gateway's address usually ends in.
    ANTHROPIC_BASE_URL: service.url?.replace(/\/v1$/, ''),
    API_TIMEOUT_MS: String(settings.AI_REQUEST_SECONDS * 1000),
    MCP_TOOL_TIMEOUT: String(settings.AI_TURN_SECONDS * 1000),
    CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '1',
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(settings.AI_MAX_OUTPUT_TOKENS),
    // Thinking would be allowed all but one of those tokens.
    MAX_THINKING_TOKENS: '0',
  };
  return { file: program, args, cwd: folder, env };
}

/** The CLI answers every message that it is given, so the whole conversation goes in one. */
export function inputLine({ messages }: Prompt): string {
  const photos = messages
    .flatMap(({ images }) => images ?? [])
    .map(({ mime, bytes }) => ({
      type: 'image',
      source: { type: 'base64', media_type: mime, data: bytes.toString('base64') },
    }));
  const lines = messages.map(({ role, text }) => (role === 'user' ? text : `<msg (you)>${text}`));
  // The heading keeps a leading slash from being read as one of the CLI's commands.
  const content = [...photos, { type: 'text', text: ['The conversation:', ...lines].join('\n') }];
  return `${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`;
}
