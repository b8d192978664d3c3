// Runs a TypeScript program inside the sandbox, in the same way on every version of Node.
const [jitiFolder = ''] = process.argv.splice(1, 2).slice(1);
const [, entry = ''] = process.argv;
const { createJiti }: typeof import('jiti') = require(`${jitiFolder}/lib/jiti.cjs`);

// `require.main === module` must hold in the program. jiti files its module here just before running it.
Object.defineProperty(require.cache, entry, {
  configurable: true,
  set(main: NodeJS.Module) {
    Object.defineProperty(require.cache, entry, { value: main, writable: true, enumerable: true });
    Object.assign(main.require, { main });
    process.mainModule = main;
  },
});

void createJiti(entry, { fsCache: false, sourceMaps: false }).import(entry);
