import { sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { RunEnding, RunResult } from './types.ts';

/** The runtimes' own error lines, not a program's words about memory. */
const OUT_OF_MEMORY =
  /^([\w.]{0,60}MemoryError\b|OSError: \[Errno 12\]|(FATAL ERROR|# Fatal|RangeError|Error).{0,99}(out of memory|allocation failed|(failed to|not) allocate)|.{0,60}std::bad_alloc)/im;

/** Names the limit behind a crash, and takes the server's paths out of the output. */
export function presentable(result: RunResult, root: string, serverFolders: readonly string[]): RunResult {
  const output = serverFolders
    .toSorted((a, b) => b.length - a.length)
    .reduce((text, folder) => replaceFolder(text, folder, '…/', '…'), replaceFolder(result.output, root, '', '.'));
  return { ...result, ending: diagnose(result), output };
}

/** The kernel's own limits can strike before the watch sees anything, and then the runtime reports them. */
function diagnose({ ending, output }: RunResult): RunEnding {
  // Nobody else may send SIGKILL but the kernel's out-of-memory killer.
  if (ending.kind === 'signal' && ending.signal === 'SIGKILL') return { kind: 'memory' };
  const crashed = ending.kind === 'signal' || (ending.kind === 'exit' && ending.code !== 0);
  if (crashed && OUT_OF_MEMORY.test(output)) return { kind: 'memory' };
  return crashed && output.includes("can't start new thread") ? { kind: 'threads' } : ending;
}

function replaceFolder(text: string, folder: string, asPrefix: string, alone: string): string {
  if (folder === sep) return text;
  const spellings = [pathToFileURL(folder).href, folder].map((path) => path.replace(/[^\w]/g, '\\$&'));
  const pattern = new RegExp(`(?<![\\w.])(?:${spellings.join('|')})(?:([/\\\\])|(?![\\w.-]))`, 'g');
  return text.replace(pattern, (_, separator) => (separator ? asPrefix : alone));
}
