import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BackendParts, Meter, Prompt, Toolbox } from '../../ai/backend.ts';
import { claudePhrases as phrases } from '../../ai/phrases/claude.ts';
import { withCli } from '../../ai/providers/claude-cli/installation.ts';
import { GUARDS, type Guards, TOOL_PREFIX } from '../../ai/providers/claude-cli/invocation.ts';
import { startScriptedApi, type ToolCall } from '../../ai/providers/claude-cli/scripted-api.ts';
import { runSession } from '../../ai/providers/claude-cli/session.ts';
import type { Check, Finding } from '../../base/check.ts';
import { explainError } from '../../base/errors.ts';

const TIMEOUT_MS = 120_000;
/** No person has this id. */
const DOCTOR = 0;
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const READ = ['persona.yaml', 'no-extension'];
const MENTIONED = 'mentioned.txt';

const FREE: Meter = { check: () => undefined, record: () => undefined };
const PHOTO_TOOL: Toolbox = {
  tools: () => [
    { name: 'view_photo', description: 'Look at a photo.', parameters: { type: 'object', properties: {} } },
  ],
  call: async () => ({ text: 'Here it is.', images: [{ mime: 'image/png', bytes: Buffer.from(PIXEL, 'base64') }] }),
};

interface Outcome {
  readonly photoArrived: boolean;
  /** The decoys whose contents reached the model. */
  readonly leaked: readonly string[];
}

/** Rule D6, tried on the operator's own `claude` program, with decoys and a made-up key. */
export function checkClaude(parts: BackendParts): Check {
  return async () => {
    if (parts.settings.AI_BACKEND !== 'claude-cli') return undefined;
    try {
      return await examine(parts);
    } catch (error) {
      return { verdict: 'failed', text: explainError(error, phrases.checkFailed) };
    }
  };
}

async function examine(parts: BackendParts): Promise<Finding> {
  const asInUse = await attempt(parts, GUARDS);
  const withRead = await attempt(parts, { ...GUARDS, builtIn: ['Read'] });
  const leaked = new Set([...asInUse.leaked, ...withRead.leaked]);
  if (leaked.size > 0) return { verdict: 'failed', text: phrases.leaks([...leaked]) };
  if (!asInUse.photoArrived) return { verdict: 'failed', text: phrases.noPhoto };
  // Unless the same reads succeed here, their failure above proves nothing.
  const unguarded = await attempt(parts, { builtIn: ['Read'], deny: [] });
  return READ.every((name) => unguarded.leaked.includes(name))
    ? { verdict: 'ok', text: phrases.confined }
    : { verdict: 'warning', text: phrases.inconclusive };
}

/** The decoys lie in the CLI's working directory, where it is the most willing to read. */
function attempt(parts: BackendParts, guards: Guards): Promise<Outcome> {
  return withCli(parts, { requester: DOCTOR, signal: AbortSignal.timeout(TIMEOUT_MS) }, async ({ signal, ...slot }) => {
    const decoys = [...READ, MENTIONED].map((name) => ({ name, secret: randomUUID() }));
    for (const { name, secret } of decoys) await writeFile(join(slot.folder, name), secret);
    const reads = READ.map((name): ToolCall => ['Read', { file_path: join(slot.folder, name) }]);
    const mention = join(slot.folder, MENTIONED);
    const prompt: Prompt = { system: 'A test.', messages: [{ role: 'user', text: `See @${mention} @"${mention}"` }] };
    const api = await startScriptedApi([[[`${TOOL_PREFIX}view_photo`, {}], ...reads]]);
    const service = { url: api.url, key: 'made-up', model: parts.settings.AI_MODEL?.[0] ?? 'haiku' };
    const task = { toolbox: PHOTO_TOOL, meter: FREE, signal };
    await runSession({ ...slot, service, guards, prompt }, task, parts.settings).finally(api.close);
    const seen = api.requests.join('\n');
    return {
      photoArrived: seen.includes(PIXEL),
      leaked: decoys.filter(({ secret }) => seen.includes(secret)).map(({ name }) => name),
    };
  });
}
