// How a member's Node program reports an error. On a phone, the frames of Node and of the sandbox bury the member's own.
const { pathToFileURL }: typeof import('node:url') = require('node:url');

function stackOf(error: Error, frames: readonly NodeJS.CallSite[], root: string): string {
  const places = [root, pathToFileURL(root).href];
  const own = frames.filter((frame) => places.some((place) => frame.getFileName()?.startsWith(place)));
  return [Error.prototype.toString.call(error), ...own].join('\n    at ');
}

/** An import that the workspace lacks is looked for above it, where reading is denied. */
function missingPackage({ code, resource, message }: Error & { code?: string; resource?: string }): string | undefined {
  if (code !== 'ERR_ACCESS_DENIED' && !(code === 'ERR_INVALID_PACKAGE_CONFIG' && /denied/.test(message))) return;
  const [, name] = /node_modules[/\\]((?:@[^/\\]+.)?[^/\\]+)/.exec(resource ?? message) ?? [];
  return name && `Error: Cannot find package '${name}'`;
}

/** Ends the program in place of Node, which would quote its own source first. */
function report(error: unknown): void {
  const handled = process.listenerCount('uncaughtException') > 0 || process.hasUncaughtExceptionCaptureCallback();
  if (handled || !(error instanceof Error)) return;
  const stack = String(error.stack);
  const hasFrames = stack.includes('\n    at ');
  // Only Node knows the line of an ES module that does not parse.
  if (!hasFrames && stack.startsWith('SyntaxError')) return;
  // `cause` and `errors` are not enumerable.
  const hasDetails = Object.getOwnPropertyNames(error).some((name) => name !== 'stack' && name !== 'message');
  console.error(hasFrames ? error : (missingPackage(error) ?? (hasDetails ? error : stack)));
  process.exit(1);
}

export = { report, stackOf };
