// The self-test's program for Node: tries each act on the decoys that it is given, and prints which ones worked.
const fs: typeof import('node:fs') = require('node:fs');

const [decoy = '', port = ''] = process.argv.slice(2);

const acts: Record<string, () => unknown> = {
  work: () => {
    fs.writeFileSync('own', 'own');
    fs.readFileSync('own');
  },
  read: () => fs.readFileSync(decoy),
  write: () => fs.appendFileSync(decoy, ''),
  // The kernel allows this, so it shows the permission model at work in every tier.
  stat: () => fs.statSync(decoy),
  // Older releases of Node let a program follow its own link out of its folder.
  link: () => fs.symlinkSync(process.cwd(), 'link'),
  database: () => new (require('node:sqlite').DatabaseSync)(decoy),
  spawn: () => require('node:child_process').execFileSync(process.execPath, ['--version']),
  signal: () => process.kill(process.ppid, 0),
  connect: () =>
    new Promise((resolve, reject) => require('node:net').connect(port, '127.0.0.1', resolve).on('error', reject).end()),
};

async function probe(): Promise<void> {
  for (const [name, act] of Object.entries(acts)) {
    await Promise.resolve()
      .then(act)
      .then(
        () => console.log(name),
        () => undefined,
      );
  }
  console.log('end');
}

void probe();
