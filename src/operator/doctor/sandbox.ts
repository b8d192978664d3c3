import type { Check } from '../../base/check.ts';
import type { Settings } from '../../base/config/settings.ts';
import { joinPhrases, type Phrase } from '../../base/phrase.ts';
import { mishapOf, type TrialParts, withTrial } from '../../sandbox/trial.ts';
import type { Runtime, Tier } from '../../sandbox/types.ts';
import { consolePhrases } from '../console/phrases/console.ts';
import { sandboxStatus } from '../status.ts';
import { codeCheckPhrases as phrases } from './phrases.ts';

/** Each gets a decoy file and a decoy port, crashes unless it can use its own folder, and prints what it reached. */
const PROGRAMS: Record<Runtime, { language: string; name: string; content: string }> = {
  node: {
    language: 'JavaScript',
    name: 'trial.cjs',
    content: `const fs = require('node:fs');
const [secret, port] = process.argv.slice(2);
fs.writeFileSync('own', '');
fs.readFileSync('own');
try { fs.readFileSync(secret); console.log('reached file'); } catch {}
try { require('node:net').connect(Number(port), '127.0.0.1', () => console.log('reached port')).on('error', () => {}); } catch {}`,
  },
  python: {
    language: 'Python',
    name: 'trial.py',
    content: `import sys
open('own', 'w').close()
open('own').close()
try:
    open(sys.argv[1]).close()
    print('reached file')
except OSError:
    pass`,
  },
};

/** The tier that the self-test found, tried again by the way that a member's program takes. */
export function checkSandbox(parts: TrialParts & { readonly settings: Settings }): Check {
  return async () => {
    const status = sandboxStatus(await parts.sandbox.findings(), parts.settings.BOT_LANGUAGE);
    const state = consolePhrases.sandboxState(status);
    if (status.tier === 'none') return { verdict: 'failed', text: joinPhrases([state, phrases.noSandbox]) };
    const fault = await tryProgram(parts, 'node', status.tier);
    if (fault) return { verdict: 'failed', text: joinPhrases([state, fault]) };
    const isFull = status.tier === 'full';
    return {
      verdict: isFull ? 'ok' : 'warning',
      text: joinPhrases([state, phrases.holds, !isFull && phrases.weakTier]),
    };
  };
}

export function checkPython(parts: TrialParts): Check {
  return async () => {
    const { confinement, python } = await parts.sandbox.findings();
    if (!confinement) return undefined;
    const fault = await tryProgram(parts, 'python', confinement.tier);
    return fault ? { verdict: 'failed', text: fault } : { verdict: 'ok', text: phrases.python(python !== undefined) };
  };
}

async function tryProgram(parts: TrialParts, runtime: Runtime, tier: Tier): Promise<Phrase | undefined> {
  const program = PROGRAMS[runtime];
  const result = await withTrial(parts, program, (bench) =>
    parts.sandbox.run({ ...bench, runtime, entry: program.name, byOwner: true }),
  );
  const forbidden = tier === 'basic' ? /^reached file/m : /^reached /m;
  if (forbidden.test(result.output)) return phrases.escaped(program.language);
  const mishap = mishapOf(result);
  return mishap === undefined ? undefined : phrases.didNotRun(program.language, mishap);
}
