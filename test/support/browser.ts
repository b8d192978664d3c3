import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { requireProgram } from './basics.ts';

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

/** The Chromium on PATH, closed when the test ends. */
export async function startBrowser(context) {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  requireProgram(context, executablePath, 'chromium');
  const browser = await chromium.launch({ executablePath, args: LOOPBACK_ONLY });
  onTestFinished(() => browser.close());
  return browser;
}
