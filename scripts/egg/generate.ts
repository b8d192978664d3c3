// npm run egg [-- --source <url>]: writes the egg, .env.example and docs/settings.md.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { renderEgg } from './egg.ts';
import { renderEnvExample, renderSettingsPage } from './settings-pages.ts';

const EGG = 'egg-ai-haikaru.json';

/** A source that was stamped earlier stays until `--source` names another. */
function stampedSource(): string {
  if (!existsSync(EGG)) return '';
  const variables: Record<string, string>[] = JSON.parse(readFileSync(EGG, 'utf8')).variables;
  return variables.find((variable) => variable.env_variable === 'APP_SOURCE')?.default_value ?? '';
}

const { source = stampedSource() } = parseArgs({ options: { source: { type: 'string' } } }).values;
if (/https?:\/\/[^/]*@/i.test(source)) {
  console.error('--source holds a user name or token, which everyone with the egg could read. Give a public URL.');
  process.exit(1);
}

const installScript = readFileSync('scripts/install.sh', 'utf8').replaceAll('\r\n', '\n');
writeFileSync(EGG, renderEgg(installScript, source));
writeFileSync('.env.example', renderEnvExample());
writeFileSync('docs/settings.md', renderSettingsPage());
console.log(`Wrote ${EGG}, .env.example and docs/settings.md.`);
