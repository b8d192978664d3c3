// What the package needs besides the compiler's output.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';

cpSync('src/sandbox/guest', 'dist/sandbox/guest', { recursive: true, filter: (path) => !path.endsWith('.cts') });

// npm keeps package-lock.json out of packages. This copy travels instead, and install.sh puts it back.
// Last, and not by copyFile, which keeps the old time on some systems: prepare.js reads the build's time from it.
writeFileSync('dist/npm-lock.json', readFileSync('package-lock.json'));
