// Runs inside the sandbox before a member's program. It guards nothing: it keeps ordinary code working.
const fs: typeof import('node:fs') = require('node:fs');

const { readFileSync } = fs;

// Standard input is a socket here, which has no name to open.
Object.assign(fs, {
  readFileSync: (...[path, options]: Parameters<typeof readFileSync>) =>
    readFileSync(path === '/dev/stdin' ? 0 : path, options),
});
