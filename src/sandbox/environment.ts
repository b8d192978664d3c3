import { existsSync } from 'node:fs';
import { join } from 'node:path';

const NEEDED_ON_WINDOWS = ['SYSTEMROOT', 'WINDIR'];

/** Built from nothing, because the bot's own environment holds its keys. */
export function childEnvironment(root: string): NodeJS.ProcessEnv {
  const environment = { PATH: root, HOME: root, TMPDIR: root, LANG: 'C.UTF-8' };
  if (process.platform !== 'win32') return environment;
  const system = Object.fromEntries(NEEDED_ON_WINDOWS.map((name) => [name, process.env[name]]));
  return { ...environment, ...system, USERPROFILE: root, TEMP: root, TMP: root };
}

/** `TZ` for Node and Pyodide, which bring their own list of zones. Newer versions of `Intl` also take a bare offset. */
export function zoneForNode(timeZone: string): string {
  const [, sign, hours] = /^([+-])(\d\d):00$/.exec(timeZone) ?? [];
  return sign ? `Etc/GMT${opposite(sign)}${Number(hours)}` : timeZone;
}

/** `TZ` for native programs. Without the zone's file they would take it for UTC, so they get its present offset. */
export function zoneForLibc(timeZone: string, zoneFiles = '/usr/share/zoneinfo'): string {
  if (existsSync(join(zoneFiles, timeZone))) return timeZone;
  const now = new Date().toLocaleString('en', { timeZone, timeZoneName: 'longOffset' });
  const [, sign = '+', hours = '00', minutes = '00'] = /GMT([+-])(\d\d):(\d\d)/.exec(now) ?? [];
  return `<${sign}${hours}${minutes}>${opposite(sign)}${hours}:${minutes}`;
}

/** POSIX counts hours to the west. */
function opposite(sign: string): string {
  return sign === '+' ? '-' : '+';
}
