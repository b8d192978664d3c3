// Runs a TypeScript program inside the sandbox, in the same way on every version of Node.
const [jitiFolder = ''] = process.argv.splice(1, 2).slice(1);
const [, entry = ''] = process.argv;
const { createJiti }: typeof import('jiti') = require(`${jitiFolder}/lib/jiti.cjs`);

void createJiti(entry, { fsCache: false, sourceMaps: false }).import(entry);
