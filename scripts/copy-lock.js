// npm keeps package-lock.json out of packages. This copy travels instead, and install.sh puts it back.
import { readFileSync, writeFileSync } from 'node:fs';

// Not copyFile, which keeps the old time on some systems: prepare.js reads the time of the build from this file.
writeFileSync('dist/npm-lock.json', readFileSync('package-lock.json'));
