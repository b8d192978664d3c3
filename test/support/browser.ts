import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { requireProgram, tempDir } from './basics.ts';

/** Leads to loopback, but to the browser and the bot it is another machine. */
export const PANEL_HOST = 'node.panel.test';

const LOOPBACK_ONLY = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--no-proxy-server',
  `--host-resolver-rules=MAP ${PANEL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
];

function findProgram(context, name) {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  requireProgram(context, found, name);
  return found;
}

/** The Chromium on PATH, closed when the test ends. */
export async function startBrowser(context) {
  const executablePath = findProgram(context, 'chromium');
  const browser = await chromium.launch({ executablePath, args: LOOPBACK_ONLY });
  onTestFinished(() => browser.close());
  return browser;
}

/** Opens an address in Debian's Firefox, which Playwright cannot drive. All its requests go to the proxy on loopback. */
export function openInFirefox(context, url, proxyPort) {
  const program = findProgram(context, 'firefox-esr');
  const profile = tempDir();
  const preferences = {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': proxyPort,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': proxyPort,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.connectivity-service.enabled': false,
    'network.captive-portal-service.enabled': false,
    'dom.security.https_first': false,
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const firefox = spawn(program, ['--headless', '--no-remote', '--profile', profile, url], {
    env: { PATH: process.env.PATH, HOME: profile },
    stdio: 'ignore',
  });
  const exited = once(firefox, 'exit');
  onTestFinished(async () => {
    firefox.kill();
    await exited;
  });
}
