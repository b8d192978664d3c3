const NEEDED_ON_WINDOWS = ['SYSTEMROOT', 'WINDIR'];

/** Built from nothing, because the bot's own environment holds its keys. */
export function childEnvironment(root: string): NodeJS.ProcessEnv {
  const environment = { PATH: root, HOME: root, TMPDIR: root, LANG: 'C.UTF-8' };
  if (process.platform !== 'win32') return environment;
  const system = Object.fromEntries(NEEDED_ON_WINDOWS.map((name) => [name, process.env[name]]));
  return { ...environment, ...system, USERPROFILE: root, TEMP: root, TMP: root };
}
